"""URLs of one kind or another. Each listing streams."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sitewalk.records import PageRow
from sitewalk.schedule.entries import Role
from sitewalk.store.migrations import pages_query
from sitewalk.store.reader import PageRef, Reader, as_json
from sitewalk.web.headers import Headers

_INDEXABLE = """
SELECT url FROM url JOIN answer USING (id)
WHERE is_page AND NOT noindex AND coalesce(canonical, url) = url ORDER BY url_order(url)
"""
_ARCHIVABLE = """
SELECT id, url, is_page, has_body, status >= 400, detail FROM url JOIN answer USING (id)
WHERE has_body OR status >= 300 OR status IN (204, 205) ORDER BY url_order(url)
"""
_ON_SITE = """
SELECT id, url, depth, status, title FROM url LEFT JOIN answer USING (id)
WHERE depth IS NOT NULL OR is_page
ORDER BY url_order(url)
"""
_KIND = """CASE
    WHEN is_page THEN 'page' WHEN status >= 400 THEN 'error' WHEN state = 'failed' THEN 'failed'
    WHEN reason = 'robots' THEN 'forbidden' WHEN redirect THEN 'redirect'
    WHEN status THEN 'file' ELSE 'skipped' END
"""
_NOT_PAGES = f"""
SELECT id, {_KIND} AS kind FROM url LEFT JOIN answer USING (id) WHERE is_page IS NOT 1
ORDER BY kind NOT IN ('error', 'failed'), kind = 'skipped', depth IS NULL, depth, url LIMIT ?
"""
_DESCRIBED = f"""
SELECT id, url, title, {_KIND}, coalesce(status, reason, state), depth
FROM url LEFT JOIN answer USING (id) WHERE id IN (SELECT value FROM json_each(?))
"""
_IN_SITEMAPS = """
SELECT target.url, source.url FROM url AS source
CROSS JOIN link ON link.source = source.id JOIN url AS target ON target.id = link.target
WHERE source.id IN (SELECT id FROM answer WHERE has_body AND NOT is_page)
    AND kind IN ('listed', 'sitemap')
"""
_STYLE_SHEETS = """
SELECT source.id, source.url, json_group_array(target.url) FROM url AS source
CROSS JOIN link ON link.source = source.id JOIN url AS target ON target.id = link.target
WHERE source.id IN (SELECT id FROM answer WHERE has_body AND NOT is_page)
    AND kind NOT IN ('listed', 'sitemap')
GROUP BY source.id ORDER BY url_order(source.url)
"""
_LANDINGS = """
SELECT url.id, url.url, last.url
FROM landing JOIN url USING (id) JOIN url AS last ON last.id = final
"""
_TROUBLED = """
SELECT url.url, url.detail, last.url, last.state, last.reason, last.detail, answer.status,
    ending.status, answer.redirect IS NOT NULL AND final IS NULL, answer.redirect != final
FROM url LEFT JOIN answer USING (id) LEFT JOIN landing USING (id)
JOIN url AS last ON last.id = coalesce(final, url.id)
LEFT JOIN answer AS ending ON ending.id = last.id
WHERE answer.status >= 300 OR url.state = 'failed' OR url.reason IN ('trap', 'redirect-loop')
"""
_ALIKE = """
SELECT json_group_array(id) FROM answer WHERE is_page GROUP BY bytes, title HAVING count(*) > 1
"""
_FEW_LINKS = """
SELECT url.id, url, status, is_page, bytes, title, headers
FROM answer JOIN url USING (id) JOIN response ON response.id = answer.response
WHERE (SELECT 1 FROM link WHERE source = answer.id AND kind = 'link' LIMIT 1 OFFSET ?) IS NULL
"""


class AnswerHead(NamedTuple):
    """What is known of an answer without reading its body."""

    id: int
    url: str
    status: int
    is_page: bool
    size: int
    title: str | None
    headers: Headers


class Archivable(NamedTuple):
    id: int
    url: str
    is_page: bool
    has_body: bool
    is_error: bool
    detail: str | None


class Troubled(NamedTuple):
    """A URL that redirects or gave no good answer, and what stands at the end of its redirects."""

    url: str
    detail: str | None
    final_url: str
    final_state: str
    final_reason: str | None
    final_detail: str
    status: int | None
    final_status: int | None
    loops: bool
    is_chain: bool


def page_rows(reader: Reader) -> Iterator[PageRow]:
    query = f"SELECT * FROM ({pages_query(reader.format_version)}) ORDER BY url_order(url)"
    return (PageRow(*row) for row in reader.rows(query))


def indexable_pages(reader: Reader) -> Iterator[str]:
    return (url for (url,) in reader.rows(_INDEXABLE))


def archivable(reader: Reader) -> Iterator[Archivable]:
    """Each answer, except a success whose body was not kept: that would pass for an empty one."""
    return map(Archivable._make, reader.rows(_ARCHIVABLE))


def on_site(reader: Reader) -> Iterator[tuple[int, str, int | None, int | None, str | None]]:
    """Id, URL, depth, status and title of each page, and of all else that clicks lead to."""
    return reader.rows(_ON_SITE)


def not_pages(reader: Reader, limit: int) -> Iterator[int]:
    """Their ids. Errors come first, and skipped URLs last."""
    return (id for id, _ in reader.rows(_NOT_PAGES, (limit,)))


def described(
    reader: Reader, ids: Iterable[int]
) -> Iterator[tuple[int, str, str | None, str, int | str, int | None]]:
    """Id, URL, title, kind, status or reason, and depth."""
    return reader.rows(_DESCRIBED, (as_json(ids),))


def titles(reader: Reader, ids: Iterable[int]) -> dict[int, str | None]:
    query = "SELECT id, title FROM answer WHERE id IN (SELECT value FROM json_each(?))"
    return dict(reader.rows(query, (as_json(ids),)))


def in_sitemaps(reader: Reader) -> Iterator[tuple[str, str]]:
    """Each listed URL, and the sitemap that lists it."""
    return reader.rows(_IN_SITEMAPS)


def style_sheets(reader: Reader) -> Iterator[tuple[int, str, list[str]]]:
    """Id, URL and targets of each sheet that was read, and points to anything."""
    return ((id, url, json.loads(targets)) for id, url, targets in reader.rows(_STYLE_SHEETS))


def pages_in_sitemaps(reader: Reader) -> Iterator[tuple[str, str]]:
    """As `in_sitemaps`, without the sitemaps that an index lists."""
    return reader.rows(f"{_IN_SITEMAPS} AND kind = 'listed'")


def met_as_pages(reader: Reader) -> Iterator[str]:
    """The URLs that a start, a link or a sitemap has led to, whether or not they were fetched."""
    unfollowed = Role.UNFOLLOWED | Role.ACTING_LINK
    query = f"SELECT url FROM url WHERE level IS NOT NULL OR roles & {unfollowed:d}"
    return (url for (url,) in reader.rows(query))


def canonicals(reader: Reader) -> Iterator[tuple[str, str]]:
    """Each page that names another URL as canonical, and that URL."""
    return reader.rows(
        "SELECT url, canonical FROM url JOIN answer USING (id) WHERE canonical != url"
    )


def landings(reader: Reader) -> Iterator[tuple[int, str, str]]:
    """Id and URL of each redirect, and where its chain ends."""
    return reader.rows(_LANDINGS)


def troubled(reader: Reader) -> Iterator[Troubled]:
    return map(Troubled._make, reader.rows(_TROUBLED))


def answers_with_few_links(reader: Reader, most: int) -> Iterator[AnswerHead]:
    """All that is no page, and the pages that link to at most so many URLs."""
    for id, url, status, is_page, size, title, headers in reader.rows(_FEW_LINKS, (most,)):
        yield AnswerHead(id, url, status, is_page, size or 0, title, Headers(headers))


def pages_of_one_size_and_title(reader: Reader) -> Iterator[list[PageRef]]:
    query = "SELECT id, url, depth FROM url WHERE id IN (SELECT value FROM json_each(?))"
    for (ids,) in reader.rows(_ALIKE):
        yield [PageRef(*row) for row in reader.rows(query, (ids,))]


def page_urls(reader: Reader) -> Iterator[tuple[int, str]]:
    """Id and URL of each page, in no particular order."""
    return reader.rows("SELECT id, url FROM url JOIN answer USING (id) WHERE is_page")


def pages_without_depth(reader: Reader) -> Iterator[str]:
    """Those that no clicks lead to."""
    query = "SELECT url FROM url JOIN answer USING (id) WHERE is_page AND depth IS NULL"
    return (url for (url,) in reader.rows(query))


def live_urls(reader: Reader) -> Iterator[str]:
    """Those that answered 200 and name no other page as canonical, nearest first."""
    query = """
        SELECT url FROM url JOIN answer USING (id)
        WHERE status = 200 AND NOT EXISTS (
            SELECT 1 FROM url AS other JOIN answer AS its USING (id)
            WHERE other.url = answer.canonical AND other.id != url.id AND its.is_page
        )
        ORDER BY depth IS NULL, depth, length(url), url
    """
    yield from (url for (url,) in reader.rows(query))


def noindex_urls(reader: Reader) -> Iterator[str]:
    return (
        url for (url,) in reader.rows("SELECT url FROM url JOIN answer USING (id) WHERE noindex")
    )


def noindex_ids(reader: Reader) -> Iterator[int]:
    return (id for (id,) in reader.rows("SELECT id FROM answer WHERE noindex"))
