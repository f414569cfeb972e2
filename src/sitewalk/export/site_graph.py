"""A site's URLs and the steps between them, for export. Both stream."""

from array import array
from collections.abc import Callable, Iterator
from typing import NamedTuple

from sitewalk.questions.rank import ranks_by_id
from sitewalk.store.queries import links, listings, totals
from sitewalk.store.reader import Reader

_NOWHERE = -1


class Node(NamedTuple):
    url: str
    depth: int | None
    status: int | None
    title: str | None
    rank: float  # 0 for what is no page


class Edge(NamedTuple):
    source: str
    target: str
    kind: str
    links: int


class SiteGraph:
    """The site's own URLs, broken and skipped ones too. A pair of them has at most one edge."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def nodes(self) -> Iterator[Node]:
        ranks = ranks_by_id(self._reader)
        for id, url, depth, status, title in listings.on_site(self._reader):
            yield Node(url, depth, status, title, float(ranks[id]))

    def edges(self, spell: Callable[[str], str]) -> Iterator[Edge]:
        """`spell` writes a URL as the format needs it: once, however many edges it has."""
        ids = array("q")
        names: list[str] = []
        places = array("q", [_NOWHERE]) * (totals.last_url_id(self._reader) + 1)  # in `names`
        for id, url, *_ in listings.on_site(self._reader):
            places[id] = len(names)
            ids.append(id)
            names.append(spell(url))
        for id, source in zip(ids, names, strict=True):
            steps: dict[int, tuple[str, int]] = {}
            for target, kind, count in links.steps_from(self._reader, id):
                place = places[target]
                if place != _NOWHERE and (kind == "link" or place not in steps):
                    steps[place] = kind, count
            for place, (kind, count) in sorted(steps.items()):
                yield Edge(source, names[place], kind, count)
