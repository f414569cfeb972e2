"""One page, with its markup and its own content."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from sitewalk.parse.document import parse_html, parse_page, source_text
from sitewalk.parse.references import References
from sitewalk.parse.resolver import Resolver
from sitewalk.web.headers import Headers
from sitewalk.web.results import StoredPage

if TYPE_CHECKING:
    from sitewalk.content.reading import Content


@dataclass(frozen=True)
class Page:
    """A stored page. It can be used after its site or crawl is closed."""

    url: str
    depth: int | None  # by the shortest way known so far
    title: str | None
    body: bytes = field(repr=False)
    charset: str | None  # as its headers name it
    content_type: str  # "text/html" or "application/xhtml+xml"
    headers: Mapping[str, str] = field(repr=False, compare=False)  # names in any letter case
    _read_content: Callable[[], "Content"] = field(repr=False, compare=False)
    _is_rendered: bool = field(default=False, repr=False, compare=False)

    @cached_property
    def html(self) -> str:
        """The whole page, decoded as a browser decodes it."""
        return source_text(self.body, parse_html(self.body, self.charset))

    @property
    def markdown(self) -> str:
        """Its own content, without the site's template."""
        return self._content.markdown

    @property
    def text(self) -> str:
        """The same as plain text, with a line for each block."""
        return self._content.text

    @cached_property
    def links(self) -> list[str]:
        """The http and https URLs that the whole page links to, each once, without fragments.

        In a rendered crawl, a route such as `#/guide` stays.
        """
        document = parse_page(StoredPage(self.url, self.body, self.charset, self.content_type))
        references = References(document, self.url, Resolver(keeps_routes=self._is_rendered))
        urls = references.targets.of_all(references.hrefs)
        return list(dict.fromkeys(filter(None, urls)))

    @cached_property
    def _content(self) -> "Content":
        return self._read_content()


def page_of(
    stored: StoredPage,
    depth: int | None,
    title: str | None,
    headers: Headers,
    read_content: Callable[[], "Content"],
    *,
    is_rendered: bool,
) -> Page:
    url, body, charset, content_type, _ = stored
    fields = _HeaderFields(headers)
    return Page(
        url,
        depth,
        title,
        body,
        charset,
        content_type or "text/html",
        fields,
        read_content,
        is_rendered,
    )


class _HeaderFields(Mapping[str, str]):
    """The values of a field that stands several times are joined with commas."""

    def __init__(self, headers: Headers) -> None:
        self._headers = headers

    def __getitem__(self, name: str) -> str:
        if values := self._headers.get_all(name.lower()):
            return ", ".join(values)
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(name.lower() for name, _ in self._headers.fields()))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self))
