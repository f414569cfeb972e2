"""A page's bytes as a browser reads them."""

import turbohtml
import webencodings
from turbohtml import Document, Element, Namespace

from sitewalk.parse.encodings import decoded
from sitewalk.parse.streaming import place_streamed_parts
from sitewalk.parse.xhtml import as_html
from sitewalk.text import harmless
from sitewalk.urls.resolving import try_resolve
from sitewalk.urls.routes import document_of
from sitewalk.web.headers import XHTML
from sitewalk.web.results import StoredPage

__all__ = [
    "CANONICAL_LINK",
    "Document",
    "Element",
    "base_url",
    "description_of",
    "in_html_syntax",
    "language_of",
    "one_line",
    "parse_html",
    "parse_page",
    "source_text",
    "title_of",
]

CANONICAL_LINK = 'link[rel~=canonical i][href]:not([href=""])'


def parse_page(page: StoredPage, *, lines: bool = False) -> Document:
    """The way to read a page, whether it is HTML or XHTML."""
    page = in_html_syntax(page)
    return parse_html(page.body, page.charset, lines=lines)


def in_html_syntax(page: StoredPage) -> StoredPage:
    if page.content_type != XHTML:
        return page
    body, charset = as_html(page.body, page.charset)
    return page._replace(body=body, charset=charset, content_type="text/html")


def parse_html(body: bytes, charset: str | None = None, *, lines: bool = False) -> Document:
    """Decode and parse. `lines` records where each element stands, for a fifth more time."""
    known = charset if charset and webencodings.lookup(charset) else None
    document = turbohtml.parse(
        body, encoding=known, positions=lines, allow_declarative_shadow_roots=False
    )
    place_streamed_parts(document)
    # A template is inert, unless it declares a shadow root, which a browser shows.
    if document.select_one("template"):
        document.remove("template:not([shadowrootmode])")
    return document


def source_text(body: bytes, document: Document) -> str:
    """The markup as the parser saw it."""
    return decoded(body, document.encoding or "utf-8")


def base_url(document: Document, url: str) -> str:
    element = document.select_one("base[href]")
    base = element and try_resolve(element.attr("href") or "", url)
    return base if base and base != document_of(url) else url  # which may have a route


def title_of(document: Document) -> str | None:
    for title in document.select("title"):
        if title.namespace is Namespace.HTML:  # a drawing has titles too
            return one_line(title.text)
    return None


def description_of(document: Document) -> str | None:
    description = document.select_one("meta[name=description i]")
    return one_line(description.attr("content") or "") if description else None


def language_of(document: Document) -> str | None:
    root = document.root
    lang = root and (root.attr("lang") or root.attr("xml:lang"))
    return harmless(lang.strip()) if lang else None


def one_line(text: str) -> str:
    return " ".join(text.split())
