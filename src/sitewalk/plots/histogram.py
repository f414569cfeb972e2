"""How many URLs have how many links to them."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import count, pairwise

from sitewalk.files.paths import StrPath
from sitewalk.plots.pictures import COLOURS, drawing
from sitewalk.text import counted

_MOST_SINGLE_BINS = 16


def link_bins(counts: Iterable[int]) -> list[tuple[str, int]]:
    """Each bin's label and number of URLs. With a long tail, bins widen: 5–9, 10–19, 20–49."""
    ordered = sorted(counts)
    edges = []
    for edge in count(1) if ordered and ordered[-1] <= _MOST_SINGLE_BINS else _widening_edges():
        edges.append(edge)
        if not ordered or edge > ordered[-1]:
            break
    return [
        (
            f"{low:,}" if high == low + 1 else f"{low:,}–{high - 1:,}",
            bisect_right(ordered, high - 1) - bisect_right(ordered, low - 1),
        )
        for low, high in pairwise(edges)
    ]


def _widening_edges() -> Iterator[int]:
    yield from (1, 2, 3, 5)
    for power in count(1):
        yield from (10**power * step for step in (1, 2, 5))


def draw_histogram(counts: Iterable[int], path: StrPath) -> None:
    bins = link_bins(counts)
    heights = [height for _, height in bins]
    with drawing(path) as axes:
        from matplotlib.ticker import MaxNLocator

        bars = axes.bar(range(len(bins)), heights, color=COLOURS[0])
        axes.bar_label(bars, [f"{height:,}" if height else "" for height in heights], fontsize=9)
        is_crowded = any(len(label) > 5 for label, _ in bins)
        tilt = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if is_crowded else {}
        axes.set_xticks(range(len(bins)), [label for label, _ in bins], minor=False, **tilt)
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter("{x:,.0f}")
        axes.set(xlabel="Links to a URL", ylabel="Number of URLs")
        axes.set_title(
            f"How often {counted(sum(heights), 'URL is', 'URLs are')} linked", loc="left"
        )
