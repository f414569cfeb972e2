"""The text that a visitor sees, and the source line that each part of it comes from."""

import copy
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice

import turbohtml
from turbohtml import Node, Text, TokenType

from sitewalk.parse.document import Document, Element, one_line

_NEVER_SHOWN = "head, title, script, style, iframe, noembed, noframes, datalist, rp"
_DISPLAY_NONE = re.compile(r"(?:^|;)\s*display\s*:\s*none", re.IGNORECASE)
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
ANY_HEADING = ", ".join(HEADINGS)
MAIN = "main, [role=main]"
# Unicode raises other letters too, but a word in them cannot be searched for.
RAISED_OR_LOWERED = {
    "sup": dict(zip("0123456789+-−=()in", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁱⁿ", strict=True)),
    "sub": dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True)),
}
BLOCKS = frozenset(
    [
        "address",
        "article",
        "aside",
        "blockquote",
        "button",
        "caption",
        "center",
        "dd",
        "details",
        "dialog",
        "div",
        "dl",
        "dt",
        "fieldset",
        "figcaption",
        "figure",
        "footer",
        "form",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "header",
        "hgroup",
        "hr",
        "legend",
        "li",
        "main",
        "menu",
        "nav",
        "ol",
        "option",
        "p",
        "pre",
        "section",
        "summary",
        "table",
        "td",
        "text",
        "textarea",
        "th",
        "tr",
        "ul",
    ]
)
# The parser opens these again if they were left unclosed, and the copy has the first's position.
_REOPENED = frozenset(
    {"a", "b", "big", "code", "em", "font", "i", "nobr"}
    | {"s", "small", "strike", "strong", "tt", "u"}
)
_BLOCK_END = "\x1e"  # white space to Python, and in no real page
_CHUNK = 512  # most matches stand close to their element


def unseen_elements(root: Node) -> list[Element]:
    """What a browser does not draw, as far as one can tell without style sheets."""
    styled = (
        each for each in root.select("[style]") if _DISPLAY_NONE.search(each.attr("style") or "")
    )
    hidden = (each for each in root.select("[hidden]") if each.attr("hidden") != "until-found")
    # A page that hides its whole body does so only until its scripts have run.
    chosen = [each for each in (*styled, *hidden) if each.tag not in ("html", "body")]
    # A closed tab is one click away.
    return root.select(_NEVER_SHOWN) + [each for each in chosen if each.attr("role") != "tabpanel"]


def separate_blocks(root: Node, but: frozenset[str] = frozenset()) -> None:
    """Keep `<td>1<td>2` and `1<br>2` from reading as 12."""
    for block in list(root.iter_elements(BLOCKS - but)):
        block.insert_before(Text(_BLOCK_END))
        block.append(Text(_BLOCK_END))
    for line_break in root.select("br"):
        line_break.insert_before(Text(" "))


def block_lines(root: Node) -> list[str]:
    """The text of each paragraph, cell or other block. This changes the tree."""
    separate_blocks(root)
    blocks = root.text.replace("\N{SOFT HYPHEN}", "").split(_BLOCK_END)
    return list(filter(None, map(one_line, blocks)))


def element_text(element: Element) -> str:
    """An element's visible text on one line. The element is not changed."""
    if element.select_one("*") is not None:
        element = copy.deepcopy(element)
        for unseen in unseen_elements(element):
            unseen.extract()
        separate_blocks(element)
    return one_line(element.text)


def is_all_text_of(outer: Element, inner: Element) -> bool:
    """It reads no more of `outer` than it must, since many elements in that may ask."""
    own = list(inner.stripped_strings)
    return list(islice(outer.stripped_strings, len(own) + 1)) == own


def squeezed(text: str) -> str:
    """Without white space and soft hyphens."""
    return "".join(text.replace("\N{SOFT HYPHEN}", "").split())


class VisibleText:
    """A page's visible text. It changes the document, which it owns from then on."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._emptied: dict[Element, str] = {}
        for element in unseen_elements(document):
            self._emptied.setdefault(element, element.text)
        for element in self._emptied:
            element.clear()

    def ink(self) -> str:
        """The text with no white space at all, which is much cheaper than `blocks`."""
        return squeezed(self._document.text)

    def blocks(self) -> str:
        """A line for each paragraph, cell or other block, with single spaces inside it."""
        return "\n".join(block_lines(self._document))

    def source_lines(self, source: str, places: Sequence[int]) -> Iterator[int]:
        """The line in `source` of each place, which is an index into `ink`, in rising order.

        Only elements know their lines, so the source is read again from the last one before it.
        """
        line_starts = [0, *(found.end() for found in re.finditer("\n", source))]
        reading: tuple[Element | None, Iterator[tuple[int, int]]] | None = None
        line, reached = 1, 0
        for anchor, offset in self._anchored(places):
            if reading is None or reading[0] is not anchor:
                line, column = (anchor and anchor.position) or (1, 0)
                start = line_starts[min(line, len(line_starts)) - 1] + column
                reading, reached = (anchor, _ink_by_line(source, start, line)), 0
            while reached <= offset:
                line, reached = next(reading[1], (line, offset + 1))
            yield line

    def _anchored(self, places: Sequence[int]) -> Iterator[tuple[Element | None, int]]:
        """For each place, the last element to start before it, and the ink in between."""
        unseen_ink = cache(lambda element: len(squeezed(self._emptied.get(element, ""))))
        remaining = iter(places)
        place = next(remaining, None)
        anchor, at_anchor, seen, anchor_position = None, 0, 0, (0, 0)
        for node in self._document.descendants:
            if place is None:
                return
            if type(node) is Text:
                if not (text := node.data).isspace():
                    seen += len(squeezed(text))
                while place is not None and place < seen:
                    unseen = unseen_ink(anchor) if anchor in self._emptied else 0
                    yield anchor, place - at_anchor + unseen
                    place = next(remaining, None)
            elif type(node) is Element:
                position = node.position
                if position and (position > anchor_position or node.tag not in _REOPENED):
                    anchor, at_anchor, anchor_position = node, seen, position
                else:  # a `head` without a tag has a title and scripts, which stand in the source
                    at_anchor -= unseen_ink(node)


def _ink_by_line(source: str, start: int, first_line: int) -> Iterator[tuple[int, int]]:
    """Each line with text from `start` on, and all the ink up to its end."""
    tokenizer, ink = turbohtml.Tokenizer(resolve_references=False, capture_attributes=False), 0
    for chunk in chain(range(start, len(source), _CHUNK), [None]):
        for token in (
            tokenizer.close() if chunk is None else tokenizer.feed(source[chunk : chunk + _CHUNK])
        ):
            if token.type in (TokenType.TEXT, TokenType.CHARACTER_REFERENCE):
                for down, text in enumerate((token.data or "").split("\n")):
                    ink += len(squeezed(text))
                    yield first_line + token.line - 1 + down, ink
