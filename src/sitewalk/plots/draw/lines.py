"""Lines, and scattered points."""

import math

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from sitewalk.plots.chart import Chart, Panel, Series
from sitewalk.plots.draw.frame import LETTERS_PER_INCH, PALETTE, QUIET, framed, put_head
from sitewalk.plots.draw.number_format import NumberFormat
from sitewalk.plots.draw.ticks import put_scale
from sitewalk.plots.words import shortened, width

_LONGEST_NAME = 34
_BESIDE_A_NAME = 6  # letters, for its line in the legend
_MOST_MARKED = 40
_GREY = "#cfcfcf"
_PANEL_WIDTH = 7.0  # inches


def draw_lines(chart: Chart) -> Figure:
    """Panels stand under each other, over one axis."""
    panels = chart.panels
    names = [each.name for panel in panels if _has_legend(panel) for each in panel.data.series]
    legend = min(max(map(width, names)), _LONGEST_NAME) + _BESIDE_A_NAME if names else 0
    least = {1: 4.0, 2: 2.4}.get(len(panels), 1.7)
    heights = [max(least, 0.22 * len(panel.data.series) + 0.6) for panel in panels]
    figure = framed(chart, _PANEL_WIDTH + 1 + legend / LETTERS_PER_INCH, sum(heights) + 0.3)
    grid = figure.subplots(len(panels), sharex=True, squeeze=False, height_ratios=heights)[:, 0]
    for axes, panel, height in zip(grid, panels, heights, strict=True):
        _draw(axes, panel, is_joined=chart.kind == "line")
        numbers = NumberFormat.of(panel, chart)
        numbers.put_on(axes.yaxis, 7 if height > 3 else 5)
        _put_zero(axes, min(numbers.values, default=0), max(numbers.values, default=0))
        put_head(axes, panel, _PANEL_WIDTH)
        axes.grid(axis="y" if chart.kind == "line" else "both")
        axes.spines["left"].set_visible(False)
        axes.tick_params(axis="y", length=0)
        axes.set_xmargin(0.03)
    put_scale(grid[-1], panels[0].data, _PANEL_WIDTH)
    grid[-1].set_xlabel(shortened(panels[0].data.x_name, 80))
    return figure


def _has_legend(panel: Panel) -> bool:
    return len(panel.data.series) > 1


def _draw(axes: Axes, panel: Panel, is_joined: bool) -> None:
    data = panel.data
    xs = data.positions
    style = "-" if is_joined else "."
    grey = [axes.plot(xs, each.values, style, color=_GREY, lw=0.8)[0] for each in panel.others]
    lines = [
        (_line if is_joined else _points)(axes, xs, each, colour)
        for each, colour in zip(data.series, PALETTE, strict=False)
    ]
    if _has_legend(panel):
        named = list(zip(data.series, lines, strict=True))
        if not all(any(map(str.isdigit, each.name)) for each in data.series):
            named.sort(key=lambda pair: -_last(pair[0]))  # as the lines end, which helps the eye
        names = [shortened(each.name, _LONGEST_NAME) for each, _ in named]
        if grey:
            names.append(f"{len(grey):,} others")
        axes.legend(
            [line for _, line in named] + grey[:1],
            names,
            loc="upper left",
            bbox_to_anchor=(1, 1),
            handlelength=1.4,
        )


def _last(series: Series) -> float:
    return series.known[-1] if series.known else -math.inf


def _line(axes: Axes, xs: list[float], series: Series, colour: str) -> Line2D:
    """Across missing values it is dotted."""
    known = [(x, y) for x, y in zip(xs, series.values, strict=True) if not math.isnan(y)]
    if 0 < len(known) < len(xs):
        axes.plot(*zip(*known, strict=True), color=colour, linestyle=":", linewidth=1.1)
    is_marked = len(known) <= _MOST_MARKED
    (line,) = axes.plot(
        xs,
        series.values,
        color=colour,
        linewidth=1.9 if len(known) <= 150 else 1.1,
        marker="o" if is_marked else "",
        markersize=3.8,
        clip_on=False,
    )
    line.set_in_layout(False)
    return line


def _points(axes: Axes, xs: list[float], series: Series, colour: str) -> Line2D:
    size, alpha = (6, 0.8) if len(xs) <= 200 else (3, 0.5)
    return axes.plot(xs, series.values, "o", color=colour, ms=size, alpha=alpha, mew=0)[0]


def _put_zero(axes: Axes, low: float, high: float) -> None:
    """An axis that comes near zero starts there, and one that crosses it shows where."""
    if low < 0 < high:
        axes.axhline(0, color=QUIET, linewidth=0.8, zorder=1)
    elif 0 <= low < high / 3:
        axes.set_ylim(0, high * 1.05)
