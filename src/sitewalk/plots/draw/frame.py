"""What stands round a chart's panels: its title, its source, and their own titles and legends."""

import math
from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from sitewalk.plots.chart import Chart, Panel
from sitewalk.plots.pictures import COLOURS
from sitewalk.plots.words import shortened, width, wrapped

PALETTE = (*COLOURS, "#7a4fb5", "#8c564b", "#9a9a00")
INK, QUIET, FAINT = "#222222", "#5f5f5f", "#e6e6e6"
STYLE = {
    "font.size": 9.5,
    "text.color": INK,
    "axes.labelcolor": QUIET,
    "axes.edgecolor": "#9a9a9a",
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": "#9a9a9a",
    "ytick.color": "#9a9a9a",
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "grid.color": FAINT,
    "legend.frameon": False,
}
LETTERS_PER_INCH = 13
_MARGIN = 0.2  # inches, as all lengths here


def framed(chart: Chart, across: float, down: float) -> Figure:
    """A figure that leaves the panels this much room."""
    title = wrapped(chart.title, int((across - 2 * _MARGIN) * 8), 3)
    title_height = 0.25 * len(title.splitlines())
    above = _MARGIN + title_height + (0.25 if chart.subtitle else 0) + 0.05
    below = 0.4 if chart.source else 0.1
    height = above + down + below
    left = _MARGIN / across
    room = (left / 2, below / height, 1 - 1.5 * left, down / height)
    layout = ConstrainedLayoutEngine(rect=room, h_pad=0.07, w_pad=0.1)
    figure = Figure(figsize=(across, height), dpi=150, layout=layout)
    figure.text(left, 1 - _MARGIN / height, title, va="top", fontsize=13.5, fontweight="bold")
    letters = int(across * LETTERS_PER_INCH)
    if chart.subtitle:
        top = 1 - (_MARGIN + title_height + 0.03) / height
        figure.text(left, top, shortened(chart.subtitle, letters - 12), va="top", color=QUIET)
    if chart.source:
        source = shortened(f"Source: {chart.source}", letters)
        figure.text(left, 0.16 / height, source, fontsize=8, color=QUIET)
    return figure


def title_lines(panel: Panel, inches: float) -> str:
    return wrapped(panel.title, int(inches * 10.5), 4)


def legend_shape(panel: Panel, inches: float) -> tuple[int, int]:
    """The columns and rows of a legend above the panel."""
    names = [shortened(each.name, 40) for each in panel.data.series]
    if len(names) < 2 and not panel.data.units:
        return 0, 0
    fitting = int(inches * LETTERS_PER_INCH) // (max(map(width, names)) + 5)
    columns = min(max(fitting, 1), len(names))
    return columns, math.ceil(len(names) / columns)


def head_height(panel: Panel, inches: float) -> float:
    return (
        0.18 * len(title_lines(panel, inches).splitlines()) + 0.2 * legend_shape(panel, inches)[1]
    )


def put_head(axes: Axes, panel: Panel, inches: float, handles: Sequence[Artist] = ()) -> None:
    """The panel's title, and under it a legend for the `handles`."""
    columns, rows = legend_shape(panel, inches) if handles else (0, 0)
    if rows:
        room = min(40, int(inches * LETTERS_PER_INCH) - 4)
        axes.legend(
            handles,
            [shortened(each.name, room) for each in panel.data.series],
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=columns,
            borderaxespad=0.3,
            borderpad=0,
            handlelength=0.9,
            handletextpad=0.5,
            columnspacing=1.4,
        )
    title = title_lines(panel, inches)
    axes.set_title(
        title, loc="left", fontsize=10, fontweight="bold", color=QUIET, pad=7 + 14.5 * rows
    )
