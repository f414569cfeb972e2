"""A table's numeric columns, drawn against its first."""

import logging
import math
from collections.abc import Sequence
from datetime import datetime
from itertools import cycle, product
from typing import TYPE_CHECKING, Any

from sitewalk.errors import InputError
from sitewalk.files.paths import StrPath
from sitewalk.plots.pictures import COLOURS, drawing
from sitewalk.text import harmless

if TYPE_CHECKING:
    from matplotlib.axes import Axes

log = logging.getLogger("sitewalk")

_DATE_FORMATS = (
    *("%Y-%m-%d", "%Y-%m", "%Y/%m/%d", "%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S"),
    *("%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y"),
    *("%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y", "%B %Y", "%b %Y", "%d-%b-%Y"),
)
_MOST_BARS = 120
_MOST_LABELS = 64
Series = dict[str, list[float]]


def plot_table(columns: Sequence[str], records: Sequence[dict[str, Any]], path: StrPath) -> None:
    """Numbers and dates as x give lines; anything else gives a group of bars for each row."""
    numeric = [name for name in columns if any(isinstance(r[name], int | float) for r in records)]
    names = [name for name in numeric if name != columns[0]]
    if not names:
        raise InputError("There is nothing to plot: no column but the first holds only numbers.")
    x_name = columns[0]
    placed = [record for record in records if record[x_name] not in (None, "")]
    xs: list[Any] = [record[x_name] for record in placed]
    positions = xs if x_name in numeric else _dates(x_name, xs)
    if positions:
        order = sorted(range(len(placed)), key=positions.__getitem__)
        xs, records = [positions[at] for at in order], [placed[at] for at in order]
    series = {
        _label(name, 60): [math.nan if r[name] is None else float(r[name]) for r in records]
        for name in names
    }
    with drawing(path) as axes:
        if positions:
            handles = _draw_lines(axes, xs, series)
        else:
            handles = _draw_categories(axes, [record[x_name] or "" for record in records], series)
        axes.set(
            xlabel=_label(x_name, 60), ylabel=next(iter(series)) if len(names) == 1 else "Value"
        )
        axes.yaxis.set_major_formatter("{x:,.12g}")
        axes.legend(
            handles,
            list(series),
            loc="upper left",
            bbox_to_anchor=(1, 1),
            frameon=False,
            fontsize=9,
        )


def _dates(name: str, cells: list[str]) -> list[datetime] | None:
    readings = set()
    for pattern in _DATE_FORMATS:
        try:
            readings.add(tuple(datetime.strptime(cell, pattern) for cell in cells))
        except ValueError:
            continue
    if len(readings) > 1:
        log.warning(
            f"The dates in “{name}” may be day first or month first, so they are drawn as labels."
        )
    return list(readings.pop()) if len(readings) == 1 else None


def _draw_lines(axes: "Axes", xs: list[Any], series: Series) -> list[Any]:
    from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
    from matplotlib.ticker import MaxNLocator

    styles = cycle(product(("-", "--", ":"), COLOURS))
    marker = "o" if len(xs) <= 60 else None
    lines = [
        axes.plot(xs, values, linestyle=dashes, color=colour, marker=marker, markersize=3)[0]
        for values, (dashes, colour) in zip(series.values(), styles, strict=False)
    ]
    if isinstance(xs[0], datetime):
        axes.xaxis.set_major_locator(locator := AutoDateLocator())  # type: ignore[no-untyped-call]
        axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    else:
        axes.xaxis.set_major_locator(
            MaxNLocator("auto", integer=all(isinstance(x, int) for x in xs))
        )
        axes.xaxis.set_major_formatter("{x:.12g}")
    return lines


def _draw_categories(axes: "Axes", labels: list[str], series: Series) -> list[Any]:
    places = range(len(labels))
    if len(labels) * len(series) > _MOST_BARS or len(series) > len(COLOURS):
        handles = _draw_lines(axes, list(places), series)
        for line in handles:  # categories have no order, so nothing lies between them
            line.set(linestyle="none", marker={"-": "o", "--": "s", ":": "^"}[line.get_linestyle()])
    else:
        width = 0.8 / len(series)
        handles = [
            axes.bar(
                [x - 0.4 + width * (at + 0.5) for x in places], values, width, color=COLOURS[at]
            )
            for at, values in enumerate(series.values())
        ]
    shown = places[:: math.ceil(len(labels) / _MOST_LABELS)]
    axes.set_xticks(shown, [_label(labels[at], 24) for at in shown])
    if sum(len(labels[at]) + 2 for at in shown) > 60:
        tilt = 55 if len(shown) < 30 else 90
        for label in axes.get_xticklabels():
            label.set(rotation=tilt, ha="right", va="center", rotation_mode="anchor", fontsize=7)
    return handles


def _label(text: str, longest: int) -> str:
    return harmless(text if len(text) <= longest else f"{text[: longest - 1]}…")


def plot_dataset(dataset: Any, request: Any) -> None:
    columns = dataset.columns[1:] if len(dataset.sources) > 1 else dataset.columns
    plot_table(columns, dataset.records, request.path)
