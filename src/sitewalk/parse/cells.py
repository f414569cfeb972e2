"""Prepares a table so that each cell's `.text` is what a reader would copy from it."""

import re

from turbohtml import Text

from sitewalk.parse.document import Element, one_line
from sitewalk.parse.visible import separate_blocks, unseen_elements

_NOT_DATA = (
    'sup:has(a[href*="#"]), a[href*="#"] sup, sup.reference, a.footnote-reference, '
    '[role="doc-noteref"], .sortkey'  # MediaWiki's sort keys are hidden by a style sheet
)
_NOTE_MARK = re.compile(r"\[[^\]]*\]|[*†‡§¶]+|\(?[0-9a-z]{1,2}\)")
_ROWS_AND_CELLS = frozenset({"tr", "td", "th"})
_INVISIBLE = re.compile(r"visibility\s*:\s*hidden", re.IGNORECASE)
_DIGITS = re.compile(r"[-−+]?[0-9]+")
_SCRIPTS = {
    "sup": str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"),
    "sub": str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋"),
}
_INKLESS = dict.fromkeys(map(ord, "\N{SOFT HYPHEN}\u200b\u200e\u200f\u2060\ufeff"))


def prepare(table: Element) -> None:
    for element in unseen_elements(table) + table.select(_NOT_DATA):
        element.extract()
    for element in table.select("[style]"):
        if element.tag != "tr" and _INVISIBLE.search(element.attr("style") or ""):
            element.clear()  # it still takes its place in the grid
    for element in table.select("sup, sub"):
        text = element.text.strip()
        if _NOTE_MARK.fullmatch(text):
            element.extract()
        elif _DIGITS.fullmatch(text):
            element.text = text.translate(_SCRIPTS[element.tag])
        elif text[:1].isdigit():
            element.insert_before(Text("^" if element.tag == "sup" else "_"))
    # Its own cells are read one by one, so only a nested table's can run together.
    separate_blocks(table, but=frozenset() if table.select_one("table") else _ROWS_AND_CELLS)


def cell_text(cell: Element) -> str:
    """A cell that shows only a picture, a tick say, reads as that picture's alternative text."""
    text = cell.text
    if text := " ".join((text if text.isascii() else text.translate(_INKLESS)).split()):
        return text
    return one_line(" ".join(image.attr("alt") or "" for image in cell.select("img[alt]")))
