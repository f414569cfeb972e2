"""Turns a table round, or spreads one column's values into series, where a chart needs that."""

import math
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from sitewalk.parse.times import LIKELY_YEAR, AmbiguousDatesError, is_time, read_times
from sitewalk.plots.chart import Data, Scale, Series
from sitewalk.plots.units import unit_in_name
from sitewalk.plots.words import shared_words
from sitewalk.text import unique_names

_YEAR = re.compile(rf"(?<![0-9]){LIKELY_YEAR}(?:[-–/][0-9]{{2,4}})?(?![0-9])")
_FEWEST_TIMES = 3
_MOST_SPREAD_VALUES = 2_000_000


def over_header_times(data: Data) -> tuple[Data, list[Series]] | None:
    """A series for each row, if times run across the header; and the columns that are no times."""
    timed = [each for each in data.series if is_time(each.name)]
    if len(timed) < _FEWEST_TIMES:  # perhaps `Population 2010`, `Population 2020`
        forms = [_YEAR.sub("", each.name, count=1) for each in data.series]
        usual, _ = Counter(forms).most_common(1)[0]
        timed = [each for each, form in zip(data.series, forms, strict=True) if form == usual]
    if len(timed) < _FEWEST_TIMES:
        return None
    shared, labels = shared_words([each.name for each in timed])
    if all(is_time(each.name) for each in timed):
        shared, labels = "", [each.name for each in timed]
    with suppress(AmbiguousDatesError):
        if (times := read_times(labels)) and None not in times.places:
            scale = Scale(times.kind, [place or 0 for place in times.places])
            series = [replace(each, family=shared) for each in _rows_as_series(data, timed)]
            names = {each.name for each in timed}
            others = [each for each in data.series if each.name not in names]
            return Data("", labels, series, scale), others
    return None


def turned(data: Data) -> Data:
    """The columns become the rows."""
    units = [each.unit for each in data.series]
    series = _rows_as_series(replace(data, units=[]), data.series)
    if len(set(units)) > 1:
        series = [replace(each, unit="") for each in series]
    names = [each.name for each in data.series]
    return Data("", names, series, units=units if len(set(units)) > 1 else [])


def spread(data: Data, keys: list[str]) -> Data | None:
    """A series for each of the `keys`, if those tell apart the rows that have one label."""
    labels, names = list(dict.fromkeys(data.labels)), list(dict.fromkeys(keys))
    rows = {pair: at for at, pair in enumerate(zip(data.labels, keys, strict=True))}
    is_too_large = len(labels) * len(names) * len(data.series) > _MOST_SPREAD_VALUES
    if len(rows) < len(keys) or 2 * len(names) > len(keys) or not all(names) or is_too_large:
        return None
    units = dict(zip(keys, data.units, strict=False))
    if units and [units[key] for key in keys] == data.units:
        data = replace(data, units=[])  # each series has one
    else:
        units = {}
    series = []
    for column in data.series:
        for name in names:
            places = (rows.get((label, name)) for label in labels)
            values = [math.nan if at is None else column.values[at] for at in places]
            unit = units.get(name, column.unit)
            series.append(Series(name, values, unit, column.name, is_column=False))
    series = [each for each in series if each.known] or series
    place_of = {label: at for at, label in enumerate(data.labels)}
    return replace(data.take([place_of[label] for label in labels]), series=series, groups=[])


def _rows_as_series(data: Data, columns: list[Series]) -> list[Series]:
    names = data.labels
    if data.groups and len(set(names)) < len(names):
        pairs = zip(data.groups, names, strict=True)
        names = [f"{group}: {name}" if group else name for group, name in pairs]
    units = data.units or [unit_in_name(label) or columns[0].unit for label in data.labels]
    series = (
        Series(name, [column.values[at] for column in columns], units[at], is_column=False)
        for at, name in enumerate(unique_names(names))
    )
    return [each for each in series if each.known]
