"""Finds the rows and columns that add others up, or say nothing new."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate

from sitewalk.parse.column_names import is_average_name, is_total_name, may_be_total_name
from sitewalk.parse.numbers import is_no_value, looks_numeric
from sitewalk.plots.chart import LARGEST, Data, Series
from sitewalk.questions.dataset import Record

_MOST_PARTS = 60  # of a subtotal
_MOST_ROWS_WITH_UNNAMED_SUBTOTALS = 500
_SAMPLE_ROWS = 50
_ROUNDING = 0.005
_MANY_DIGITS = 6  # fewer may add up by chance


def named_totals(records: Sequence[Record]) -> dict[int, str]:
    """The records that call themselves a total, and their labels.

    Amid other rows "Total" may be a company, and after a label a kind of eclipse. There it has
    to add up.
    """
    names = {at: name for at, record in enumerate(records) if (name := _total_name(record))}
    if not 0 < len(names) < len(records):
        return {}
    last_plain = max(at for at in range(len(records)) if at not in names)
    ranks, sums = _columns_of_figures(records), _sums_among(list(names), records)
    plain_names = set()  # one row that is no total shows that its name means something else
    for at, name in names.items():
        is_at_an_end = at == 0 or at > last_plain
        if at not in sums and not (is_at_an_end and _is_label(name, records[at], ranks)):
            plain_names.add(name)
    return {
        at: _label(records[at])
        for at, name in names.items()
        if name not in plain_names and (at > last_plain or is_total_name(name))
    }


def total_rows(data: Data) -> list[int]:
    """Those whose figures show them to be totals. A name such as "Total sales" needs less proof."""
    amounts = [each for each in data.series if each.unit != "%"] or data.series
    rows = [[_or_zero(each.values[at]) for each in amounts] for at in range(len(data.labels))]
    totals: list[int] = []
    parts: list[list[float]] = []  # a subtotal takes the place of the rows that it adds up
    for at, row in enumerate(rows):
        is_named = may_be_total_name(data.labels[at])
        is_last = at == len(rows) - 1
        may_be_subtotal = len(row) > 1 and len(rows) <= _MOST_ROWS_WITH_UNNAMED_SUBTOTALS
        count = None
        if is_named or ((is_last or may_be_subtotal) and _has_many_digits(row)):
            count = _parts_of(row, parts, _ROUNDING if is_named else 0, is_last)
        if count:
            totals.append(at)
            del parts[-count:]
        parts.append(row)
    found = set(totals)
    ends = [at for at in (0, len(rows) - 1) if at not in found and len(rows) > 2]
    plain = [row for at, row in enumerate(rows) if at not in found]
    return sorted(totals + [at for at in ends if _is_whole(data.labels[at], rows[at], plain)])


def total_columns(series: list[Series]) -> list[Series]:
    return [each for each in series if len(series) > 1 and _is_total_column(each, series)]


def converted_columns(series: list[Series]) -> list[Series]:
    """Those that are an earlier one in another unit, as km² is beside sq mi."""
    with_units = [each for each in series[:_MOST_PARTS] if each.unit not in ("", "%")]
    return [
        each
        for at, each in enumerate(with_units)
        if any(other.unit != each.unit and _is_multiple(each, other) for other in with_units[:at])
    ]


def constant_columns(series: list[Series]) -> list[Series]:
    return [each for each in series if len(each.known) > 5 and len(set(each.known)) == 1]


def _total_name(record: Record) -> str | None:
    texts = (each for each in record.values() if isinstance(each, str) and len(each) < 60)
    return next((each for each in texts if is_total_name(each) or is_average_name(each)), None)


def _columns_of_figures(records: Sequence[Record]) -> list[str]:
    sample = records[:_SAMPLE_ROWS]
    return [
        name
        for name in sample[0]
        if 2 * sum(looks_numeric(str(each[name])) for each in sample) > len(sample)
    ]


def _is_label(text: str, record: Record, ranks: list[str]) -> bool:
    """Whether it comes first in its row, or stands where the other rows have a figure."""
    return text == _label(record) or any(record[name] == text for name in ranks)


def _label(record: Record) -> str:
    texts = (str(cell) for name, cell in record.items() if name != "url" and cell is not None)
    return next((text for text in texts if not is_no_value(text)), "")


def _sums_among(places: list[int], records: Sequence[Record]) -> set[int]:
    """Those that add up the rows above or below them, as far as the next of the `places`."""
    bounds = [-1, *places, len(records)]
    return {
        at
        for above, at, below in zip(bounds, bounds[1:], bounds[2:], strict=False)
        if _adds_up(records[at], records[above + 1 : at][::-1])
        or _adds_up(records[at], records[at + 1 : below])
    }


def _adds_up(record: Record, nearest_first: Sequence[Record]) -> bool:
    """Whether one of its numbers is the sum of the rows next to it."""
    for name, total in record.items():
        if _number(total):
            sums = enumerate(accumulate(_number(each[name]) for each in nearest_first))
            # One part alone has no rounding to allow for.
            if any(_is_close(total, each, _ROUNDING if at else 0) for at, each in sums):
                return True
    return False


def _number(cell: object) -> float:
    return cell if isinstance(cell, int | float) and abs(cell) < LARGEST else 0


def _parts_of(
    row: list[float], parts: list[list[float]], slack: float, is_last: bool
) -> int | None:
    """How many of the last `parts` add up to `row`."""
    sums = [0.0] * len(row)
    for count, part in enumerate(reversed(parts if is_last else parts[-_MOST_PARTS:]), start=1):
        sums = [total + value for total, value in zip(sums, part, strict=True)]
        agree = [_is_close(*pair, slack) for pair in zip(row, sums, strict=True)]
        # Beside the amounts there may be rates, which do not add up.
        if count > 1 and any(part) and (all(agree) or (slack and row[0] and agree[0])):
            return count
    return None


def _is_whole(label: str, row: list[float], rows: list[list[float]]) -> bool:
    """The world above a list of some countries is no less than they are together."""
    first, last = label.partition(" ")[0], label.rpartition(" ")[2]
    if not (may_be_total_name(first) or is_total_name(last)):  # "Jurassic World" is neither
        return False
    others = sum(each[0] for each in rows if each is not row)
    return row[0] >= others * (1 - _ROUNDING) > 0


def _has_many_digits(row: list[float]) -> bool:
    digits = (f"{abs(value):.12g}".replace(".", "").strip("0") for value in row)
    return sum(map(len, digits)) >= _MANY_DIGITS


def _is_total_column(column: Series, series: list[Series]) -> bool:
    if not may_be_total_name(column.name):
        return False
    alike = [each for each in series if each is not column and each.unit == column.unit]
    if is_total_name(column.name) and len(alike) > 1 and _is_no_less(column, alike):
        return True
    sample = range(min(len(column.values), _SAMPLE_ROWS))
    values = [_or_zero(value) for value in column.take(sample).values]
    return any(
        all(_is_close(*pair, _ROUNDING) for pair in zip(values, sums, strict=True))
        for sums in _sums_of_runs([each.take(sample) for each in alike[:_MOST_PARTS]])
    )


def _is_no_less(column: Series, others: list[Series]) -> bool:
    """Unlike a "Total" that is a price times a quantity, this one is of a size with its parts."""
    parts = [each.size for each in others if each.size <= column.size]
    return len(parts) > 1 and column.size <= 2 * sum(parts)


def _sums_of_runs(series: list[Series]) -> Iterator[list[float]]:
    for start, first in enumerate(series):
        sums = [_or_zero(value) for value in first.values]
        for each in series[start + 1 :]:
            sums = [total + _or_zero(value) for total, value in zip(sums, each.values, strict=True)]
            yield sums


def _is_multiple(series: Series, other: Series) -> bool:
    if len(set(series.known)) < 4 or not other.size:
        return False
    factor = series.size / other.size
    pairs = zip(series.values, other.values, strict=True)
    return all(
        abs(_or_zero(value) - factor * _or_zero(base)) <= 0.001 * series.size
        for value, base in pairs
    )


def _is_close(value: float, total: float, slack: float) -> bool:
    return math.isclose(value, total, rel_tol=max(slack, 1e-9), abs_tol=1e-12)


def _or_zero(value: float) -> float:
    return 0 if math.isnan(value) else value
