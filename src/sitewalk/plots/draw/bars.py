"""Bars, upright or lying down."""

import math
from collections.abc import Sequence
from itertools import groupby

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sitewalk.plots.chart import Chart, Data, Panel
from sitewalk.plots.draw.frame import (
    LETTERS_PER_INCH,
    PALETTE,
    QUIET,
    framed,
    head_height,
    put_head,
)
from sitewalk.plots.draw.number_format import NumberFormat
from sitewalk.plots.draw.ticks import put_labels
from sitewalk.plots.words import shortened, width

_LONGEST_LABEL = 46
_PANELS_ABREAST = 4
_WIDTH = 8.0  # inches


def draw_upright(chart: Chart) -> Figure:
    count = len(chart.panels)
    figure = framed(chart, _WIDTH, 4 if count == 1 else 2.5 * count)
    grid = figure.subplots(count, 1, squeeze=False)[:, 0]
    for axes, panel in zip(grid, chart.panels, strict=True):
        data, numbers = panel.data, NumberFormat.of(panel, chart)
        places = range(len(data.labels))
        room = int((_WIDTH - 1) * LETTERS_PER_INCH / (len(places) * len(data.series)))
        put_head(
            axes, panel, _WIDTH - 1, _draw(axes, panel, places, numbers, upright=True, room=room)
        )
        put_labels(axes, places, data.labels, _WIDTH - 1, may_skip=data.scale is not None)
        axes.set_xlim(-0.6, len(places) - 0.4)
        axes.set_ylim(_limits(numbers, 0.08))
        numbers.put_on(axes.yaxis, 6)
    grid[-1].set_xlabel(shortened(chart.panels[0].data.x_name, 80))
    return figure


def draw_lying(chart: Chart) -> Figure:
    """Panels with the same rows stand side by side, and others under each other."""
    panels = chart.panels
    rows = math.ceil(len(panels) / _PANELS_ABREAST) if chart.shares_rows else len(panels)
    abreast = math.ceil(len(panels) / rows)
    names = (name for panel in panels for name in (*panel.data.labels, *panel.data.groups))
    names_width = min(max(map(width, names)), _LONGEST_LABEL) / LETTERS_PER_INCH + 0.4
    across = max(_WIDTH, names_width + 2.3 * abreast)
    inches = (across - names_width) / abreast - 0.3
    heights = [_height(panel.data) for panel in panels[::abreast]]
    heads = max(head_height(panel, inches) for panel in panels) * (rows if chart.shares_rows else 1)
    figure = framed(chart, across, sum(heights) + heads + 0.45 * rows)
    grid = figure.add_gridspec(rows, abreast, height_ratios=heights)
    for at, panel in enumerate(panels):
        axes = figure.add_subplot(grid[at // abreast, at % abreast])
        numbers = NumberFormat.of(panel, chart, is_narrow=abreast > 1)
        handles = _draw(axes, panel, _put_rows(axes, panel.data, at % abreast == 0), numbers)
        put_head(axes, panel, inches, handles if chart.shares_rows or at == 0 else ())
        longest = max(map(len, numbers.labels(numbers.values)), default=0)
        axes.set_xlim(_limits(numbers, min((longest + 1) / (inches * 14), 0.35)))
        tick = longest + len(numbers.unit) + 1
        numbers.put_on(axes.xaxis, min(max(int(inches * LETTERS_PER_INCH / tick), 2), 7))
    return figure


def _height(data: Data) -> float:
    rows = len(data.labels) + len(list(groupby(data.groups)))
    each = 0.4 if rows <= 6 else 0.28 if rows <= 25 else 0.2
    gap = 0.1 if len(data.series) > 1 else 0  # between groups of bars
    return rows * max(0.28 if data.units else each, 0.15 * len(data.series) + gap)


def _put_rows(axes: Axes, data: Data, are_named: bool) -> list[int]:
    """From the top down, with each group's heading on a line of its own. Gives the rows' places."""
    lines: list[str] = []
    places, heading = [], ""
    for at, label in enumerate(data.labels):
        if data.groups and data.groups[at] != heading:
            lines.append(heading := data.groups[at])
        places.append(len(lines))
        lines.append(label)
    axes.set_ylim(len(lines) - 0.4, -0.6)
    axes.set_yticks([])
    if are_named:
        axes.set_yticks(range(len(lines)), [shortened(line, _LONGEST_LABEL) for line in lines])
        for at, text in enumerate(axes.get_yticklabels()):
            text.set_fontweight("normal" if at in places else "bold")
    return places


def _draw(
    axes: Axes,
    panel: Panel,
    places: Sequence[int],
    numbers: NumberFormat,
    *,
    upright: bool = False,
    room: int = 99,
) -> list[Artist]:
    """Each bar has its value, if they all fit in `room` letters. Gives a bar of each series."""
    series = panel.data.series
    thickness = (0.72 if len(series) == 1 else 0.8) / len(series)
    texts = [numbers.labels(each.values) for each in series]
    are_labelled = all(len(text) <= room for each in texts for text in each)
    handles: list[Artist] = []
    for number, each in enumerate(series):
        middles = [place + thickness * (number - (len(series) - 1) / 2) for place in places]
        lengths = [0 if math.isnan(value) else value for value in each.values]
        draw = axes.bar if upright else axes.barh
        handles.append(draw(middles, lengths, thickness, color=PALETTE[number])[0])
        if are_labelled:
            for middle, length, text in zip(middles, lengths, texts[number], strict=True):
                _put_value(axes, text, middle, length, upright)
    axes.grid(axis="y" if upright else "x")
    axes.spines[["left", "bottom"]].set_visible(False)
    axes.tick_params(length=0, pad=5)
    (axes.axhline if upright else axes.axvline)(0, color=QUIET, linewidth=0.8, clip_on=False)
    return handles


def _put_value(axes: Axes, text: str, middle: float, length: float, upright: bool) -> None:
    """Above its bar or to the right of it, which for a negative one is beside the zero line."""
    end = max(length, 0)
    axes.annotate(
        text,
        (middle, end) if upright else (end, middle),
        (0, 3) if upright else (3, 0),
        textcoords="offset points",
        ha="center" if upright else "left",
        va="bottom" if upright else "center_baseline",
        fontsize=8,
        color=QUIET,
        in_layout=False,
    )


def _limits(numbers: NumberFormat, share: float) -> tuple[float, float]:
    """From zero, with a `share` of the axis free for the values."""
    low, high = min([0, *numbers.values]), max([0, *numbers.values])
    if low == high:
        return 0, 1
    return 1.05 * low, high + (high - low) * share / (1 - share)
