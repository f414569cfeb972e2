"""A table's cells laid out as a browser does it (HTML, "forming a table")."""

import re
from typing import NamedTuple

from turbohtml import Axis

from sitewalk.parse.cells import cell_text
from sitewalk.parse.document import Element

_SPAN = re.compile(r"\s*\+?0*([0-9]{1,9})")
_WIDEST_CELL = 1000
_GROUP_ORDER = {"thead": 0, "tbody": 1, "tfoot": 2}


class TooManyCellsError(Exception):
    pass


class GridRow(NamedTuple):
    texts: list[str]  # one for each column: a span repeats its text
    cells: list[Element]  # those that begin in this row
    in_head: bool


def lay_out(table: Element, most_cells: int) -> list[GridRow]:
    groups = sorted(_children(table, *_GROUP_ORDER), key=lambda group: _GROUP_ORDER[group.tag])
    grouped = [(group.tag, _children(group, "tr")) for group in groups]
    widest = most_cells // max(sum(len(rows) for _, rows in grouped), 1)
    lay = _spanned_rows if table.select_one("[colspan], [rowspan]") else _plain_rows
    grid = [row for tag, rows in grouped for row in lay(rows, tag == "thead", widest)]
    width = max((len(row.texts) for row in grid), default=0)
    for row in grid:
        row.texts.extend([""] * (width - len(row.texts)))
    return grid


def _plain_rows(rows: list[Element], in_head: bool, widest: int) -> list[GridRow]:
    cells = [_children(row, "td", "th") for row in rows]
    if max(map(len, cells), default=0) > widest:
        raise TooManyCellsError
    return [GridRow([*map(cell_text, row)], row, in_head) for row in cells]


def _spanned_rows(rows: list[Element], in_head: bool, widest: int) -> list[GridRow]:
    """A rowspan ends with its group, however large it is."""
    grid = []
    spans: dict[int, tuple[str, int]] = {}  # column: its text, and the row where the span ends
    for number, row in enumerate(rows):
        spans = {column: span for column, span in spans.items() if span[1] > number}
        slots = {column: text for column, (text, _) in spans.items()}
        cells, column = _children(row, "td", "th"), 0
        for element in cells:
            text = cell_text(element)
            while column in slots:
                column += 1
            across = min(_span(element, "colspan") or 1, _WIDEST_CELL)
            down = _span(element, "rowspan") or len(rows)
            if column + across > widest:
                raise TooManyCellsError
            for covered in range(column, column + across):
                slots.setdefault(covered, text)
                if down > 1:
                    spans.setdefault(covered, (text, number + down))
            column += across
        texts = [slots.get(at, "") for at in range(max(slots, default=-1) + 1)]
        grid.append(GridRow(texts, cells, in_head))
    return grid


def _span(cell: Element, name: str) -> int:
    value = cell.attr(name)
    found = _SPAN.match(value) if value else None
    return int(found[1]) if found else 1


def _children(parent: Element, *tags: str) -> list[Element]:
    return parent.find_all(list(tags), axis=Axis.CHILDREN)
