"""The links and redirects between URLs."""

import json
from collections.abc import Iterable, Iterator

from sitewalk.records import LinkCount
from sitewalk.store.reader import Reader, as_json
from sitewalk.web.links import LEADS_TO_PAGE

_COUNTS = """
SELECT target, sum(count) AS total, count(*) AS sources
FROM link WHERE kind = 'link' GROUP BY target
"""
_MOST_LINKED = f"""
SELECT url, total, sources FROM ({_COUNTS}) JOIN url ON url.id = target
ORDER BY total DESC, url_order(url)
"""
_TARGETS = """
SELECT source, count(*), group_concat(target * 2 + nofollow) FROM link
WHERE kind = 'link' AND source BETWEEN ? AND ? GROUP BY source
"""
_STEPS = f"""
SELECT target, kind, count FROM link
WHERE source = ?1 AND kind IN {tuple(sorted(LEADS_TO_PAGE))}
UNION ALL SELECT redirect, 'redirect', 1 FROM answer WHERE id = ?1 AND redirect IS NOT NULL
"""
_BETWEEN = """
SELECT DISTINCT source, coalesce(final, target) AS end
FROM link LEFT JOIN landing ON landing.id = target
WHERE kind IN (SELECT value FROM json_each(?)) AND source IN (SELECT value FROM json_each(?))
    AND end IN (SELECT value FROM json_each(?))
LIMIT ?
"""
_TEXTS = """
SELECT coalesce(final, target) AS page, json_group_array(DISTINCT text)
FROM link LEFT JOIN landing ON landing.id = target
WHERE kind = 'link' AND text != '' AND source != target
    AND page IN (SELECT id FROM answer WHERE is_page)
GROUP BY page
"""
_LINKING_TO = """
SELECT id FROM answer JOIN url USING (id) WHERE is_page AND id IN (
    SELECT source FROM link
    WHERE target IN (SELECT id FROM url WHERE url IN (SELECT value FROM json_each(?)))
) ORDER BY depth IS NULL, depth, url_order(url)
"""
_REDIRECTS = """
SELECT id, redirect FROM answer JOIN url USING (id) WHERE redirect
ORDER BY redirect, url_order(url)
"""


def most_linked(reader: Reader) -> Iterator[LinkCount]:
    return (LinkCount(*row) for row in reader.rows(_MOST_LINKED))


def counts_by_target(reader: Reader) -> Iterator[tuple[int, int, int]]:
    """Each linked URL's id, how often it is linked, and from how many pages."""
    return reader.rows(_COUNTS)


def targets_by_source(reader: Reader, first: int, last: int) -> list[tuple[int, int, str]]:
    """For each page with an id in that range: the id, its number of targets, and those targets.

    They are one text with commas, which NumPy reads far faster than Python reads rows. Each is
    twice the target's id, plus 1 for nofollow.
    """
    return list(reader.rows(_TARGETS, (first, last)))


def texts_by_target(reader: Reader) -> Iterator[tuple[int, list[str]]]:
    """Each page's id, and the different texts of the links that lead to it from other pages."""
    return ((id, json.loads(texts)) for id, texts in reader.rows(_TEXTS))


def steps_from(reader: Reader, id: int) -> Iterator[tuple[int, str, int]]:
    """Target, kind and count of each link, frame, refresh or redirect."""
    return reader.rows(_STEPS, (id,))


def links_between(
    reader: Reader,
    sources: Iterable[int],
    ends: Iterable[int],
    limit: int,
    kinds: Iterable[str] = ("link",),
) -> Iterator[tuple[int, int]]:
    """A link counts for the URL where its redirects end."""
    return reader.rows(_BETWEEN, (as_json(kinds), as_json(sources), as_json(ends), limit))


def pages_linking_to(reader: Reader, urls: Iterable[str]) -> Iterator[int]:
    """Their ids. Embeds count too."""
    return (id for (id,) in reader.rows(_LINKING_TO, (as_json(urls),)))


def has_nofollow(reader: Reader) -> bool:
    return reader.row("SELECT 1 FROM link WHERE nofollow") is not None


def redirects(reader: Reader) -> Iterator[tuple[int, int]]:
    """Source and target, by the target's id and then in the order of output."""
    return reader.rows(_REDIRECTS)


def landing_ids(reader: Reader) -> Iterator[tuple[int, int]]:
    """Each redirect, and where its chain ends."""
    return reader.rows("SELECT id, final FROM landing")
