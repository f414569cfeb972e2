"""The elements of a page that point to a URL."""

import re
from typing import cast

from sitewalk.parse.document import Document, Element, base_url, one_line
from sitewalk.parse.images import image_source
from sitewalk.parse.resolver import Resolver

_LONGEST_TEXT = 300
_REFRESH = re.compile(
    r"\s*+[0-9.]++(?=[;,\s])\s*+[;,]?+\s*+(?:url\s*=\s*)?+(?:'([^']*)|\"([^\"]*)|(.+))",
    re.IGNORECASE | re.DOTALL,
)


class References:
    """A selector for one tag is answered from an index, while a list of them walks the tree."""

    def __init__(self, document: Document, url: str, resolver: Resolver) -> None:
        self.document = document
        self.url = url
        self._tag = ":is(a, area)" if document.select_one("area") else "a"
        self.anchors = document.select(f"{self._tag}[href]")
        self.attributes = [anchor.attrs for anchor in self.anchors]
        self.hrefs = cast("list[str]", [attributes["href"] for attributes in self.attributes])
        self.base = base_url(document, url)
        self.targets = resolver.at(self.base, document.encoding or "utf-8")

    def nofollow_hrefs(self) -> list[str]:
        return [
            anchor.attr("href") or ""
            for anchor in self.document.select(f"{self._tag}[rel*=nofollow i][href]")
            if "nofollow" in (anchor.attr("rel") or "").lower().replace(",", " ").split()
        ]

    def embedded(self) -> list[tuple[Element, str, str]]:
        """Element, kind and href, for all that is not an anchor."""
        return [
            (element, kind, href)
            for selector, kind, read in _EMBEDDED
            for element in self.document.select(selector)
            if (href := read(element)) and not href.isspace()
        ]


def _src(element: Element) -> str | None:
    return element.attr("src")


def _href(element: Element) -> str | None:
    return element.attr("href")


def _refresh_target(meta: Element) -> str | None:
    found = _REFRESH.match(meta.attr("content") or "")
    return found[1] or found[2] or found[3] if found else None


_EMBEDDED = (
    ("img", "image", image_source),
    ("script[src]", "script", _src),
    ("link[rel~=stylesheet i]", "style", _href),
    ("iframe", "frame", _src),
    ("frame", "frame", _src),
    ("meta[http-equiv=refresh i]", "refresh", _refresh_target),
)


def label(element: Element) -> str:
    """What a visitor reads of a link or an image: its text, or else its alternative text."""
    text = " ".join(element.text.split())
    if not text:
        image = element.select_one("img[alt]") or element
        text = one_line(image.attr("alt") or element.attr("aria-label") or "")
    return text[:_LONGEST_TEXT]
