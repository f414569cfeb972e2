"""The elements of a page that point to a URL."""

import re
from collections.abc import Iterator

from sitewalk.parse.document import Document, Element, one_line
from sitewalk.parse.images import image_source

ANCHORS = "a[href], area[href]"
_LONGEST_TEXT = 300
_OTHER_TAGS = ("img", "script", "link", "iframe", "frame", "meta")
_REFRESH = re.compile(
    r"\s*+[0-9.]++(?=[;,\s])\s*+[;,]?+\s*+(?:url\s*=\s*)?+(?:'([^']*)|\"([^\"]*)|(.+))",
    re.IGNORECASE | re.DOTALL,
)


def other_references(document: Document) -> Iterator[tuple[Element, str, str]]:
    """Element, kind and href, for everything but the `ANCHORS`."""
    for element in document.iter_elements(_OTHER_TAGS):
        kind, href = _reference(element)
        if href and not href.isspace():
            yield element, kind, href


def _reference(element: Element) -> tuple[str, str | None]:
    match element.tag:
        case "img":
            return "image", image_source(element)
        case "script":
            return "script", element.attr("src")
        case "link":
            return "style", element.attr("href") if has_rel(element, "stylesheet") else None
        case "meta":
            is_refresh = (element.attr("http-equiv") or "").lower() == "refresh"
            found = is_refresh and _REFRESH.match(element.attr("content") or "")
            return "refresh", found[1] or found[2] or found[3] if found else None
        case _:
            return "frame", element.attr("src")


def has_rel(element: Element, word: str) -> bool:
    rel = element.attr("rel")
    return rel is not None and word in rel.lower().replace(",", " ").split()


def label(element: Element) -> str | None:
    """What a visitor reads of a link or an image: its text, or else its alternative text."""
    text = one_line(element.text)
    if not text:
        image = element.select_one("img[alt]") or element
        text = one_line(image.attr("alt") or element.attr("aria-label") or "")
    return text[:_LONGEST_TEXT] or None
