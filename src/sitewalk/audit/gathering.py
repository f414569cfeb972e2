"""Gathers the problems of a crawl, each with every place where it stands."""

from collections.abc import Iterator
from functools import partial

from sitewalk.audit.anchor_index import AnchorIndex
from sitewalk.audit.copy_index import CopyIndex
from sitewalk.audit.coverage import was_cut
from sitewalk.audit.scan import Place, Scanner
from sitewalk.audit.targets import BROKEN, Fault, faults
from sitewalk.audit.walls import walled_urls
from sitewalk.content.selection import Selectors
from sitewalk.policy.cdn import belongs_to_cdn
from sitewalk.questions.each_page import each_page
from sitewalk.questions.templates import Templates
from sitewalk.records import Problem
from sitewalk.store.queries import listings
from sitewalk.store.reader import Pages, Reader
from sitewalk.web.links import EMBEDS

ERRORS = ("broken-link", "broken-asset", "missing-anchor", "redirect-loop", "invalid-url")
WARNINGS = ("blocked", "redirect-chain", "orphan", "duplicate", "trap")

_NO_URL = Fault("invalid-url", "a browser cannot read it as a URL")


def gather(reader: Reader, aliases: dict[str, str], selectors: Selectors) -> Iterator[Problem]:
    walled = set(walled_urls(reader))
    faulty, pages = faults(reader, walled), reader.pages(nearest_first=True)
    redirects = list(listings.landings(reader))
    landings = {url: final for _, url, final in redirects}
    scanner = Scanner(
        reader.plan,
        set(faulty),
        {url: final for id, url, final in redirects if _keeps_fragment(reader, id)},
        Templates(reader).by_site(),
        selectors,
    )
    anchors, copies = AnchorIndex(), CopyIndex()
    for number, (page, scan) in enumerate(each_page(reader, pages, scanner)):
        if page.url in walled or belongs_to_cdn(page.url):
            continue  # it is not the site's page, so its links, anchors and text say nothing
        for place in scan.places:
            yield _problem(faulty.get(place.url, _NO_URL), page.url, place)
        anchors.add(number, page.url, scan)
        if page.url not in aliases:
            copies.add(number, scan.fingerprint)
    yield from _missing_anchors(reader, pages, scanner, anchors, landings)
    listed = list(listings.in_sitemaps(reader))
    for url, sitemap in [*((start, None) for start in reader.plan.starts), *listed]:
        if url in faulty and (sitemap or faulty[url].problem != "redirect-chain"):
            yield _problem(faulty[url], sitemap, Place(url, "link", None, None))

    def page_at(url: str) -> str:
        final = landings.get(url, url)
        return aliases.get(final, final)

    if not was_cut(reader) and not any(_is_on_click_path(reader, url) for url in walled):
        yield from _orphans(pages, {page_at(url): sitemap for url, sitemap in listed})
    canonicals = {url: page_at(to) for url, to in listings.canonicals(reader)}
    for numbers in copies.groups():
        yield from _duplicates([page.url for page in pages.select(numbers)], canonicals)


def _missing_anchors(
    reader: Reader,
    pages: Pages,
    scanner: Scanner,
    anchors: AnchorIndex,
    landings: dict[str, str],
) -> Iterator[Problem]:
    """Only the pages that ask for one are read again, to find where they do."""
    fault = Fault("missing-anchor", "the page has no element with that id")
    missing, numbers = anchors.missing()
    askers = pages.select(numbers)
    for page, places in each_page(reader, askers, partial(scanner.places_of, missing)):
        for place in places:
            target = place.url.partition("#")[0]
            if reader.is_page(landings.get(target, target)):  # two URLs may share a key
                yield _problem(fault, page.url, place)


def _keeps_fragment(reader: Reader, id: int) -> bool:
    """A redirect that names a fragment of its own replaces the link's."""
    response = reader.response(id)
    return response is not None and "#" not in (response.headers.get("location") or "")


def _is_on_click_path(reader: Reader, url: str) -> bool:
    """If a wall hides such a page, it may hide the only link to another."""
    id = reader.id_of(url)
    return id is not None and reader.depth_of(id) is not None


def _orphans(pages: Pages, listed: dict[str, str]) -> Iterator[Problem]:
    fault = Fault("orphan", "a sitemap lists it, but no clicks lead to it")
    for page in pages:
        if page.depth is None and page.url in listed:
            yield _problem(fault, listed[page.url], Place(page.url, "link", None, None))


def _duplicates(urls: list[str], canonicals: dict[str, str]) -> Iterator[Problem]:
    """Pages that canonical links join count as one, and the nearest page is the original."""
    distinct: dict[str, str] = {}
    for url in urls:
        distinct.setdefault(canonicals.get(url, url), url)
    original, *copies = distinct.values()
    for url in copies:
        fault = Fault("duplicate", f"it has the same main text as {original}")
        yield _problem(fault, None, Place(url, "link", None, None))


def _problem(fault: Fault, page: str | None, place: Place) -> Problem:
    kind = fault.problem
    if kind == BROKEN:
        kind = "broken-asset" if place.kind in EMBEDS else "broken-link"
    severity = "error" if kind in ERRORS else "warning"
    return Problem(kind, severity, place.url, page, place.line, place.text, fault.detail)
