"""Why one URL is as it is, and how the crawl came to it."""

from collections import defaultdict

from sitewalk.errors import InputError
from sitewalk.records import Explanation
from sitewalk.store.reader import Reader
from sitewalk.urls.resolving import try_resolve
from sitewalk.urls.typed import typed_url

_FATE = """
SELECT id, state, reason, coalesce(detail, 'it answered ' || status)
FROM url LEFT JOIN answer USING (id) WHERE url = ?
"""
_REFERRERS = """
SELECT url FROM url WHERE id IN (
    SELECT source FROM link WHERE target = ?1 UNION SELECT id FROM answer WHERE redirect = ?1
) ORDER BY url_order(url)
"""
# CROSS JOIN keeps the order: one lookup for each page of a depth, not a scan of all links.
_LINKED_FROM = """
SELECT url.id FROM url CROSS JOIN link ON source = url.id AND target = ?1
WHERE depth BETWEEN ?2 AND ?3 ORDER BY depth, url_order(url) LIMIT 1
"""


def why(reader: Reader, typed: str) -> Explanation:
    url = find_url(reader, typed)
    id, state, reason, detail = reader.row(_FATE, (url,))
    referrers = [referrer for (referrer,) in reader.rows(_REFERRERS, (id,))]
    return Explanation(url, state, reason, detail, _click_path(reader, id), referrers)


def find_url(reader: Reader, typed: str) -> str:
    """The crawl's URL that the user means. A bare path is looked for on the start sites."""
    if typed.startswith("/"):
        spellings = [try_resolve(typed, home) for home in reader.landings().values()]
    else:
        spellings = [typed_url(typed), try_resolve(f"http://{typed}")]
    for url in spellings:
        if url and reader.id_of(url) is not None:
            return url
    raise InputError(
        f"The crawl never met {spellings[0]}: no page that it fetched links there. "
        "`sitewalk pages` lists the URLs that it did meet."
    )


def _click_path(reader: Reader, id: int) -> list[str]:
    """A shortest way from a start URL, with its redirects; empty if no clicks lead there."""
    redirected_from: dict[int, list[int]] = defaultdict(list)
    query = (
        "SELECT id, redirect FROM answer JOIN url USING (id) WHERE redirect ORDER BY url_order(url)"
    )
    for source, target in reader.rows(query):
        redirected_from[target].append(source)
    starts = {reader.id_of(url) for url in reader.plan.starts}
    path: list[int] = []
    while step := _last_step(reader, id, redirected_from, starts):
        chain, linked_from = step
        path += chain
        if linked_from is None:
            return [reader.url_of(each) for each in reversed(path)]
        id = linked_from
    return []


def _last_step(
    reader: Reader, id: int, redirected_from: dict[int, list[int]], starts: set[int | None]
) -> tuple[list[int], int | None] | None:
    """The redirects that end at `id`, backwards, and the nearest page that links to their start."""
    depth = reader.depth_of(id)
    low, high = (0, 2**62) if depth is None else (depth - 1, depth - 1)
    chains, seen, found = [[id]], {id}, []
    for chain in chains:
        if chain[-1] in starts:
            return chain, None
        if row := reader.row(_LINKED_FROM, (chain[-1], low, high)):
            found.append((chain, row[0]))
        sources = [each for each in redirected_from[chain[-1]] if each not in seen]
        seen.update(sources)
        chains += [[*chain, source] for source in sources]
    return min(found, key=lambda step: reader.depth_of(step[1]) or 0, default=None)
