"""What a crawl takes from each page: its links, and what its head says of it."""

import re
from collections import Counter
from collections.abc import Callable

from sitewalk.model.headers import Headers
from sitewalk.model.outcomes import Link, Page
from sitewalk.parse.document import Document, Element, base_url, one_line, parse_html
from sitewalk.parse.references import ANCHORS, has_rel, label, other_references
from sitewalk.parse.resolver import Resolver

_Resolve = Callable[[str], str | None]
_FOR_ANOTHER_ROBOT = re.compile(r"(?!sitewalk|max-|unavailable_after)[\w-]+\s*:", re.IGNORECASE)


def read_page(
    url: str, body: bytes, headers: Headers, resolver: Resolver
) -> tuple[Page, list[Link]]:
    document = parse_html(body, headers.charset)
    resolve = resolver.at(base_url(document, url), document.encoding or "utf-8")
    title = description = canonical = None
    directives = [v for v in headers.get_all("x-robots-tag") if not _FOR_ANOTHER_ROBOT.match(v)]
    for element in document.iter_elements(("title", "meta", "link")):
        if element.tag == "meta":
            name = (element.attr("name") or "").lower()
            if name == "description" and description is None:
                description = one_line(element.attr("content") or "")
            elif name in ("robots", "sitewalk"):
                directives.append(element.attr("content") or "")
        elif element.tag == "link":
            if canonical is None and has_rel(element, "canonical") and element.attr("href"):
                canonical = resolve(element.attr("href") or "")
        elif title is None and element.namespace.value == "html":
            title = one_line(element.text)
    words = set(re.findall(r"[\w-]+(?::\s*none)?", ",".join(directives).lower()))
    links = _anchor_links(document, resolve, not words.isdisjoint({"nofollow", "none"}))
    script_shell = len(links) < 2 and _is_script_shell(document)
    links += _other_links(document, resolve)
    noindex = not words.isdisjoint({"noindex", "none"})
    return Page(title, description, canonical, noindex, script_shell), links


def _anchor_links(document: Document, resolve: _Resolve, all_nofollow: bool) -> list[Link]:
    anchors = document.select(ANCHORS)
    hrefs = [anchor.attr("href") or "" for anchor in anchors]
    resolved = {href: resolve(href) for href in dict.fromkeys(hrefs)}
    targets = [*map(resolved.__getitem__, hrefs)]
    first = dict(zip(reversed(targets), reversed(anchors), strict=True))
    nofollow = Counter(
        resolved[anchor.attr("href") or ""]
        for anchor in document.select("a[rel][href], area[rel][href]")
        if has_rel(anchor, "nofollow")
    )
    return [
        (url, "link", count, label(first[url]), all_nofollow or nofollow.get(url) == count)
        for url, count in Counter(targets).items()
        if url is not None
    ]


def _other_links(document: Document, resolve: _Resolve) -> list[Link]:
    found: dict[tuple[str, str], list[Element]] = {}
    for element, kind, href in other_references(document):
        if url := resolve(href):
            found.setdefault((url, kind), []).append(element)
    return [
        (url, kind, len(elements), label(elements[0]) if kind == "image" else None, False)
        for (url, kind), elements in found.items()
    ]


def _is_script_shell(document: Document) -> bool:
    """Whether the page has scripts and next to nothing else."""
    body = document.select_one("body")
    if body is None or document.select_one("script") is None:
        return False
    unseen = sum(len(one_line(each.text)) for each in body.select("script, style, noscript"))
    return len(one_line(body.text)) - unseen < 40
