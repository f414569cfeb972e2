"""Reads a crawl file for the questions. `rows` and `row` are for this package alone."""

import json
import sqlite3
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from sitewalk.errors import CrawlFileError
from sitewalk.plan import Plan
from sitewalk.settings import OPTIONS, Settings
from sitewalk.store.bodies import Bodies, Response
from sitewalk.store.file import connect, disconnect, explained, read_meta
from sitewalk.urls.globs import Globs
from sitewalk.urls.parts import natural_key
from sitewalk.web.results import StoredPage

_PAGES = "SELECT id, url FROM url JOIN answer USING (id) WHERE is_page ORDER BY {} page_order(url)"
_PACKED_PAGE = """
SELECT body FROM answer JOIN response ON response.id = answer.response WHERE answer.id = ?
"""


class PageRef(NamedTuple):
    id: int
    url: str
    depth: int | None


class Pages:
    """Some pages, in an order. Only their ids are held, so that millions fit in memory."""

    def __init__(self, reader: "Reader", ids: Iterable[int]) -> None:
        self.ids = array("q", ids)
        self._reader = reader

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, index: int) -> PageRef:
        return self._reader.page(self.ids[index])

    def __iter__(self) -> Iterator[PageRef]:
        return map(self._reader.page, self.ids)

    def select(self, indexes: Iterable[int]) -> "Pages":
        return Pages(self._reader, (self.ids[index] for index in indexes))

    def hold_at_least(self, size: int) -> bool:
        """Whether their bodies add up to so many bytes."""
        query = "SELECT bytes FROM answer WHERE id = ?"
        sizes = (self._reader.row(query, (id,))[0] for id in self.ids)
        return any(total >= size for total in accumulate(sizes))


class Reader:
    def __init__(self, path: Path, writers_connection: sqlite3.Connection | None = None) -> None:
        """On the writer's connection it also sees a staged crawl. Then the writer closes it."""
        self.path = path
        self.database = writers_connection or connect(path)
        if writers_connection is None:
            self.database.execute("PRAGMA query_only = ON")
        self.database.create_function("url_order", 1, self.url_order, deterministic=True)
        self.database.create_function("page_order", 1, self._page_order)
        self.bodies = Bodies(self.database, path)
        self._start_of: dict[str, str] = {}  # the start URL that lands on a page

    def __reduce__(self) -> tuple[type["Reader"], tuple[Path]]:
        """A helper process opens the file for itself."""
        return Reader, (self.path,)

    def close(self) -> None:
        disconnect(self.database, self.path)

    @property
    def meta(self) -> dict[str, Any]:
        with explained(self.path):
            return read_meta(self.database)

    @cached_property
    def plan(self) -> Plan:
        meta = self.meta
        return Plan(tuple(meta["starts"]), Settings.of(stored_options(meta)))

    @property
    def folders(self) -> dict[str, str]:
        """The folders that were crawled, as the user named them, by the URLs of their roots."""
        return dict(self.meta.get("folders", {}))

    @property
    def archives(self) -> list[str]:
        """The WARC files that it was made of, as the user named them."""
        return list(self.meta.get("archives", {}).values())

    @property
    def archive_losses(self) -> list[str]:
        """A sentence for each of those that was cut short or damaged."""
        return list(self.meta.get("archive_losses", ()))

    @cached_property
    def _start_keys(self) -> dict[str, str]:
        return {url: f"!{rank:09}" for rank, url in enumerate(self.plan.starts)}

    def url_order(self, url: str) -> str:
        """The order of all output: start URLs as given, then page 2 before page 10."""
        return self._start_keys.get(url) or natural_key(url)

    def _page_order(self, url: str) -> str:
        return self.url_order(self._start_of.get(url, url))

    def rows(self, query: str, parameters: Sequence[object] = ()) -> Iterator[Any]:
        with explained(self.path):
            cursor = self.database.execute(query, parameters)
            while batch := cursor.fetchmany(256):
                yield from batch

    def row(self, query: str, parameters: Sequence[object] = ()) -> Any:
        with explained(self.path):
            return self.database.execute(query, parameters).fetchone()

    @property
    def format_version(self) -> int:
        """Questions read an older format as it is."""
        return int(self.row("PRAGMA user_version")[0])

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Queries in the block see one state of the file, even while a crawl writes it."""
        self.database.execute("SAVEPOINT snapshot")
        try:
            yield
        finally:
            with suppress(sqlite3.ProgrammingError):  # a generator may outlive the connection
                self.database.execute("RELEASE snapshot")

    def pages(self, globs: Sequence[str] | str = (), *, nearest_first: bool = False) -> Pages:
        """The pages in the order of output. One that a start URL redirects to takes its place."""
        wanted = Globs(globs)
        self._start_of = {final: start for start, final in reversed(self.landings().items())}
        query = _PAGES.format("depth IS NULL, depth," if nearest_first else "")
        rows = self.rows(query)
        return Pages(self, (id for id, url in rows if wanted.admit(url)))

    def page(self, id: int) -> PageRef:
        if (row := self.row("SELECT id, url, depth FROM url WHERE id = ?", (id,))) is None:
            raise self._replaced()
        return PageRef(*row)

    def landings(self) -> dict[str, str]:
        """Each start URL, and where its redirects end."""
        query = """
            SELECT url.url, last.url FROM landing
            JOIN url USING (id) JOIN url AS last ON last.id = landing.final WHERE url.depth = 0
        """
        redirected = dict(self.rows(query))
        return {start: redirected.get(start, start) for start in self.plan.starts}

    def home(self) -> str:
        """Where the first start URL lands."""
        return self.landings()[self.plan.starts[0]]

    def urls(self) -> Iterator[str]:
        return (url for (url,) in self.rows("SELECT url FROM url"))

    def id_of(self, url: str) -> int | None:
        row = self.row("SELECT id FROM url WHERE url = ?", (url,))
        return int(row[0]) if row else None

    def is_page(self, url: str) -> bool:
        return bool(
            self.row("SELECT 1 FROM url JOIN answer USING (id) WHERE url = ? AND is_page", (url,))
        )

    def packed_body(self, id: int) -> bytes | None:
        """Of a page."""
        packed: bytes | None = self.row(_PACKED_PAGE, (id,))[0]
        return packed

    def url_of(self, id: int) -> str:
        return str(self.row("SELECT url FROM url WHERE id = ?", (id,))[0])

    def depth_of(self, id: int) -> int | None:
        depth: int | None = self.row("SELECT depth FROM url WHERE id = ?", (id,))[0]
        return depth

    def response(self, id: int) -> Response | None:
        return self.bodies.response(id)

    def load(self, page: PageRef) -> StoredPage:
        response = self.response(page.id)
        if response is None or response.body is None:
            raise self._replaced()
        return StoredPage.of(page.url, response.body, response.headers)

    def _replaced(self) -> CrawlFileError:
        return CrawlFileError(f"{self.path} was crawled afresh while it was being read.")


def as_json(values: Iterable[int | str]) -> str:
    """Any number of values as one parameter, for `json_each`."""
    return json.dumps(list(values))


def stored_options(meta: dict[str, Any]) -> dict[str, Any]:
    """The file's settings. A later release may have added some that this one does not know."""
    known = {name: value for name, value in meta["settings"].items() if name in OPTIONS}
    # A file may hold `true` where a number belongs, which `Settings` would refuse.
    return {
        name: int(value) if isinstance(value, bool) and OPTIONS[name].metavar else value
        for name, value in known.items()
    }
