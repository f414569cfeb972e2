"""What a crawl takes from each page: its links, and what its head says of it."""

import re
from collections import Counter

from sitewalk.model.headers import Headers
from sitewalk.model.outcomes import Link, Page
from sitewalk.parse.document import Document, Element, one_line, parse_html
from sitewalk.parse.references import References, has_rel, label
from sitewalk.parse.resolver import Resolver

_FOR_ANOTHER_ROBOT = re.compile(r"(?!sitewalk|max-|unavailable_after)[\w-]+\s*:", re.IGNORECASE)
_DIRECTIVE = re.compile(r"[\w-]+(?::\s*none)?")  # `max-image-preview: none` is not `none`


def read_page(
    url: str, body: bytes, headers: Headers, resolver: Resolver
) -> tuple[Page, list[Link]]:
    document = parse_html(body, headers.charset)
    references = References(document, url, resolver)
    title = description = canonical = None
    directives = [v for v in headers.get_all("x-robots-tag") if not _FOR_ANOTHER_ROBOT.match(v)]
    for element in references.others:
        if (tag := element.tag) == "meta":
            name = (element.attr("name") or "").lower()
            if name == "description" and description is None:
                description = one_line(element.attr("content") or "")
            elif name in ("robots", "sitewalk"):
                directives.append(element.attr("content") or "")
        elif tag == "link":
            if canonical is None and has_rel(element, "canonical") and element.attr("href"):
                canonical = references.targets[element.attr("href") or ""]
        elif tag == "title" and title is None and element.namespace.value == "html":
            title = one_line(element.text)
    words = set(_DIRECTIVE.findall(",".join(directives).lower()))
    links = _anchor_links(references, not words.isdisjoint({"nofollow", "none"}))
    script_shell = len(links) < 2 and _is_script_shell(document)
    noindex = not words.isdisjoint({"noindex", "none"})
    return Page(title, description, canonical, noindex, script_shell), links + _other_links(
        references
    )


def _anchor_links(references: References, all_nofollow: bool) -> list[Link]:
    targets = references.targets.of_all(references.hrefs)
    first = dict(zip(reversed(targets), reversed(references.anchors), strict=True))
    nofollow = Counter(
        references.targets[a.attr("href") or ""] for a in references.nofollow_anchors()
    )
    return [
        (
            url,
            "link",
            count,
            label(first[url]),
            1 if all_nofollow or nofollow.get(url) == count else 0,
        )
        for url, count in Counter(targets).items()
        if url is not None
    ]


def _other_links(references: References) -> list[Link]:
    found: dict[tuple[str, str], list[Element]] = {}
    for element, kind, href in references.embedded():
        if url := references.targets[href]:
            found.setdefault((url, kind), []).append(element)
    return [
        (url, kind, len(elements), label(elements[0]) if kind == "image" else "", 0)
        for (url, kind), elements in found.items()
    ]


def _is_script_shell(document: Document) -> bool:
    """Whether the page has scripts and next to nothing else."""
    body = document.select_one("body")
    if body is None or document.select_one("script") is None:
        return False
    unseen = sum(len(one_line(each.text)) for each in body.select("script, style, noscript"))
    return len(one_line(body.text)) - unseen < 40
