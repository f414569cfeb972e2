"""The elements of a page that point to a URL."""

from typing import cast

from sitewalk.parse.anchors import names_places_by_id
from sitewalk.parse.document import Document, Element, base_url, one_line
from sitewalk.parse.header_links import refresh_href, refresh_target
from sitewalk.parse.images import image_source
from sitewalk.parse.resolver import Resolver
from sitewalk.web.links import LEADS_TO_PAGE

_LONGEST_TEXT = 300


class References:
    """A selector for one tag is answered from an index, while a list of them walks the tree."""

    def __init__(
        self, document: Document, url: str, resolver: Resolver, refresh_header: str | None = None
    ) -> None:
        self.document = document
        self.url = url
        self._refresh_by_header = refresh_target(refresh_header, url)
        self._tag = ":is(a, area)" if document.select_one("area") else "a"
        self.anchors = document.select(f"{self._tag}[href]")
        self.attributes = [anchor.attrs for anchor in self.anchors]
        self.hrefs = cast("list[str]", [attributes["href"] for attributes in self.attributes])
        self.attribute_names = set[str]().union(*self.attributes)
        self.base = base_url(document, url)
        by_id = resolver.keeps_routes and names_places_by_id(document)
        self.targets = resolver.at(self.base, document.encoding or "utf-8", ids_are_places=by_id)

    def nofollow_hrefs(self) -> list[str]:
        if "rel" not in self.attribute_names:
            return []
        return [
            anchor.attr("href") or ""
            for anchor in self.document.select(f"{self._tag}[rel*=nofollow i][href]")
            if "nofollow" in (anchor.attr("rel") or "").lower().replace(",", " ").split()
        ]

    def target_of(self, kind: str, href: str) -> str | None:
        """Only what leads to a page can have a route."""
        return self.targets.page_at(href) if kind in LEADS_TO_PAGE else self.targets[href]

    def embedded(self) -> list[tuple[Element, str, str]]:
        """Element, kind and href, for all that is not an anchor."""
        found = [
            (element, kind, href)
            for selector, kind, read in _EMBEDDED
            for element in self.document.select(selector)
            if (href := read(element)) and not href.isspace()
        ]
        if self._refresh_by_header:  # it counts as a `meta` element that stands on no line
            found.append((Element("meta"), "refresh", self._refresh_by_header))
        return found


def _src(element: Element) -> str | None:
    return element.attr("src")


def _href(element: Element) -> str | None:
    return element.attr("href")


def _content_href(meta: Element) -> str | None:
    return refresh_href(meta.attr("content") or "")


_EMBEDDED = (
    ("img", "image", image_source),
    ("script[src]", "script", _src),
    ("link[rel~=stylesheet i]", "style", _href),
    ("iframe", "frame", _src),
    ("frame", "frame", _src),
    ("meta[http-equiv=refresh i]", "refresh", _content_href),
)


def label(element: Element) -> str:
    """What a visitor reads of a link or an image: its text, or else its alternative text."""
    text = " ".join(element.text.split())
    if not text:
        image = element.select_one("img[alt]") or element
        text = one_line(image.attr("alt") or element.attr("aria-label") or "")
    return text[:_LONGEST_TEXT]
