"""Where a page's tags and attributes stand in its text, so that they can be changed in place."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from html.entities import html5

import turbohtml
from turbohtml import Namespace

from sitewalk.parse.document import Element
from sitewalk.parse.splicing import Edit

_BEFORE_VALUE = re.compile(r"""[^=]++=[ \t\r\n\f]*+(["']?)""")
# In an attribute, `&copy=1` is no reference.
_REFERENCE = re.compile(r"&(?:#[0-9]++;?|#[xX][0-9a-fA-F]++;?|([a-zA-Z0-9]++(?:;|(?!=))))")
_NEEDS_ESCAPE = {
    '"': re.compile(r'[&"<]'),
    "'": re.compile(r"[&'<]"),
    "": re.compile(r"""[&"'<>`\s]"""),
}
_ESCAPES = {"&": "&amp;", '"': "&quot;", "<": "&lt;"}
_DOCTYPE = re.compile(
    r"(?:\s++|<!--.*?-->|<\?[^>]*+>)*+<!doctype[^>]*+>", re.DOTALL | re.IGNORECASE
)
# An HTML parser would see tags inside CDATA, and would read all that follows `<script/>` as text.
_ONLY_IN_XML = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)"
    r"|<(?P<name>script|style|title|textarea|iframe|noframes|template)"
    r"""(?=(?:\s(?:[^<>"']|"[^<"]*+"|'[^<']*+')*?)?/>)""",
    re.DOTALL,
)
# A late `body` tag only adds its attributes to the open body, and the parser keeps no place for it.
_BODY = re.compile(r"<(?P<name>body)(?=\s)", re.IGNORECASE)
_STANDS_IN = "_"  # for the last letter of such a tag's name, which makes it an ordinary element


class Value:
    """An attribute's value, or an element's text, with its character references read."""

    __slots__ = ("_ends", "_quote", "_shifts", "_start", "text")

    def __init__(self, written: str, start: int, quote: str) -> None:
        self.text, self._start, self._quote = written, start, quote
        self._ends: list[int] = []  # of the references, in `text`
        self._shifts = [0]  # how much longer the written form is, after so many of them
        if "&" in written:
            self.text = _REFERENCE.sub(self._read_reference, written)

    def in_page(self, edit: Edit) -> Edit:
        """An edit of `text`, as one of the page."""
        escaped = _NEEDS_ESCAPE[self._quote].sub(_escape, edit.text)
        return Edit(self._offset(edit.start), self._offset(edit.end), escaped)

    def _offset(self, index: int) -> int:
        return self._start + index + self._shifts[bisect_left(self._ends, index + 1)]

    def _read_reference(self, found: re.Match[str]) -> str:
        if found[1] and found[1] not in html5:
            return found[0]
        meant = turbohtml.unescape(found[0])
        self._shifts.append(self._shifts[-1] + len(found[0]) - len(meant))
        self._ends.append(found.end() - self._shifts[-1])
        return meant


def _escape(found: re.Match[str]) -> str:
    return _ESCAPES.get(found[0]) or f"&#{ord(found[0])};"


class Tag:
    """An element that stands in the text, unlike those that a parser implies or copies."""

    __slots__ = ("_location", "_text", "attributes", "element", "name")

    def __init__(self, element: Element, location: turbohtml.SourceLocation, text: str) -> None:
        self.element, self._location, self._text = element, location, text
        self.attributes = location.attrs
        self.name = element.tag
        if self.name.endswith(_STANDS_IN):
            start = location.start_tag.start_offset + 1
            self.name = text[start : start + len(self.name)].lower()

    @property
    def span(self) -> tuple[int, int]:
        """Of the start tag."""
        return self._location.start_tag.start_offset, self._location.start_tag.end_offset

    @property
    def is_foreign(self) -> bool:
        return self.element.namespace is not Namespace.HTML

    def value(self, name: str) -> Value | None:
        span = self.attributes.get(name)
        found = span and _BEFORE_VALUE.match(self._text, span.start_offset, span.end_offset)
        if not span or not found:
            return None
        start, quote = found.end(), found[1]
        return Value(self._text[start : span.end_offset - len(quote)], start, quote)

    def content(self) -> tuple[int, str]:
        """Where its content begins, and that as it is written."""
        start, end_tag = self._location.start_tag.end_offset, self._location.end_tag
        length = end_tag.start_offset - start if end_tag else len(self.element.text)
        return start, self._text[start : start + length]

    def without(self, name: str) -> Edit:
        start, end = self.attributes[name].start_offset, self.attributes[name].end_offset
        # The space stays if it keeps the next attribute apart, or a slash from an unquoted value.
        takes_space = self._text[start - 1] == " " and self._text[end] in " \t\r\n>"
        return Edit(start - 1 if takes_space else start, end, "")


class Tags:
    """Those in a `template` or a `noscript` too."""

    def __init__(self, text: str, *, is_xml: bool = False) -> None:
        self._text = text
        # Each stand-in is as long as what it replaces, so that the parser's offsets are ours.
        parsed = text.replace("\r", "\n")  # it would count CR LF as one
        parsed = (_ONLY_IN_XML if is_xml else _BODY).sub(_stand_in, parsed)
        self._document = turbohtml.parse(
            parsed, source_locations=True, allow_declarative_shadow_roots=False
        )

    def select(self, selector: str) -> Iterator[Tag]:
        return self.placed(self.elements(selector))

    def elements(self, selector: str) -> list[Element]:
        """Much faster than `select`, for a caller that needs the places of few."""
        return self._document.select(selector)

    def placed(self, elements: Iterable[Element]) -> Iterator[Tag]:
        for element in elements:
            if location := element.source_location:
                yield Tag(element, location, self._text)

    def start_of_head(self) -> int:
        """The first place for a `meta` element."""
        if tags := [*self.select("head"), *self.select("html")]:
            return tags[0].span[1]
        doctype = _DOCTYPE.match(self._text)
        return doctype.end() if doctype else 0


def _stand_in(found: re.Match[str]) -> str:
    return found[0][:-1] + _STANDS_IN if found["name"] else " " * len(found[0])
