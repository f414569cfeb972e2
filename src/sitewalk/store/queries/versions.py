"""The URLs of a crawl, as far as comparing it with another needs them."""

from collections.abc import Iterator
from typing import NamedTuple

from sitewalk.store.queries import listings
from sitewalk.store.reader import Reader

_VERSIONS = """
SELECT url.id, url.url, url.depth, is_page,
    coalesce(status, iif(url.state = 'failed', url.reason, NULL)), title, next.url
FROM url LEFT JOIN answer USING (id) LEFT JOIN url AS next ON next.id = redirect
"""


class Version(NamedTuple):
    """A URL as one crawl found it."""

    id: int
    url: str
    depth: int | None
    is_page: bool
    status: int | str | None  # the reason if it failed, and None if it was never requested
    title: str | None
    redirect: str | None
    final: str | None


class Versions:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._finals = {id: final for id, _, final in listings.landings(reader)}

    def __iter__(self) -> Iterator[Version]:
        for row in self._reader.rows(_VERSIONS):
            yield Version._make((*row, self._finals.get(row[0])))

    def get(self, url: str) -> Version | None:
        row = self._reader.row(f"{_VERSIONS} WHERE url.url = ?", (url,))
        return Version._make((*row, self._finals.get(row[0]))) if row else None
