"""The elements of a page that point to a URL."""

import re
from collections.abc import Iterator
from itertools import repeat
from typing import cast

from sitewalk.parse.document import Document, Element, base_url, one_line
from sitewalk.parse.images import image_source
from sitewalk.parse.resolver import Resolver

_LONGEST_TEXT = 300
_OTHER_TAGS = ("img", "script", "link", "iframe", "frame", "meta", "title")
_REFRESH = re.compile(
    r"\s*+[0-9.]++(?=[;,\s])\s*+[;,]?+\s*+(?:url\s*=\s*)?+(?:'([^']*)|\"([^\"]*)|(.+))",
    re.IGNORECASE | re.DOTALL,
)


class References:
    """A selector for one tag is answered from an index, while a list of them walks the tree."""

    def __init__(self, document: Document, url: str, resolver: Resolver) -> None:
        self.document = document
        self._selector = "a[href], area[href]" if document.select_one("area") else "a[href]"
        self.anchors = document.select(self._selector)
        self.hrefs = cast("list[str]", [*map(Element.attr, self.anchors, repeat("href"))])
        self.others = [element for tag in _OTHER_TAGS for element in document.select(tag)]
        self.base = base_url(document, url)
        self.targets = resolver.at(self.base, document.encoding or "utf-8")

    def nofollow_anchors(self) -> list[Element]:
        marked = self.document.select(self._selector.replace("]", "][rel]"))
        return [anchor for anchor in marked if has_rel(anchor, "nofollow")]

    def embedded(self) -> Iterator[tuple[Element, str, str]]:
        """Element, kind and href, for all that is not an anchor."""
        for element in self.others:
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


def label(element: Element) -> str:
    """What a visitor reads of a link or an image: its text, or else its alternative text."""
    text = " ".join(element.text.split())
    if not text:
        image = element.select_one("img[alt]") or element
        text = one_line(image.attr("alt") or element.attr("aria-label") or "")
    return text[:_LONGEST_TEXT]
