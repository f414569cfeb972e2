"""PageRank."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sitewalk.questions.graph import Graph, link_graph
from sitewalk.records import Rank
from sitewalk.settings import DAMPING, check_damping
from sitewalk.store.reader import Reader

_TOLERANCE = 1e-10  # of the sum of all changes in one step


def rank(reader: Reader, damping: float = DAMPING) -> Iterator[Rank]:
    check_damping(damping)
    graph = link_graph(reader)
    # Rounding lets pages of equal rank keep their natural order, whatever the order of the sums.
    ranks = page_rank(graph, damping).round(14)
    order = np.argsort(-ranks, kind="stable")
    return (Rank(graph.pages[at].url, float(ranks[at])) for at in order.tolist())


def page_rank(graph: Graph, damping: float = DAMPING) -> NDArray[np.float64]:
    """By power iteration. A page without links shares its rank evenly among all."""
    size = max(len(graph.pages), 1)
    degrees = np.bincount(graph.sources, minlength=size)
    targets = graph.targets.astype(np.intp)  # or `bincount` would convert them in every step
    ranks: NDArray[np.float64] = np.full(size, 1 / size)
    while True:
        shares = np.repeat(ranks / np.maximum(degrees, 1), degrees)
        passed = damping * np.bincount(targets, shares, minlength=size)
        previous, ranks = ranks, passed + (1 - passed.sum()) / size
        if np.abs(ranks - previous).sum() < _TOLERANCE:
            return np.resize(ranks, len(graph.pages))  # to nothing, if there are no pages
