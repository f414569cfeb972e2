"""The connections that a map draws, as pairs of rows."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sitewalk.questions.arrays import among
from sitewalk.questions.graph import Graph
from sitewalk.report.ranking import NONE

Pairs = NDArray[np.int64]


def links_among(graph: Graph, pages: NDArray[np.int32]) -> Pairs:
    """`pages` holds each row's position in the graph."""
    row_of = np.full(len(graph.pages), NONE, np.int32)
    row_of[pages] = np.arange(len(pages))
    found = [np.empty((0, 2), np.int64)]
    for block in graph.blocks():
        sources, targets = row_of[block.sources], row_of[block.targets]
        inside = (sources != NONE) & (targets != NONE)
        found.append(np.column_stack([sources[inside], targets[inside]]))
    return np.concatenate(found)


def joined(links: Pairs, further: Sequence[tuple[int, int]], rows: int) -> Pairs:
    """With those of `further` that are new, and that join two rows."""
    pairs = _as_array([pair for pair in dict.fromkeys(further) if pair[0] != pair[1]])
    return np.concatenate([links, pairs[~_is_among(pairs, links, rows)]])


def thinned(
    links: Pairs, steps: Sequence[tuple[int, int]], links_in: Sequence[int], most: int
) -> Pairs:
    """The `steps` stay. Links to the most linked rows go first, since they tell the least."""
    if len(links) <= most:
        return links
    commonness = np.array(links_in, np.int64)[links[:, 1]]
    commonness[_is_among(links, _as_array(steps), len(links_in))] = -1
    return links[np.argsort(commonness, kind="stable")[:most]]


def _as_array(pairs: Sequence[tuple[int, int]]) -> Pairs:
    return np.array(pairs, np.int64).reshape(-1, 2)


def _is_among(pairs: Pairs, others: Pairs, rows: int) -> NDArray[np.bool_]:
    """As one number each, pairs can be looked up in a sorted array."""
    return among(pairs @ (rows, 1), np.sort(others @ (rows, 1)))
