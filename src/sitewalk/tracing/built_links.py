"""The links of a built page, as they are compared with those of its source."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from sitewalk.parse.document import Element, base_url, parse_page
from sitewalk.parse.references import label
from sitewalk.parse.resolver import Resolver
from sitewalk.parse.visible import MAIN
from sitewalk.tracing.markup import Wording, hrefs_in
from sitewalk.tracing.routes import Route, route_of_url
from sitewalk.web.results import StoredPage

_THEME = "head, nav, footer, [role=navigation], [role=banner], [role=contentinfo]"


class Address(NamedTuple):
    """The same for `api.md#x`, `api/#x` and `api.html#x`."""

    route: Route
    query: str
    fragment: str

    @classmethod
    def of(cls, route: Route, href: str) -> "Address":
        rest, _, fragment = href.strip().partition("#")
        return cls(route, unquote(rest.partition("?")[2]), unquote(fragment))


class BuiltLink(NamedTuple):
    href: str
    url: str | None
    address: Address
    line: int | None
    text: str
    wording: Wording
    is_of_theme: bool


class BuiltPage:
    def __init__(self, page: StoredPage, resolver: Resolver) -> None:
        document = parse_page(page, lines=True)
        self.url = page.url
        self._targets = resolver.at(base_url(document, page.url), document.encoding or "utf-8")
        has_main = document.select_one(MAIN) is not None
        self.links = []
        for element in document.select("[href], [src], [srcset], [poster]"):
            is_of_theme = bool(element.closest(_THEME) or (has_main and not element.closest(MAIN)))
            text = label(element)
            wording = Wording("", "", "") if is_of_theme else _wording(element, text)
            self.links += [
                BuiltLink(
                    href=href,
                    url=self._url(href),
                    address=self.address(href),
                    line=element.source_line,
                    text=text,
                    wording=wording,
                    is_of_theme=is_of_theme,
                )
                for href in _hrefs(element)
            ]

    def address(self, href: str) -> Address:
        """Where an href leads from this page."""
        url = self._url(href)
        return Address.of(route_of_url(url) if url else ("", unquote(href.strip())), href)

    def _url(self, href: str) -> str | None:
        return self._targets.page_at(href)


def _hrefs(element: Element) -> Iterator[str]:
    for name in ("href", "src", "srcset", "poster"):
        yield from hrefs_in(name, element.attr(name) or "")


def _wording(element: Element, text: str) -> Wording:
    before, after = element.previous_sibling, element.next_sibling
    return Wording.of(
        text, "" if before is None else before.text, "" if after is None else after.text
    )
