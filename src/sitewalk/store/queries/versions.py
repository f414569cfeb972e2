"""The URLs of a crawl, as far as comparing it with another needs them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sitewalk.schedule.entries import Role
from sitewalk.store.queries import listings, one_url
from sitewalk.store.reader import Reader
from sitewalk.store.saved import robots_files
from sitewalk.web.headers import Headers
from sitewalk.web.hosts import RobotsFile

_VERSIONS = """
SELECT url.id, url.url, url.depth, is_page,
    coalesce(status, CASE url.state WHEN 'failed' THEN url.reason END), title, next.url,
    description, canonical, noindex, url.reason, bytes
FROM url LEFT JOIN answer USING (id) LEFT JOIN url AS next ON next.id = redirect
"""
_PAGES_AND_REDIRECTS = """
SELECT url.url FROM url JOIN answer USING (id)
LEFT JOIN landing USING (id) LEFT JOIN url AS last ON last.id = final
WHERE (is_page OR redirect IS NOT NULL) AND last.reason IS NOT 'action' AND {} ORDER BY url.id
"""
_HEADERS = """
SELECT headers FROM answer JOIN response ON response.id = answer.response WHERE answer.id = ?
"""
_LINK_LABELS = "SELECT DISTINCT url, text FROM link JOIN url ON id = target WHERE kind = 'link'"
_REFRESH = "SELECT url FROM link JOIN url ON id = target WHERE source = ? AND kind = 'refresh'"


class Version(NamedTuple):
    """A URL as one crawl found it."""

    id: int
    url: str
    depth: int | None
    is_page: bool
    status: int | str | None  # the reason if it failed, and None if it was never requested
    title: str | None
    redirect: str | None
    description: str | None
    canonical: str | None
    noindex: bool
    reason: str | None
    size: int | None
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

    def next_to(self, ids: Iterable[int]) -> list[str]:
        return one_url.leads_to(self._reader, *ids)

    def headers(self, version: Version) -> Headers:
        return Headers(self._reader.row(_HEADERS, (version.id,))[0])

    def robots_files(self) -> list[RobotsFile]:
        return robots_files(self._reader.database)

    def refresh(self, version: Version) -> str | None:
        """Where the page sends a browser on to."""
        row = self._reader.row(_REFRESH, (version.id,))
        return str(row[0]) if row and row[0] != version.url else None


def pages_and_redirects(reader: Reader) -> Iterator[str]:
    """Less those that act, or lead to a URL that does."""
    has_roles = reader.format_version > 1
    harmless = f"NOT url.roles & {Role.ACTS.value}" if has_roles else "true"
    return (url for (url,) in reader.rows(_PAGES_AND_REDIRECTS.format(harmless)))


def link_labels(reader: Reader) -> Iterator[tuple[str, str]]:
    """Each target with each text that links to it."""
    return reader.rows(_LINK_LABELS)
