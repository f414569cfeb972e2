"""Prepares a table so that each cell's `.text` is what a reader would copy from it."""

import re

from turbohtml import Text

from sitewalk.parse.document import Element, one_line
from sitewalk.parse.visible import RAISED_OR_LOWERED, separate_blocks, unseen_elements

_NOT_DATA = (
    'sup:has(a[href*="#"]), a[href*="#"] sup, sup.reference, a.footnote-reference, '
    '[role="doc-noteref"], .sortkey'  # MediaWiki's sort keys are hidden by a style sheet
)
NOTE_MARK = re.compile(r"\[[^\]]*\]|[*†‡§¶]+|\(?[0-9a-z]{1,2}\)")
_ROWS_AND_CELLS = frozenset({"tr", "td", "th"})
_INVISIBLE = re.compile(r"visibility\s*:\s*hidden", re.IGNORECASE)
_DIGITS = re.compile(r"[-−+]?[0-9]+")
_MOST_LEVELS = 16
_INKLESS = dict.fromkeys(map(ord, "\N{SOFT HYPHEN}\u200b\u200e\u200f\u2060\ufeff"))


def prepare_all(tables: list[Element]) -> None:
    """`tables` are in the page's order. Each part is prepared once, however they are nested."""
    seen: set[Element] = set()
    for table in tables:
        if table not in seen:
            seen.update(table.select("table"))
            _cut_deep_tables(table)
    prepared: set[Element] = set()
    for table in tables:
        if table not in prepared:
            prepare(table)
            prepared.update(table.select("table"))


def _cut_deep_tables(outermost: Element) -> None:
    """A table's text is repeated in each one around it, so there must be a bound on those."""
    depths: dict[Element | None, int] = {outermost: 0}
    for table in outermost.select("table"):
        around = table.parent.closest("table") if isinstance(table.parent, Element) else None
        depths[table] = depths[around] + 1
        if depths[table] % _MOST_LEVELS == 0:
            table.extract()


def prepare(table: Element) -> None:
    for element in unseen_elements(table) + table.select(_NOT_DATA):
        element.extract()
    for element in table.select("[style]"):
        if element.tag != "tr" and _INVISIBLE.search(element.attr("style") or ""):
            element.clear()  # it still takes its place in the grid
    for element in table.select("sup, sub"):
        text = element.text.strip()
        if NOTE_MARK.fullmatch(text):
            element.extract()
        elif _DIGITS.fullmatch(text):
            element.text = "".join(RAISED_OR_LOWERED[element.tag][each] for each in text)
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
