"""Reads a crawl file for the questions."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from sitewalk.model.bodies import unpack
from sitewalk.model.headers import Headers
from sitewalk.model.plan import Plan
from sitewalk.model.settings import OPTIONS, Settings
from sitewalk.model.urls import natural_key
from sitewalk.model.wildcards import Globs
from sitewalk.store.file import connect, explained, read_meta


class PageRef(NamedTuple):
    id: int
    url: str
    depth: int | None


class Response(NamedTuple):
    headers: Headers
    body: bytes | None
    fetched_at: float


class Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = connect(path)
        self.database.execute("PRAGMA query_only = ON")
        self.database.create_function("url_order", 1, self.url_order, deterministic=True)

    def close(self) -> None:
        self.database.close()

    @property
    def meta(self) -> dict[str, Any]:
        with explained(self.path):
            return read_meta(self.database)

    @cached_property
    def plan(self) -> Plan:
        meta = self.meta
        return Plan(tuple(meta["starts"]), Settings.of(stored_options(meta)))

    @cached_property
    def _start_keys(self) -> dict[str, str]:
        return {url: f"!{rank:09}" for rank, url in enumerate(self.plan.starts)}

    def url_order(self, url: str) -> str:
        """The order of all output: start URLs as given, then page 2 before page 10."""
        return self._start_keys.get(url) or natural_key(url)

    def rows(self, query: str, parameters: Sequence[object] = ()) -> Iterator[Any]:
        with explained(self.path):
            cursor = self.database.execute(query, parameters)
            while batch := cursor.fetchmany(256):
                yield from batch

    def row(self, query: str, parameters: Sequence[object] = ()) -> Any:
        with explained(self.path):
            return self.database.execute(query, parameters).fetchone()

    def pages(self, globs: Sequence[str] | str = ()) -> list[PageRef]:
        """The pages, nearest first. Those that a start URL redirects to take its place."""
        wanted = Globs(globs)
        rows = self.rows("SELECT id, url, depth FROM url JOIN answer USING (id) WHERE is_page")
        pages = [PageRef(*row) for row in rows if not wanted or wanted.match(row[1])]
        keys: dict[str, str] = {}
        for start, final in self.landings().items():
            keys.setdefault(final, self._start_keys[start])
        pages.sort(key=lambda page: keys.get(page.url) or natural_key(page.url))
        pages.sort(key=lambda page: (page.depth is None, page.depth))
        return pages

    def landings(self) -> dict[str, str]:
        """Each start URL, and where its redirects end."""
        query = """
            SELECT url.url, last.url FROM landing
            JOIN url USING (id) JOIN url AS last ON last.id = landing.final WHERE url.depth = 0
        """
        redirected = dict(self.rows(query))
        return {start: redirected.get(start, start) for start in self.plan.starts}

    def id_of(self, url: str) -> int | None:
        row = self.row("SELECT id FROM url WHERE url = ?", (url,))
        return int(row[0]) if row else None

    def url_of(self, id: int) -> str:
        return str(self.row("SELECT url FROM url WHERE id = ?", (id,))[0])

    def depth_of(self, id: int) -> int | None:
        depth: int | None = self.row("SELECT depth FROM url WHERE id = ?", (id,))[0]
        return depth

    def response(self, id: int) -> Response | None:
        query = """
            SELECT headers, body, fetched_at
            FROM answer JOIN response ON response.id = answer.response WHERE answer.id = ?
        """
        row = self.row(query, (id,))
        if row is None:
            return None
        return Response(Headers(row[0]), None if row[1] is None else unpack(row[1]), row[2])

    def markup(self, page: PageRef) -> tuple[bytes, str | None]:
        """A page's bytes, and the charset that its headers name."""
        response = self.response(page.id)
        assert response is not None and response.body is not None
        return response.body, response.headers.charset


def stored_options(meta: dict[str, Any]) -> dict[str, Any]:
    """The file's settings. A later release may have added some that this one does not know."""
    return {name: value for name, value in meta["settings"].items() if name in OPTIONS}
