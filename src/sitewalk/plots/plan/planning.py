"""From records to a chart: its kind, its order, its panels and its words."""

import logging
import math
from dataclasses import replace
from itertools import pairwise

from sitewalk.errors import InputError
from sitewalk.parse.column_names import is_unnamed
from sitewalk.plots.chart import ANY_BARS, Chart, Data, Panel
from sitewalk.plots.plan.panels import bar_panels, line_panels
from sitewalk.plots.plan.selecting import select
from sitewalk.plots.request import PlotRequest
from sitewalk.plots.units import multiple_in
from sitewalk.plots.words import address, left_out, shared_words, unnumbered, width
from sitewalk.questions.dataset import Dataset

log = logging.getLogger("sitewalk")

_FEWEST_TO_SORT = 6
_MOST_GRADES = 12
_MOST_BARS = 60
_BARS_AMONG_MANY = 30
_MOST_BARS_IN_ORDER = 1200
_ROOM_UNDER_BARS = 84  # in letters
_MOST_PANELS = 4
_MOST_SMALL_PANELS = 8
_MOST_ROWS_OF_SMALL_PANELS = 20
_MOST_PANELS_ASKED_FOR = 12


def plan(dataset: Dataset, request: PlotRequest) -> Chart:
    data, kind = select(dataset, request)
    is_monotonic = data.scale is not None and _rises_or_falls(data.scale.positions)
    data = _in_order(data)
    if not any(each.known for each in data.series):
        raise InputError("There is nothing to plot: the rows have no numbers.")
    kind = kind or _kind(data, is_monotonic)
    if is_unnamed(data.x_name):
        data = replace(data, x_name="")
    title, subtitle = unnumbered(dataset.title or "") or _title(data), ""
    if set(data.groups) == {title}:
        data = replace(data, groups=[])
    if kind in ("line", "scatter"):
        panels = line_panels(data, kind)
    else:
        data, subtitle = _largest(data, kind)
        panels = bar_panels(_largest_first(data))
    panels = _first_panels(panels, kind, request)
    if kind == ANY_BARS:
        kind = "bar" if _stands_upright(data, panels) else "barh"
    if len(panels) > 1:
        shared, own = shared_words([each.title for each in panels])
        if multiple_in(shared):  # "in millions" is said once
            subtitle = ". ".join(filter(None, (subtitle, shared)))
            panels = [replace(each, title=name) for each, name in zip(panels, own, strict=True)]
    if len(panels) == 1 and title.casefold().startswith(panels[0].title.casefold()):
        panels = [replace(panels[0], title="")]
    return Chart(kind, panels, title, subtitle, address(dataset.sources))


def _rises_or_falls(values: list[float]) -> bool:
    known = [value for value in values if not math.isnan(value)]
    return len({later > value for value, later in pairwise(known) if later != value}) == 1


def _in_order(data: Data) -> Data:
    if data.scale is None:
        return data
    positions = data.scale.positions
    placed = [at for at, place in enumerate(positions) if not math.isnan(place)]
    ordered = data.take(sorted(placed, key=positions.__getitem__))
    if not any(each.known for each in ordered.series):
        return replace(data, scale=None)
    lost = [data.labels[at] for at, place in enumerate(positions) if math.isnan(place)]
    left_out(f"rows with no place in “{data.x_name}”", lost)
    return replace(ordered, groups=[])


def _kind(data: Data, is_monotonic: bool) -> str:
    """Figures in no order are observations, and a line between them would mean nothing."""
    if data.scale is None:
        rows_per_label = len(data.labels) / len(set(data.labels))
        return "scatter" if rows_per_label >= 3 and not (data.groups or data.units) else ANY_BARS
    if len(data.labels) < 2:
        return ANY_BARS
    has_repeats = len(set(data.scale.positions)) < len(data.labels)
    is_ordered = data.is_over_time or is_monotonic or len(data.labels) <= 3
    return "line" if is_ordered and not has_repeats else "scatter"


def _largest(data: Data, kind: str) -> tuple[Data, str]:
    """Of more bars than can be named, the largest; or of bars over time, the last."""
    count = len(data.labels)
    if count <= (_MOST_BARS_IN_ORDER if data.scale and kind != "barh" else _MOST_BARS):
        return data, ""
    if data.scale:
        places = list(range(count))[-_MOST_BARS:]
        shown = f"last {len(places)} of {count:,}"
    else:
        first = next((each for each in data.series if 2 * len(each.known) > count), data.series[0])
        known = [at for at, value in enumerate(first.values) if not math.isnan(value)]
        places = sorted(known, key=lambda at: -abs(first.values[at]))[:_BARS_AMONG_MANY]
        places.sort(key=lambda at: -first.values[at])
        by = "" if len(data.series) == 1 or is_unnamed(first.name) else f", by {first.name}"
        has_losses = any(first.values[at] < 0 for at in places)
        which = "furthest from zero" if has_losses else "largest"
        shown = f"{len(places)} {which} of {count:,}{by}"
    log.warning(f"The chart has room for only some rows: the {shown}.")
    return replace(data.take(places), groups=[]), f"The {shown}"


def _largest_first(data: Data) -> Data:
    """Unless the table's order may mean something, as that of sizes, grades or a ranking does."""
    labels = data.labels
    if data.scale or data.groups or data.units or len(labels) < _FEWEST_TO_SORT:
        return data
    is_numbered = 2 * sum(any(map(str.isdigit, label)) for label in labels) > len(labels)
    is_ranked = any(_rises_or_falls(each.known) for each in data.series)
    is_alphabetical = labels == sorted(labels, key=str.casefold)
    if is_numbered or is_ranked or (len(labels) <= _MOST_GRADES and not is_alphabetical):
        return data
    values = [-math.inf if math.isnan(each) else each for each in data.series[0].values]
    return data.take(sorted(range(len(labels)), key=lambda at: -values[at]))


def _first_panels(panels: list[Panel], kind: str, request: PlotRequest) -> list[Panel]:
    first = panels[0].data
    most = _MOST_PANELS
    if request.y:
        most = _MOST_PANELS_ASKED_FOR
    elif (
        first.units
        or kind in ("line", "scatter")
        or len(first.labels) <= _MOST_ROWS_OF_SMALL_PANELS
    ):
        most = _MOST_SMALL_PANELS
    if len(panels) > most and first.scale is None and not first.units:
        # The column that ranks the rows matters most, wherever it stands.
        panels = sorted(panels, key=lambda each: not _rises_or_falls(each.data.series[0].known))
    names = [name for panel in panels[most:] for name in _contents(panel)]
    left_out("further panels", names, are_columns=not first.units)
    return panels[:most]


def _contents(panel: Panel) -> list[str]:
    if panel.data.units:
        return panel.data.labels
    return [panel.title] if panel.title else [each.name for each in panel.data.series]


def _stands_upright(data: Data, panels: list[Panel]) -> bool:
    """If each label fits under its bar. Bars over time need not all be named."""
    if data.scale and len(data.labels) > 1:
        return True
    if data.groups or data.units or len(panels) > 2 or len(data.labels) < 3:
        return False
    longest = max(map(width, data.labels))
    return longest <= 12 and (longest + 2) * len(data.labels) <= _ROOM_UNDER_BARS


def _title(data: Data) -> str:
    """For records that come with none."""
    if len(set(data.groups)) == 1:
        return data.groups[0]
    names = dict.fromkeys(each.family or each.name for each in data.series)
    what = ", ".join(name for name in names if not is_unnamed(name)) if len(names) <= 4 else ""
    by = data.x_name if len(data.x_name) <= 24 else ""
    title = " by ".join(filter(None, (what, by)))
    return title[:1].upper() + title[1:]
