"""The ticks of a horizontal axis: labels, years, dates or numbers."""

import math
from collections.abc import Sequence
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.ticker import MaxNLocator

from sitewalk.plots.chart import Data, Scale
from sitewalk.plots.draw.frame import LETTERS_PER_INCH
from sitewalk.plots.draw.number_format import NumberFormat
from sitewalk.plots.words import shortened, width

_LONGEST_LABEL = 28
_TILTED_PER_INCH = 6
_FEW = 12


def put_scale(axes: Axes, data: Data, inches: float) -> None:
    scale = data.scale
    if scale is None:
        put_labels(axes, data.positions, data.labels, inches, may_skip=False)
        axes.set_xlim(-0.5, max(data.positions) + 0.5)
    elif scale.kind == "periods":
        put_labels(axes, scale.positions, data.labels, inches, may_skip=True)
    elif scale.kind == "years":
        years = sorted(set(scale.positions))
        if len(years) <= _FEW and all(year % 1 == 0 for year in years) and _fit(years, 4, inches):
            axes.set_xticks(years)
        else:
            axes.xaxis.set_major_locator(
                MaxNLocator(int(inches * 1.5), steps=[1, 2, 5, 10], integer=True)
            )
        axes.xaxis.set_major_formatter("{x:.0f}")
    elif scale.kind == "dates":
        _put_dates(axes, scale, data.labels, inches)
    elif _is_geometric(scale.positions):
        axes.set_xscale("log")
        axes.minorticks_off()
        texts = NumberFormat(scale.unit, scale.positions).labels(scale.positions)
        put_labels(axes, scale.positions, texts, inches, may_skip=False)
    else:
        NumberFormat(scale.unit, scale.positions).put_on(axes.xaxis, int(inches))


def put_labels(
    axes: Axes, places: Sequence[float], labels: Sequence[str], inches: float, *, may_skip: bool
) -> None:
    """Level if they fit. Else, of labels in order, every so many; and of others, all at a tilt."""
    named = dict(zip(places, labels, strict=True))
    places, labels = list(named), [shortened(label, _LONGEST_LABEL) for label in named.values()]
    if may_skip and all(map(str.isalpha, labels)) and len({each[:3] for each in labels}) == 12:
        labels = [month[:3] for month in labels]
    longest = max(map(width, labels))
    if may_skip:
        shown = _spaced(places, (longest + 1.5) / (inches * LETTERS_PER_INCH))
    else:
        shown = list(range(0, len(places), math.ceil(len(places) / (inches * _TILTED_PER_INCH))))
    axes.set_xticks([places[at] for at in shown], [labels[at] for at in shown])
    if not may_skip and (longest + 1) * len(shown) > inches * LETTERS_PER_INCH:
        for text in axes.get_xticklabels():
            text.set(rotation=50, ha="right", rotation_mode="anchor", fontsize=8)


def _spaced(places: Sequence[float], share: float) -> list[int]:
    """Those that are at least a `share` of the axis apart."""
    least = (places[-1] - places[0]) * share
    shown = [0]
    for at, place in enumerate(places):
        if at and place - places[shown[-1]] >= least:
            shown.append(at)
    return shown


def _fit(places: Sequence[float], letters: int, inches: float) -> bool:
    return len(_spaced(places, (letters + 2) / (inches * LETTERS_PER_INCH))) == len(places)


def _put_dates(axes: Axes, scale: Scale, labels: list[str], inches: float) -> None:
    if len(labels) <= _FEW and _fit(scale.positions, max(map(width, labels)), inches):
        put_labels(axes, scale.positions, labels, inches, may_skip=True)
        return
    locator = AutoDateLocator(minticks=3, maxticks=int(inches * 1.6))  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_locator(locator)
    axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]


def _is_geometric(places: Sequence[float]) -> bool:
    """As 1, 2, 4, 8 or 10, 20, 50, 100 are."""
    if not 4 <= len(places) <= 2 * _FEW or places[0] <= 0:
        return False
    ratios = [later / place for place, later in pairwise(places)]
    return min(ratios) >= 1.5 and max(ratios) <= 1.3 * min(ratios)
