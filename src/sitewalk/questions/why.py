"""Why one URL is as it is, and how the crawl came to it."""

from collections import defaultdict

from sitewalk.errors import InputError
from sitewalk.records import Explanation
from sitewalk.store.queries import links, one_url
from sitewalk.store.reader import Reader
from sitewalk.urls.resolving import try_resolve
from sitewalk.urls.typed import typed_url


def why(reader: Reader, typed: str) -> Explanation:
    url = find_url(reader, typed)
    fate = one_url.fate_of(reader, url)
    detail = fate.detail or (f"it answered {fate.status}" if fate.status else None)
    path, referrers = _click_path(reader, fate.id), one_url.referrers(reader, fate.id)
    return Explanation(url, fate.state, fate.reason, detail, path, referrers)


def find_url(reader: Reader, typed: str) -> str:
    """The crawl's URL that the user means. A bare path is looked for on the start sites."""
    if typed.startswith("file:") and reader.id_of(typed) is not None:  # a saved page
        return typed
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
    for source, target in links.redirects(reader):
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
    above = None if depth is None else depth - 1
    chains, seen, found = [[id]], {id}, []
    for chain in chains:
        if chain[-1] in starts:
            return chain, None
        if referrer := one_url.nearest_referrer(reader, chain[-1], above):
            found.append((chain, referrer))
        sources = [each for each in redirected_from[chain[-1]] if each not in seen]
        seen.update(sources)
        chains += [[*chain, source] for source in sources]
    return min(found, key=lambda step: reader.depth_of(step[1]) or 0, default=None)
