"""Which pages matter most."""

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
    order: NDArray[np.intp]  # the highest rank first, and among equals the nearest


def ranking(reader: Reader) -> Ranking:
    graph = link_graph(reader)
    ranks = page_rank(graph)
    if links.has_nofollow(reader):  # they pass no rank, but can be clicked
        del graph
        graph = link_graph(reader, with_nofollow=True)
    depths = np.fromiter(
        (np.inf if each.depth is None else each.depth for each in graph.pages), "f"
    )
    return Ranking(graph, ranks, np.lexsort((depths, -ranks)))
