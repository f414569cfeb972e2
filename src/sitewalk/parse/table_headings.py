"""What a page calls each of its tables, apart from their captions."""

import re
from functools import cache
from itertools import islice

from turbohtml import Text

from sitewalk.parse.document import Document, Element, one_line
from sitewalk.parse.visible import ANY_HEADING, element_text, unseen_elements

_APART = "nav, aside, footer, dialog, details"  # a heading in these says nothing of what follows
_TITLE_CLASS = re.compile("title|caption", re.IGNORECASE)
_LINK_SIGN = re.compile(r"(?: ?[¶§🔗\u200b]| #|\[ ?edit[^\]]{0,20}\])+$")
_LONGEST = 300
_MOST_WRAPPERS = 2
_MOST_SKIPPED = 8  # line breaks, comments and white space between a title and its table


def table_headings(document: Document) -> dict[Element, str]:
    """A table's label, the title or figure caption beside it, or else the last heading above."""
    text_of = cache(_text)
    unseen = unseen_elements(document)
    hidden = {*unseen, *(inner for each in unseen for inner in each.select(ANY_HEADING))}
    by_id = cache(lambda: {each.attr("id"): each for each in reversed(document.select("[id]"))})
    figure_caption = cache(lambda figure: figure and figure.select_one(":scope > figcaption"))
    latest: dict[Element | None, Element] = {}
    names = {}
    for element in document.select(f"{ANY_HEADING}, summary, table"):
        part = element.closest(_APART)
        if element.tag != "table":
            if element not in hidden and text_of(element):
                latest[part] = element
            continue
        heading = latest.get(part) or latest.get(None)
        ids = (element.attr("aria-labelledby") or "").split()[:1]
        label = by_id().get(ids[0]) if ids else None
        beside = label or figure_caption(element.closest("figure")) or _title_before(element)
        own = text_of(beside) or one_line(element.attr("aria-label") or "")
        names[element] = own or text_of(heading)
    return names


def without_link_sign(text: str) -> str:
    """Manuals end a heading in a `¶`, and wikis in `[edit]`."""
    return text[:-40] + _LINK_SIGN.sub("", text[-40:])


def _text(element: Element | None) -> str:
    if element is None or element.select_one(f"table, {ANY_HEADING}"):  # it was never closed
        return ""
    text = element_text(element)
    if (sign := element.select_one("a.headerlink, a.anchor, a.hash-link")) and len(sign.text) == 1:
        text = text.removesuffix(sign.text).removeprefix(sign.text).strip()
    return without_link_sign(text)[:_LONGEST]


def _title_before(table: Element) -> Element | None:
    """A line just above the table that is marked as a title, or is all bold."""
    for box in (table, *islice(table.ancestors, _MOST_WRAPPERS)):
        for node in islice(box.previous_siblings, _MOST_SKIPPED):
            if isinstance(node, Element) and node.tag != "br":
                return node if _is_title(node) else None
            if isinstance(node, Text) and node.data.strip():
                return None
    return None


def _is_title(element: Element) -> bool:
    if element.tag not in ("p", "div", "span", "b", "strong", "center"):
        return False
    text = one_line(element.text)
    if len(text) > _LONGEST:
        return False
    bold = element if element.tag in ("b", "strong") else element.select_one("b, strong")
    if bold is not None and one_line(bold.text) == text:
        return True
    return bool(_TITLE_CLASS.search(f"{element.attr('class')} {element.attr('id')}"))
