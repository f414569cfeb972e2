"""Shares series out among panels, so that each axis has one unit and none dwarfs another."""

from dataclasses import replace

from sitewalk.parse.column_names import is_unnamed
from sitewalk.parse.times import is_time
from sitewalk.plots.chart import Data, Panel, Series
from sitewalk.plots.units import multiple_in
from sitewalk.plots.words import left_out, shared_words

_MOST_NAMED_LINES = 10
_NAMED_AMONG_MANY = 6
_MOST_GREY_LINES = 300
_MOST_POINTS_TOGETHER = 300
_MOST_DENSE_PANELS = 6
_SIZE_RATIO = 10
_MOST_BARS_IN_A_GROUP = 6
_MOST_GROUPED_BARS = 48


def line_panels(data: Data, kind: str) -> list[Panel]:
    groups = _comparable(data.series)
    is_dense = len(data.labels) > (_MOST_POINTS_TOGETHER if kind == "line" else _MOST_GROUPED_BARS)
    if is_dense and data.series[0].is_column and len(data.series) <= _MOST_DENSE_PANELS:
        # Unless a unit says that they are comparable, they would only hide each other.
        groups = [group for group in groups if group[0].unit]
        groups += [[each] for each in data.series if not each.unit]
    panels = []
    for scale_group, series in enumerate(groups):
        others: list[Series] = []
        if len(series) > _MOST_NAMED_LINES:
            series = sorted(series, key=lambda each: -abs(each.known[-1]) if each.known else 0)
            series, others = series[:_NAMED_AMONG_MANY], series[_NAMED_AMONG_MANY:]
        left_out("the lowest lines", [each.name for each in others[_MOST_GREY_LINES:]])
        panels.append(replace(_panel(data, series, scale_group), others=others[:_MOST_GREY_LINES]))
    return panels


def bar_panels(data: Data) -> list[Panel]:
    """A few series stand in groups of bars. Of more, each has a panel."""
    if data.units:
        return _by_row_unit(data)
    by_first = {}
    for scale_group, series in enumerate(_comparable(data.series)):
        bars = len(series) * len(data.labels)
        is_few = len(data.series) <= _MOST_BARS_IN_A_GROUP and bars <= _MOST_GROUPED_BARS
        for part in [series] if is_few else [[each] for each in series]:
            by_first[id(part[0])] = _panel(data, part, scale_group)
    return [by_first[id(each)] for each in data.series if id(each) in by_first]


def _by_row_unit(data: Data) -> list[Panel]:
    """Every panel has all the series, so they must be few."""
    hidden = [each.name for each in data.series[_MOST_BARS_IN_A_GROUP:]]
    left_out("further columns", hidden, are_columns=True)
    data = replace(data, series=data.series[:_MOST_BARS_IN_A_GROUP])
    places: dict[str, list[int]] = {}
    for at, unit in enumerate(data.units):
        places.setdefault(unit, []).append(at)
    if len(set(data.labels)) == len(data.labels):
        data = replace(data, groups=[])  # the panels cut across them
    return [
        Panel("", unit, data.take(rows), scale_group)
        for scale_group, (unit, rows) in enumerate(places.items())
    ]


def _comparable(series: list[Series]) -> list[list[Series]]:
    """The series that can share an axis, in the order of their first columns."""
    alike: dict[tuple[str, str, str], list[Series]] = {}
    for each in series:
        alike.setdefault((each.family, each.unit, multiple_in(each.name)), []).append(each)
    groups = [part for group in alike.values() for part in _by_size(group)]
    order = {id(each): at for at, each in enumerate(series)}
    for group in groups:
        group.sort(key=lambda each: order[id(each)])
    return sorted(groups, key=lambda group: order[id(group[0])])


def _by_size(series: list[Series]) -> list[list[Series]]:
    if series[0].family or (not series[0].is_column and len(series) > _MOST_NAMED_LINES):
        return [series]  # they are one measure, and are there to be compared
    parts: list[list[Series]] = []
    for each in sorted(series, key=lambda each: -each.size):
        if not parts or 0 < each.size * _SIZE_RATIO < parts[-1][0].size:
            parts.append([])
        parts[-1].append(each)
    return parts


def _panel(data: Data, series: list[Series], scale_group: int) -> Panel:
    first = series[0]
    if len(series) == 1:
        names = (name for name in (first.family, first.name) if name and not is_unnamed(name))
        title = ": ".join(names)
    elif first.family or any(is_unnamed(each.name) for each in series):
        title = first.family
    else:
        title, own = shared_words([each.name for each in series])
        if all(name[:1].isdigit() and not is_time(name) for name in own):
            title, own = "", [each.name for each in series]  # `10` alone would read as an amount
        if title[:1] + title[-1:] in ("()", "[]"):
            title = title[1:-1]
        if title == first.unit:
            title = ""
        series = [replace(each, name=name) for each, name in zip(series, own, strict=True)]
    return Panel(title, first.unit, replace(data, series=series), scale_group)
