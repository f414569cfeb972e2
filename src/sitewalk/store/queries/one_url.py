"""What the file says of one URL."""

from collections.abc import Iterable
from typing import NamedTuple

from sitewalk.store.reader import Reader, as_json
from sitewalk.web.redirects import MOST_REDIRECTS
from sitewalk.web.results import Answer

_FATE = """
SELECT id, state, reason, detail, status, content_type, is_page
FROM url LEFT JOIN answer USING (id) WHERE url = ?
"""
# The view `landing` would follow every redirect of the crawl for each call.
_LANDING = f"""
WITH RECURSIVE hop (final, hops) AS (
    SELECT redirect, 1 FROM url JOIN answer USING (id) WHERE url = ?
    UNION ALL
    SELECT redirect, hops + 1 FROM hop JOIN answer ON id = final WHERE hops <= {MOST_REDIRECTS}
)
SELECT url FROM hop JOIN url ON id = final LEFT JOIN answer USING (id) WHERE redirect IS NULL
"""
_HEAD = """
SELECT title, description, noindex, strftime('%Y-%m-%dT%H:%M:%SZ', fetched_at, 'unixepoch')
FROM answer JOIN response ON response.id = answer.response WHERE answer.id = ?
"""
_REFERRERS = """
SELECT url FROM url WHERE id IN (
    SELECT source FROM link WHERE target = ?1 UNION SELECT id FROM answer WHERE redirect = ?1
) ORDER BY url_order(url)
"""
_TARGETS = """
SELECT url FROM link JOIN url ON id = target
WHERE source = (SELECT id FROM url WHERE url = ?) AND kind IN (SELECT value FROM json_each(?))
"""
_LEADS_TO = """
SELECT url FROM url WHERE id IN (
    SELECT target FROM link WHERE source IN (SELECT value FROM json_each(?1))
    UNION SELECT redirect FROM answer WHERE id IN (SELECT value FROM json_each(?1))
)
"""


class Fate(NamedTuple):
    id: int = 0
    state: str = "queued"
    reason: str | None = None
    detail: str | None = None
    status: int | None = None
    content_type: str | None = None
    is_page: bool | None = None


class Head(NamedTuple):
    """What a page says of itself, and when it was fetched, as the `pages` view spells it."""

    title: str | None
    description: str | None
    noindex: bool
    fetched_at: str


def fate_of(reader: Reader, url: str) -> Fate:
    """A URL that the crawl never met counts as queued."""
    return Fate(*reader.row(_FATE, (url,)) or ())


def landing_of(reader: Reader, url: str) -> str:
    """Where its redirects end. Without any, or in a loop, that is the URL itself."""
    row = reader.row(_LANDING, (url,))
    return str(row[0]) if row else url


def title_of(reader: Reader, id: int) -> str | None:
    title: str | None = reader.row("SELECT title FROM answer WHERE id = ?", (id,))[0]
    return title


def head_of(reader: Reader, id: int) -> Head:
    return Head(*reader.row(_HEAD, (id,)))


def successful_answer(reader: Reader, url: str) -> Answer | None:
    """Its answer, if that had status 200. The body is still packed, or in pieces."""
    response = reader.response(reader.id_of(url) or 0)
    return response.as_answer() if response and response.status == 200 else None


def referrers(reader: Reader, id: int) -> list[str]:
    """The URLs that link or redirect to it."""
    return [url for (url,) in reader.rows(_REFERRERS, (id,))]


def targets_of(reader: Reader, page: str, kinds: Iterable[str]) -> list[str]:
    return [url for (url,) in reader.rows(_TARGETS, (page, as_json(kinds)))]


def leads_to(reader: Reader, *ids: int) -> list[str]:
    """The URLs that any of these links or redirects to."""
    return [url for (url,) in reader.rows(_LEADS_TO, (as_json(ids),))]
