"""A site's URLs and the steps between them, for export. Both stream."""

from collections.abc import Iterator
from typing import NamedTuple

from sitewalk.questions.rank import rank
from sitewalk.store.reader import Reader

_NODES = """
SELECT id, url, depth, status, title FROM url LEFT JOIN answer USING (id)
WHERE depth IS NOT NULL OR is_page
ORDER BY url_order(url)
"""
_STEPS = """
SELECT target, kind, count FROM link WHERE source = ?1 AND kind IN ('link', 'frame', 'refresh')
UNION ALL SELECT redirect, 'redirect', 1 FROM answer WHERE id = ?1 AND redirect IS NOT NULL
"""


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
        self._urls: dict[int, str] = {row[0]: row[1] for row in reader.rows(_NODES)}
        self._places = {id: place for place, id in enumerate(self._urls)}

    def nodes(self) -> Iterator[Node]:
        ranks = {each.url: each.rank for each in rank(self._reader, 0.85)}
        for _, url, depth, status, title in self._reader.rows(_NODES):
            yield Node(url, depth, status, title, ranks.get(url, 0.0))

    def edges(self) -> Iterator[Edge]:
        urls, places = self._urls, self._places
        for id, source in urls.items():
            steps: dict[int, tuple[int, str, int]] = {}
            for step in self._reader.rows(_STEPS, (id,)):
                if step[0] in urls and (step[1] == "link" or places[step[0]] not in steps):
                    steps[places[step[0]]] = step
            for _, (target, kind, count) in sorted(steps.items()):
                yield Edge(source, urls[target], kind, count)
