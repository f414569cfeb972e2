"""Which pages matter most, and the last click on the way to each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sitewalk.questions.graph import Graph, link_graph
from sitewalk.questions.rank import page_rank
from sitewalk.store.queries import links
from sitewalk.store.reader import Reader

NONE = -1


class Ranking(NamedTuple):
    """The arrays hold, or are indexed by, positions in `graph.pages`."""

    graph: Graph
    ranks: NDArray[np.float64]
    parents: NDArray[np.int64]
    order: NDArray[np.intp]  # the most important first, and never a page before its parent


def ranking(reader: Reader) -> Ranking:
    graph = link_graph(reader)
    ranks = page_rank(graph)
    if links.has_nofollow(reader):  # they pass no rank, but can be clicked
        del graph
        graph = link_graph(reader, with_nofollow=True)
    depths = np.array([NONE if page.depth is None else page.depth for page in graph.pages], "i4")
    parents = _parents(graph, depths, ranks)
    return Ranking(graph, ranks, parents, _by_importance(parents, depths, ranks))


def _parents(
    graph: Graph, depths: NDArray[np.int32], ranks: NDArray[np.float64]
) -> NDArray[np.int64]:
    """For each page, the best-ranked of those that link to it from one click nearer the start."""
    parents = np.full(len(depths), NONE, np.int64)
    parent_ranks = np.full(len(depths), -1.0)
    for sources, targets in graph.blocks():
        above = depths[sources]
        descends = (above != NONE) & (above + 1 == depths[targets])
        sources, targets = sources[descends], targets[descends]
        best_first = np.argsort(-ranks[sources], kind="stable")
        children, first = np.unique(targets[best_first], return_index=True)
        candidates = sources[best_first[first]]
        is_better = ranks[candidates] > parent_ranks[children]
        parents[children[is_better]] = candidates[is_better]
        parent_ranks[children[is_better]] = ranks[candidates[is_better]]
    return parents


def _by_importance(
    parents: NDArray[np.int64], depths: NDArray[np.int32], ranks: NDArray[np.float64]
) -> NDArray[np.intp]:
    """A page counts as much as the best page below it, so no cut breaks a click path."""
    importance, parent_of = ranks.tolist(), parents.tolist()
    for page in np.argsort(-depths).tolist():
        if (parent := parent_of[page]) != NONE:
            importance[parent] = max(importance[parent], importance[page])
    return np.lexsort((depths, -np.array(importance)))
