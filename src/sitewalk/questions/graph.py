"""The links between a site's pages, as arrays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sitewalk.store.queries import links, totals
from sitewalk.store.reader import PageRef, Reader

_SOURCES_AT_ONCE = 20_000


class Graph(NamedTuple):
    """Edges are indexes into `pages`, sorted, each once, and none from a page to itself."""

    pages: list[PageRef]
    sources: NDArray[np.int32]
    targets: NDArray[np.int32]


def link_graph(reader: Reader, *, with_nofollow: bool = False) -> Graph:
    """A link through a redirect counts for the page where it lands."""
    with reader.snapshot():
        pages = reader.pages()
        index_of = np.full(totals.last_url_id(reader) + 1, -1, np.int64)
        index_of[[page.id for page in pages]] = np.arange(len(pages))
        for id, final in links.landing_ids(reader):
            index_of[id] = index_of[final]
        parts = [
            _edges(reader, first, index_of, with_nofollow)
            for first in range(0, len(index_of), _SOURCES_AT_ONCE)
        ]
    edges = np.concatenate(parts)
    del parts
    edges.sort()
    return Graph(pages, (edges >> 32).astype(np.int32), edges.astype(np.int32))


def _edges(
    reader: Reader, first: int, index_of: NDArray[np.int64], with_nofollow: bool
) -> NDArray[np.int64]:
    """Each edge is one number: its source in the high half, and its target in the low."""
    rows = links.targets_by_source(reader, first, first + _SOURCES_AT_ONCE - 1)
    if not rows:
        return np.empty(0, np.int64)
    ids, counts, texts = zip(*rows, strict=True)
    coded = np.fromstring(",".join(texts), np.int64, sep=",")
    sources, targets = np.repeat(index_of[list(ids)], counts), index_of[coded >> 1]
    kept = (targets >= 0) & (targets != sources) & (with_nofollow | (coded & 1 == 0))
    edges = np.sort(sources[kept] << 32 | targets[kept])
    return np.compress(np.diff(edges, prepend=-1) != 0, edges)
