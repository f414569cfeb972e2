"""A table's cells laid out as a browser does it (HTML, "forming a table")."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from turbohtml import Axis

from sitewalk.parse.cells import cell_text
from sitewalk.parse.document import Element

_SPAN = re.compile(r"\s*\+?0*([0-9]{1,9})")
_WIDEST_CELL = 1000
_GROUP_ORDER = {"thead": 0, "tbody": 1, "tfoot": 2}
_Slot = tuple[str, Element | None]


class TooManyCellsError(Exception):
    pass


class GridRow(NamedTuple):
    texts: list[str]  # one for each column: a span repeats its text
    cells: list[Element]  # those that begin in this row
    in_head: bool
    owners: Sequence[Element | None]  # the cell that covers each column, up to the last such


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
    return [GridRow([*map(cell_text, row)], row, in_head, row) for row in cells]


def _spanned_rows(rows: list[Element], in_head: bool, widest: int) -> list[GridRow]:
    """A rowspan ends with its group, however large it is."""
    grid = []
    # By column: what is in it, and the row where the span ends.
    spans: dict[int, tuple[_Slot, int]] = {}
    for number, row in enumerate(rows):
        spans = {column: span for column, span in spans.items() if span[1] > number}
        slots = {column: slot for column, (slot, _) in spans.items()}
        cells, column = _children(row, "td", "th"), 0
        for element in cells:
            slot = (cell_text(element), element)
            while column in slots:
                column += 1
            across = min(span_of(element, "colspan") or 1, _WIDEST_CELL)
            down = span_of(element, "rowspan") or len(rows)
            if column + across > widest:
                raise TooManyCellsError
            for covered in range(column, column + across):
                slots.setdefault(covered, slot)
                if down > 1:
                    spans.setdefault(covered, (slot, number + down))
            column += across
        laid = [slots.get(at, ("", None)) for at in range(max(slots, default=-1) + 1)]
        texts, owners = [text for text, _ in laid], [owner for _, owner in laid]
        grid.append(GridRow(texts, cells, in_head, owners))
    return grid


def span_of(cell: Element, name: str) -> int:
    """Its `colspan` or `rowspan`."""
    value = cell.attr(name)
    found = _SPAN.match(value) if value else None
    return int(found[1]) if found else 1


def _children(parent: Element, *tags: str) -> list[Element]:
    return parent.find_all(list(tags), axis=Axis.CHILDREN)
