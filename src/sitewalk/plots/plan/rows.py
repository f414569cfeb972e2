"""Chooses the column that names or places the rows of a chart."""

import math
from collections import Counter
from dataclasses import replace
from datetime import timedelta

from sitewalk.parse.column_names import is_code_name, is_month_name, is_rank_name
from sitewalk.parse.times import EPOCH
from sitewalk.plots.chart import Data, Scale, Series
from sitewalk.plots.plan.columns import Column
from sitewalk.plots.words import short_addresses

_FULL_VARIETY = 0.9
_FEWEST_OBSERVATIONS = 60  # with so many rows and no names, figures are drawn against figures
_FEWEST_TO_COUNT = 10
_MOST_VARIETY_TO_COUNT = 0.5
_DAYS_TO_COUNT_BY_YEAR = 3 * 365


def choose_x(columns: list[Column]) -> Column | None:
    """The first column that tells the rows apart, unless they run through time."""
    named = [each for each in columns if each.is_labels or each.times]
    if named and named[0].times and len(set(named[0].filled)) == len(named[0].filled):
        return named[0]
    labels = [each for each in named if not each.times]
    distinct = [each for each in labels if each.is_distinct]
    if distinct:
        return min(
            distinct, key=lambda each: (each.variety < _FULL_VARIETY, is_code_name(each.name))
        )
    times = [each for each in named if each.times]
    if times:
        return times[0]
    figures = [each for each in columns if each.is_amounts]
    first = figures[0] if len(figures) > 1 and figures[0].is_first else None
    if first and not labels:
        return first
    is_axis = first and (first.is_distinct or len(first.cells) > _FEWEST_OBSERVATIONS)
    if first and is_axis and not is_rank_name(first.name):
        return first
    texts = [each for each in columns if each.is_text]
    return next(iter(labels or sorted(texts, key=lambda each: not each.is_distinct)), None)


def with_parts_of_years(x: Column, columns: list[Column]) -> tuple[Column, Column | None]:
    """A year beside a month or a quarter is one time. Gives it, and the column that it took in."""
    if not x.times or x.is_distinct:
        return x, None
    at = columns.index(x)
    for other in columns[max(at - 1, 0) : at + 2]:
        year, part = (x, other) if x.times.kind == "years" else (other, x)
        if other is x or not year.times or year.times.kind != "years":
            continue
        if part.times or is_month_name(part.name):
            pairs = zip(year.texts, part.texts, strict=True)
            cells = [f"{each}-{within}" for each, within in pairs]
            if (joined := replace(x, name="", cells=cells)).times:
                return joined, other
    return x, None


def rows_by(x: Column | None, series: list[Series]) -> Data:
    if x is None:
        return Data("", [str(at + 1) for at in range(len(series[0].values))], series)
    if x.is_addresses:
        return Data("", short_addresses(x.texts), series)
    scale = Scale("numbers", x.series.values, x.series.unit) if x.is_amounts else x.times
    return Data(x.name, [text.removesuffix(":") for text in x.texts], series, scale)


def row_counts(columns: list[Column], x: Column | None) -> Data | None:
    """A list with no figures can still be counted: by its dates, or by a column that repeats."""
    if x is None and columns and len(columns[0].cells) >= _FEWEST_TO_COUNT:
        dated = (each for each in columns if each.times and each.times.kind != "periods")
        repeating = (each for each in columns if each.is_labels)
        x = next((each for each in (*dated, *repeating) if _can_count(each)), None)
    if x is None or not _can_count(x):
        return None
    if x.times and x.times.kind != "periods":
        counts = _counts_over_time(x.times)
        order = Scale("periods", [*map(float, range(len(counts)))])
    else:
        counts, order = dict(Counter(x.filled).most_common()), None
    series = Series(f"Count, by {x.name}", [float(each) for each in counts.values()])
    return Data("", list(counts), [series], order)


def _can_count(column: Column) -> bool:
    is_dates = column.times is not None and column.times.kind == "dates"
    return len(set(column.filled)) > 1 and (is_dates or column.variety <= _MOST_VARIETY_TO_COUNT)


def _counts_over_time(times: Scale) -> dict[str, int]:
    """For each year, or each month of a short time, even if it has none."""
    places = [each for each in times.positions if not math.isnan(each)]
    if times.kind == "years":
        years = Counter(map(int, places))
    else:
        dates = [EPOCH + timedelta(days=each) for each in places]
        if max(places) - min(places) < _DAYS_TO_COUNT_BY_YEAR:
            months = Counter(date.year * 12 + date.month - 1 for date in dates)
            every = range(min(months), max(months) + 1)
            return {f"{each // 12}-{each % 12 + 1:02}": months[each] for each in every}
        years = Counter(date.year for date in dates)
    return {str(year): years[year] for year in range(min(years), max(years) + 1)}
