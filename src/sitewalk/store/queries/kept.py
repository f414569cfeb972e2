"""What a crawl holds that can be copied to a disk, and what it lacks."""

from collections.abc import Iterator
from typing import NamedTuple

from sitewalk.store.reader import Reader
from sitewalk.web.headers import Headers

_BODIES = """
SELECT id, url, content_type, coalesce(bytes, 0), is_page FROM url JOIN answer USING (id)
WHERE has_body AND status IN (200, 203)
"""
_REDIRECTS = """
SELECT url.url, next.url, headers FROM answer
JOIN url ON url.id = answer.id JOIN url AS next ON next.id = answer.redirect
JOIN response ON response.id = answer.response
"""
_USES = """
SELECT target, kind FROM link WHERE kind IN ('script', 'style')
UNION
SELECT final, kind FROM link JOIN landing ON landing.id = target WHERE kind IN ('script', 'style')
"""
_LACKING = """
SELECT coalesce(reason, state), count(*) FROM url WHERE state != 'fetched'
GROUP BY 1 ORDER BY 2 DESC, 1
"""


class Body(NamedTuple):
    id: int
    url: str
    content_type: str | None
    size: int
    is_page: bool


def bodies(reader: Reader) -> Iterator[Body]:
    return map(Body._make, reader.rows(_BODIES))


def redirects(reader: Reader) -> Iterator[tuple[str, str, Headers]]:
    """A URL, where it leads next, and the headers that say so."""
    return ((url, to, Headers(headers)) for url, to, headers in reader.rows(_REDIRECTS))


def uses(reader: Reader) -> dict[int, str]:
    """`script` or `style`, by the id of each URL that is loaded as one."""
    return dict(reader.rows(_USES))


def robots_files(reader: Reader) -> dict[str, bytes]:
    return dict(reader.rows("SELECT url, body FROM robots WHERE status = 200"))


def lacking(reader: Reader) -> dict[str, int]:
    """How many URLs have no answer, by reason, most first."""
    return dict(reader.rows(_LACKING))
