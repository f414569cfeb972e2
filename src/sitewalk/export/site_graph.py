"""A site's URLs and the steps between them, for export. Both stream."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from sitewalk.questions.rank import rank
from sitewalk.store.queries import links, listings
from sitewalk.store.reader import Reader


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
        self._urls: list[str] = []
        self._places: dict[int, int] = {}  # of each id in `_urls`
        for id, url, *_ in listings.on_site(reader):
            self._places[id] = len(self._urls)
            self._urls.append(url)

    def nodes(self) -> Iterator[Node]:
        ranks = {each.url: each.rank for each in rank(self._reader)}
        for _, url, depth, status, title in listings.on_site(self._reader):
            yield Node(url, depth, status, title, ranks.get(url, 0.0))

    def edges(self, spell: Callable[[str], str]) -> Iterator[Edge]:
        """`spell` writes a URL as the format needs it: once, however many edges it has."""
        names, places = [*map(spell, self._urls)], self._places
        for id, source in zip(places, names, strict=True):
            steps: dict[int, tuple[str, int]] = {}
            for target, kind, count in links.steps_from(self._reader, id):
                if (place := places.get(target)) is None:
                    continue
                if kind == "link" or place not in steps:
                    steps[place] = kind, count
            for place, (kind, count) in sorted(steps.items()):
                yield Edge(source, names[place], kind, count)
