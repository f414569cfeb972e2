"""What each column holds: figures, times, labels, addresses, or a numbering."""

import logging
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from sitewalk.parse.column_names import is_code_name, is_rank_name, is_year_name, may_be_total_name
from sitewalk.parse.numbers import is_no_value, looks_numeric
from sitewalk.parse.quantities import Quantity, read_quantities
from sitewalk.parse.times import AmbiguousDatesError, is_time, may_be_year, read_times
from sitewalk.plots.chart import LARGEST, Scale, Series
from sitewalk.plots.units import unit_in_name
from sitewalk.questions.dataset import Dataset

log = logging.getLogger("sitewalk")

_MOSTLY = 0.8
_LEAST_VARIETY = 0.7
_LONGEST_LABEL = 70
_ADDRESSES = ("http://", "https://", "file:", "mailto:", "tel:", "/", "./", "../")


@dataclass
class Column:
    name: str
    cells: list[Any]
    cell_units: list[str]
    decimal_point: str | None
    is_first: bool  # but for the page's URL

    @cached_property
    def texts(self) -> list[str]:
        return [_text(cell) for cell in self.cells]

    @cached_property
    def filled(self) -> list[str]:
        return [text for text in self.texts if text]

    @cached_property
    def quantities(self) -> list[Quantity | None]:
        texts = [cell for cell in self.cells if isinstance(cell, str)]
        read = read_quantities(texts, self.decimal_point)
        return [
            read.get(cell) if isinstance(cell, str) else _quantity(cell, unit)
            for cell, unit in zip(self.cells, self.cell_units, strict=True)
        ]

    @cached_property
    def series(self) -> Series:
        values = [
            each.value if each and abs(each.value) < LARGEST else math.nan
            for each in self.quantities
        ]
        units = Counter(each.unit for each in self.quantities if each and each.unit)
        # Accounts put `$` on few rows, and `%` on every row that is a rate.
        unit = max(units, key=lambda each: (each != "%", units[each]), default="")
        return Series(self.name, values, unit or unit_in_name(self.name))

    @cached_property
    def units(self) -> set[str]:
        return {each.unit for each in self.quantities if each and each.unit}

    @property
    def unread(self) -> list[str]:
        pairs = zip(self.texts, self.quantities, strict=True)
        texts = dict.fromkeys(text for text, quantity in pairs if quantity is None)
        return [text for text in texts if not is_no_value(text)]

    @cached_property
    def times(self) -> Scale | None:
        if all(map(looks_numeric, self.filled)):
            if not self._may_be_years():
                return None
            if self.is_first and not all(value.is_integer() for value in self.series.known):
                return Scale("years", self.series.values)  # 1945.25 is a quarter into 1945
        try:
            times = read_times(["" if may_be_total_name(text) else text for text in self.texts])
        except AmbiguousDatesError:
            log.warning(
                f"The dates in “{self.name}” may be day first or month first, "
                "so they count as labels."
            )
            return None
        if times is None:
            return None
        return Scale(times.kind, [math.nan if at is None else at for at in times.places])

    @property
    def has_numbers(self) -> bool:
        return any(_quantity(cell, "") for cell in self.cells)

    @cached_property
    def is_amounts(self) -> bool:
        """A first column such as `5 years`, `10 years` is one of labels."""
        if self.is_first and not all(is_no_value(t) or looks_numeric(t) for t in self.filled):
            return False
        return bool(self.series.known) and self.times is None

    @property
    def is_numbering(self) -> bool:
        """Ranks, row numbers and codes, which measure nothing."""
        if is_code_name(self.name):
            return True
        known = self.series.known
        is_yes_or_no = self.name.casefold() == "no" and not self.is_first
        if is_rank_name(self.name) and not is_yes_or_no:
            return all(value > 0 and value.is_integer() for value in known)
        is_counting = all(later == value + 1 for value, later in pairwise(known))
        return self.is_first and len(known) > 2 and known[0] in (0, 1) and is_counting

    @cached_property
    def is_addresses(self) -> bool:
        is_named_so = self.name.rpartition(" ")[2] in ("link", "href") and self.is_distinct
        if is_named_so and not any(" " in text for text in self.filled):
            return True
        return bool(self.filled) and all(text.startswith(_ADDRESSES) for text in self.filled)

    @property
    def is_text(self) -> bool:
        has_structure = any(isinstance(cell, list | dict | bool) for cell in self.cells)
        return bool(self.filled) and not self.is_amounts and not has_structure

    @cached_property
    def is_labels(self) -> bool:
        if not self.is_text or self.is_addresses or is_rank_name(self.name):
            return False
        short = sum(len(text) <= _LONGEST_LABEL for text in self.filled)
        return len(self.filled) >= _MOSTLY * len(self.cells) and 2 * short > len(self.filled)

    @cached_property
    def variety(self) -> float:
        """1 if no two rows have the same text."""
        return len(set(self.filled)) / len(self.cells)

    @property
    def is_distinct(self) -> bool:
        return self.variety > _LEAST_VARIETY

    def _may_be_years(self) -> bool:
        if self.units or unit_in_name(self.name) or is_time(self.name):
            return False
        known = self.series.known
        if not known or is_year_name(self.name):
            return all(map(may_be_year, known))
        is_recent = all(1700 <= value <= 2060 for value in known)
        return is_recent and (self.is_first or (len(known) > 4 and min(known) >= 1900))


def read_columns(dataset: Dataset, places: Sequence[int]) -> list[Column]:
    """Of the records at `places`."""
    first = next((name for name in dataset.columns if name != "url"), None)
    columns = []
    for name in dataset.columns:
        cells = [dataset.records[at][name] for at in places]
        units = dataset.units.get(name)
        cell_units = [units[at] if units else "" for at in places]
        columns.append(Column(name, cells, cell_units, dataset.decimal_point, name == first))
    return columns


def _text(cell: object) -> str:
    if isinstance(cell, list):
        return ", ".join(map(_text, cell))
    if isinstance(cell, float):
        return f"{cell:.12g}"
    return "" if cell is None else " ".join(str(cell).split())


def _quantity(cell: object, unit: str) -> Quantity | None:
    if isinstance(cell, bool) or not isinstance(cell, int | float) or not abs(cell) < LARGEST:
        return None
    return Quantity(float(cell), unit)
