"""What a crawl takes from each page: its links, and what its head says of it."""

import re
from collections import Counter

from sitewalk.parse.alternates import alternates
from sitewalk.parse.assets import further_assets
from sitewalk.parse.document import (
    CANONICAL_LINK,
    Document,
    Element,
    description_of,
    parse_page,
    title_of,
)
from sitewalk.parse.emptiness import MOST_LINKS_OF_SHELL, is_script_shell
from sitewalk.parse.followed_links import LinkChooser, forwarding_target
from sitewalk.parse.forms import session_forms
from sitewalk.parse.header_links import canonical_target
from sitewalk.parse.other_files import other_files, spare_files
from sitewalk.parse.references import References, label
from sitewalk.parse.referrers import referrer_policies
from sitewalk.parse.resolver import Resolver
from sitewalk.parse.scripted_links import scripted_links
from sitewalk.parse.sketch import sketch_of
from sitewalk.web.headers import Headers
from sitewalk.web.links import LEADS_TO_PAGE, Links
from sitewalk.web.results import PageFacts, StoredPage

_FOR_ANOTHER_ROBOT = re.compile(r"(?!sitewalk|max-|unavailable_after)[\w-]+\s*:", re.IGNORECASE)
_DIRECTIVE = re.compile(r"[\w-]+(?::\s*none)?")  # `max-image-preview: none` is not `none`


def read_page(
    url: str,
    body: bytes,
    headers: Headers,
    resolver: Resolver,
    *,
    forms: bool = False,
    assets: bool = False,
    files: bool = False,
    follow: LinkChooser | None = None,
) -> tuple[PageFacts, list[Links]]:
    """`assets` and `files` add the links that only those options need."""
    stored = StoredPage.of(url, body, headers)
    document = parse_page(stored)
    references = References(document, url, resolver, stored.refresh)
    directives = _directives(document, headers)
    all_nofollow = "nofollow" in directives or "none" in directives
    links = _anchor_links(references, all_nofollow)
    embeds = references.embedded()
    further = further_assets(references) if assets else []
    if files:
        further += other_files(document) + spare_files(document)
    embeds += [(each.element, each.kind, each.href) for each in further]
    page = PageFacts(
        title_of(document),
        description_of(document),
        _canonical(references, headers),
        noindex="noindex" in directives or "none" in directives,
        script_shell=sum(len(each.urls) for each in links) <= MOST_LINKS_OF_SHELL
        and is_script_shell(document),
        scripted_links=scripted_links(references),
        forms=session_forms(references) if forms else (),
        referrer_policies=referrer_policies(references, headers, embeds),
    )
    links += _other_links(references, embeds)
    if assets:
        links += _version_links(references, headers, page.canonical)
    if follow:
        chosen = [url for each in follow.choose(references) for url in each]
        linked = {url for each in links if each.kind in LEADS_TO_PAGE for url in each.urls}
        # What a `link` element names, as with `rel=next`, is no link until it is chosen.
        unlinked = (url for url in chosen if url not in linked)
        links.append(Links.to("followed", unlinked, nofollow=all_nofollow))
        passed_over = linked - {*chosen, forwarding_target(stored, references)}
        page = page._replace(passed_over=frozenset(passed_over))
    sketch = sketch_of(url, body, document, links)
    return page._replace(sketch=sketch) if sketch else page, links


def _canonical(references: References, headers: Headers) -> str | None:
    """The page's own word goes before its server's."""
    element = references.document.select_one(CANONICAL_LINK)
    href = element.attr("href") if element else canonical_target(headers, references.url)
    return references.targets.page_at(href) if href else None


def has_noindex_header(headers: Headers) -> bool:
    return not {"noindex", "none"}.isdisjoint(_directives(None, headers))


def _directives(document: Document | None, headers: Headers) -> list[str]:
    """The words that a page and its headers address to all robots, or to us."""
    texts = [v for v in headers.get_all("x-robots-tag") if not _FOR_ANOTHER_ROBOT.match(v)]
    metas = document.select("meta:is([name=robots i], [name=sitewalk i])") if document else []
    texts += [meta.attr("content") or "" for meta in metas]
    return _DIRECTIVE.findall(",".join(texts).lower())


def _anchor_links(references: References, all_nofollow: bool) -> list[Links]:
    """A target is nofollow only if each of the page's links to it is."""
    targets = references.targets.of_all(references.hrefs)
    first = dict(zip(reversed(targets), reversed(references.anchors), strict=True))
    counts, unfollowed = Counter(filter(None, targets)), {}
    if hrefs := references.nofollow_hrefs():
        for url, count in Counter(filter(None, references.targets.of_all(hrefs))).items():
            if counts[url] == count:
                unfollowed[url] = counts.pop(url)
    return [
        Links("link", [*urls], [*urls.values()], [label(first[url]) for url in urls], nofollow)
        for urls, nofollow in ((counts, all_nofollow), (unfollowed, True))
        if urls
    ]


def _other_links(references: References, embeds: list[tuple[Element, str, str]]) -> list[Links]:
    counts: dict[str, dict[str, int]] = {}
    alts: dict[str, str] = {}
    for element, kind, href in embeds:
        if url := references.target_of(kind, href):
            urls = counts.setdefault(kind, {})
            urls[url] = urls.get(url, 0) + 1
            if kind == "image" and url not in alts:
                alts[url] = label(element)
    return [
        Links(
            kind,
            [*urls],
            [*urls.values()],
            [*alts.values()] if kind == "image" else [""] * len(urls),
        )
        for kind, urls in counts.items()
    ]


def _version_links(references: References, headers: Headers, canonical: str | None) -> list[Links]:
    """Nearly every page names itself, which needs no row."""
    translations = [each.url for each in alternates(references, headers)]
    return [
        Links.to(kind, others)
        for kind, urls in (("canonical", [canonical]), ("hreflang", translations))
        if (others := [url for url in urls if url and url != references.url])
    ]
