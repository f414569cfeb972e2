"""Chooses the rows and columns that a chart shows, and notes what it leaves out."""

import logging
import math
from dataclasses import replace
from statistics import mode

from sitewalk.errors import InputError
from sitewalk.parse.column_names import is_unit_name
from sitewalk.plots.chart import ANY_BARS, Data, Series
from sitewalk.plots.plan.columns import Column, read_columns
from sitewalk.plots.plan.rows import (
    choose_x,
    row_counts,
    rows_by,
    with_parts_of_years,
)
from sitewalk.plots.plan.shapes import over_header_times, spread, turned
from sitewalk.plots.plan.totals import (
    constant_columns,
    converted_columns,
    named_totals,
    total_columns,
    total_rows,
)
from sitewalk.plots.request import PlotRequest
from sitewalk.plots.words import left_out, quoted, shared_words, short_addresses
from sitewalk.questions.dataset import Dataset, Record
from sitewalk.text import counted

log = logging.getLogger("sitewalk")

_NEEDLESS_COLUMNS = {
    "columns of totals": total_columns,
    "other units": converted_columns,
    "columns that never change": constant_columns,
}
_MOST_LABEL_PARTS = 4
_MOST_ROWS_TO_TURN = 3
_FEWEST_COLUMNS_TO_TURN = 7


def select(dataset: Dataset, request: PlotRequest) -> tuple[Data, str | None]:
    """What to draw, and the kind of chart if that is already settled."""
    places = _plain_rows(dataset)
    columns = read_columns(dataset, places)
    x = _x(columns, request)
    others = [each for each in columns if each is not x]
    if x and not request.x:
        x, part = with_parts_of_years(x, columns)
        others = [each for each in others if each is not part]
    ys = _asked_for(columns, request) if request.y else _measures(others)
    kind = request.kind
    if not ys:
        if counts := row_counts(columns, x if request.x else None):
            log.warning("No column holds amounts, so the chart counts the rows.")
            return counts, kind or ANY_BARS
        ys = _any_numbers(columns)
        x = None if ys == [x] else x
        ys = [each for each in ys if each is not x]
        kind = kind or ("scatter" if ys[0].times else None)  # a bar from year 0 means nothing
    for column in ys:
        left_out(f"cells of “{column.name}” that are not numbers", column.unread)
    units = _row_units(ys, others)
    data = rows_by(x, [_in_units(column, units) for column in ys])
    data = replace(data, groups=_groups(dataset, places), units=units)
    labels = [each for each in others if each.is_labels or each.name == "url"]
    data = _told_apart(data, labels, dataset)
    if data.scale and data.units:
        data = _in_commonest_unit(data)
    if not data.scale:
        totals = set(total_rows(data))
        left_out("rows of totals", [data.labels[at] for at in sorted(totals)])
        data = data.take([at for at in range(len(data.labels)) if at not in totals])
    return _reshaped(data, request, kind), kind


def _plain_rows(dataset: Dataset) -> list[int]:
    """The places of the records that are no headings, blanks, repeats or totals."""
    places = [
        at
        for at, record in enumerate(dataset.records)
        if at not in dataset.groups and not _is_blank(record)
    ]
    if not places:
        raise InputError("There is nothing to plot: there are no rows.")
    new = [at for at in places if at not in dataset.repeats]
    if len(new) < len(places) and not _pages_are_series(dataset, new):
        log.warning(f"The chart leaves out {counted(len(places) - len(new), 'repeated row')}.")
        places = new
    totals = named_totals([dataset.records[at] for at in places])
    parts = [at for number, at in enumerate(places) if number not in totals]
    if not totals or (_has_numbers(dataset, places) and not _has_numbers(dataset, parts)):
        return places
    left_out("rows of totals", list(dict.fromkeys(totals.values())))
    return parts


def _is_blank(record: Record) -> bool:
    """A selector that matches too much gives rows with nothing but their page."""
    return all(cell in (None, "") for name, cell in record.items() if name != "url")


def _has_numbers(dataset: Dataset, places: list[int]) -> bool:
    cells = (cell for at in places for cell in dataset.records[at].values())
    return any(isinstance(cell, int | float) for cell in cells)


def _pages_are_series(dataset: Dataset, places: list[int]) -> bool:
    """Then a repeat is chance, as when two towns had the same rain in one year."""
    x = choose_x(read_columns(dataset, places)) if dataset.page_names else None
    return x is not None and not _are_distinct(x.texts)


def _x(columns: list[Column], request: PlotRequest) -> Column | None:
    if request.x is not None:
        return next(each for each in columns if each.name == request.x)
    free = [each for each in columns if each.name not in request.y]
    x = choose_x(free)
    figures = [each for each in free if each.is_amounts and not each.is_numbering]
    if not figures or len(figures) + len(request.y) < 2 or (x and (x.times or x.is_amounts)):
        return x
    # A scatter plot needs two figures. So do figures that have nothing to name them.
    return figures[0] if request.kind == "scatter" or (x is None and figures[0].is_first) else x


def _asked_for(columns: list[Column], request: PlotRequest) -> list[Column]:
    by_name = {each.name: each for each in columns}
    for name in request.y:
        if not by_name[name].series.known:
            figures = [each.name for each in columns if each.is_amounts]
            hint = f" These do: {quoted(figures)}." if figures else ""
            raise InputError(f"--y names “{name}”, which holds no column of numbers.{hint}")
    return [by_name[name] for name in request.y]


def _measures(columns: list[Column]) -> list[Column]:
    figures = [each for each in columns if each.is_amounts]
    years = [each.name for each in columns if each.times and each.times.kind == "years"]
    kept = [each for each in figures if not each.is_numbering]
    if kept:
        numberings = [each.name for each in figures if each.is_numbering]
        left_out("ranks and codes", numberings, are_columns=True)
        left_out("years", years, are_columns=True)
    mixed = [each.name for each in kept if len(each.units - {"%"}) > 1]
    if len(mixed) < len(kept):
        left_out("columns of mixed units", mixed, are_columns=True)
        kept = [each for each in kept if each.name not in mixed]
    for what, find in _NEEDLESS_COLUMNS.items():
        names = [series.name for series in find([each.series for each in kept])]
        if len(names) < len(kept):
            left_out(what, names, are_columns=True)
            kept = [each for each in kept if each.name not in names]
    return kept


def _any_numbers(columns: list[Column]) -> list[Column]:
    """Ranks, codes and years, for a table that has nothing better."""
    numeric = [each for each in columns if each.has_numbers and not each.is_first]
    if not numeric:
        raise InputError(
            "There is nothing to plot: no column but the first holds numbers. "
            f"The columns are {quoted([each.name for each in columns])}."
        )
    return numeric


def _groups(dataset: Dataset, places: list[int]) -> list[str]:
    headings, heading = [], ""
    for at in range(len(dataset.records)):
        heading = dataset.groups.get(at, heading)
        headings.append(heading.removesuffix(":"))
    return [headings[at] for at in places] if any(headings[at] for at in places) else []


def _row_units(ys: list[Column], others: list[Column]) -> list[str]:
    """From a column of units, or from the cells. Accounts put `$` only on some rows."""
    named = next((each for each in others if is_unit_name(each.name) and each.is_labels), None)
    if named and not named.is_first and len(set(named.filled)) > 1:
        return named.texts
    if not all(len(each.units) > 1 for each in ys):
        return []
    rows = zip(*(each.quantities for each in ys), strict=True)
    return [next((q.unit for q in row if q and q.unit), ys[0].series.unit) for row in rows]


def _in_units(column: Column, row_units: list[str]) -> Series:
    """Without the cells that are in another unit than their axis, as days are beside years."""
    values = list(column.series.values)
    units = row_units or [column.series.unit] * len(values)
    strays = []
    for at, quantity in enumerate(column.quantities):
        if quantity and quantity.unit not in ("", units[at]):
            values[at] = math.nan
            strays.append(f"{quantity.value:.12g} {quantity.unit}")
    left_out(f"cells of “{column.name}” that are in another unit", strays)
    return replace(column.series, values=values)


def _in_commonest_unit(data: Data) -> Data:
    """A line cannot go from dollars to euros."""
    unit = mode(data.units)
    rows = list(enumerate(data.units))
    left_out(f"rows that are not in {unit}", [data.labels[at] for at, own in rows if own != unit])
    data = data.take([at for at, own in rows if own == unit])
    return replace(data, series=[replace(each, unit=unit) for each in data.series], units=[])


def _told_apart(data: Data, columns: list[Column], dataset: Dataset) -> Data:
    """Where labels repeat, another column says what each row is of."""
    is_grouped = bool(data.groups) and not data.scale
    if is_grouped or _are_distinct(data.labels):
        return data
    keys = [_keys(each, dataset) for each in sorted(columns, key=lambda each: each.is_addresses)]
    for each in filter(None, [data.groups, *keys]):
        if spread_out := spread(data, each):
            return spread_out
    if data.scale:
        return data
    labels = data.labels
    for each in keys[: _MOST_LABEL_PARTS - 1]:
        longer = [f"{label} – {key}" for label, key in zip(labels, each, strict=True)]
        if len(set(longer)) > len(set(labels)):
            labels = longer
    return replace(data, labels=labels) if _are_distinct(labels) else data


def _are_distinct(labels: list[str]) -> bool:
    return len(set(labels)) > 0.8 * len(labels)


def _keys(column: Column, dataset: Dataset) -> list[str]:
    if not column.is_addresses:
        return column.texts
    pairs = zip(column.texts, short_addresses(column.texts), strict=True)
    own_names = shared_words(list(dataset.page_names.values()))[1]
    names = dict(zip(dataset.page_names, own_names, strict=True))
    return [names.get(url, short) for url, short in pairs]


def _reshaped(data: Data, request: PlotRequest, kind: str | None) -> Data:
    if request.x or kind == "scatter" or data.series[0].family:
        return data
    rows, columns = len(data.labels), len(data.series)
    if (not data.scale or rows == 1) and (found := over_header_times(data)):
        over_time, others = found
        if not (others and request.y):
            left_out(
                "columns that are not years or dates",
                [each.name for each in others],
                are_columns=True,
            )
            return over_time
    is_wide = not data.scale and rows <= _MOST_ROWS_TO_TURN and columns >= _FEWEST_COLUMNS_TO_TURN
    return turned(data) if is_wide or (rows == 1 and columns > 1) else data
