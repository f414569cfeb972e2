"""Tables of data as GFM tables. Those that only arrange a page are left to be written as blocks."""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from turbohtml import Text

from sitewalk.content.markdown import drafts
from sitewalk.content.markdown.escaping import inline_markdown
from sitewalk.parse.document import Element
from sitewalk.parse.grid import span_of
from sitewalk.parse.visible import ANY_HEADING

_NOT_IN_A_CELL = f"table, pre, {ANY_HEADING}"
_MOST_SLOTS_PER_CELL = 20  # an emptier grid would grow faster than the page
_CELL_BREAK = f" {drafts.markup('<br>')}"


class Row(NamedTuple):
    cells: dict[int, Element]  # by the column that each begins in
    is_header: bool


def data_rows(table: Element) -> list[Row]:
    """No rows, if the table is better written as its blocks."""
    if table.attr("role") in ("presentation", "none") or table.select_one(_NOT_IN_A_CELL):
        return []
    rows = _placed(table) if table.select_one("tr") else _javadoc_rows(table)
    if len(rows) == 1 and table.select_one("p, div, ul, ol, dl, blockquote, br"):
        return []
    is_headed = len(rows) > 1 and rows[0].is_header
    return rows if is_headed or any(len(row.cells) > 1 for row in rows) else []


def write_table(rows: list[Row], draft_of: Callable[[Element], str]) -> tuple[str, str]:
    """Markdown and plain text. A cell that spans has its text once, where it begins."""
    columns = sorted({column for row in rows for column in row.cells})
    grid = [
        [_on_one_line(draft_of(row.cells[at])) if at in row.cells else "" for at in columns]
        for row in rows
    ]
    # GFM has exactly one header row.
    headers = len(list(takewhile(lambda row: row.is_header, rows)))
    if headers == len(rows):
        headers = 1
    header = [
        " ".join(filter(None, (row[at] for row in grid[:headers]))) for at in range(len(columns))
    ]
    draft = "\n".join("\t".join(row) for row in [header, *filter(any, grid[headers:])])
    if not draft.strip():
        return "", ""
    cells = inline_markdown(draft).replace("|", "\\|").replace("\t", " | ")
    lines = [f"| {line} |" for line in cells.split("\n")]
    lines.insert(1, "|" + "---|" * len(columns))
    return "\n".join(lines), drafts.plain(draft)


def _on_one_line(draft: str) -> str:
    if drafts.LINE_END not in (draft := draft.strip()):
        return " ".join(draft.split())
    return drafts.as_paragraphs(draft).replace("\n\n", "\n").replace("\n", _CELL_BREAK)


def _placed(table: Element) -> list[Row]:
    elements = table.select("tr")
    most_columns = _MOST_SLOTS_PER_CELL * len(table.select("td, th")) // max(len(elements), 1)
    rows, columns, group = list[Row](), set[int](), None
    spans: list[tuple[int, int, int]] = []  # first column, next column, next row
    for number, row in enumerate(elements):
        if row.parent != group:
            group, spans = row.parent, []
        above = sorted((span for span in spans if span[2] > number), reverse=True)
        spans, cells, column = above.copy(), {}, 0
        for cell in row.select("td, th"):
            while above and above[-1][0] <= column:
                column = max(column, above.pop()[1])
            cells[column] = cell
            next_column = column + (span_of(cell, "colspan") or 1)
            spans.append(
                (column, next_column, number + (span_of(cell, "rowspan") or len(elements)))
            )
            column = next_column
        columns.update(cells)
        if max(len(columns), len(spans)) > most_columns:
            return []
        in_head = isinstance(group, Element) and group.tag == "thead"
        if cells:
            may_head = not rows or (rows[-1].is_header and _has_span(rows[-1]))
            rows.append(Row(cells, in_head or (may_head and _names_columns(row))))
    return rows


def _names_columns(row: Element) -> bool:
    """Only an empty corner may be an ordinary cell."""
    return bool(row.select_one("th")) and not any(cell.text.strip() for cell in row.select("td"))


def _has_span(row: Row) -> bool:
    """A header that groups columns leaves it to the next row to name them."""
    return len(row.cells) > 1 and any(span_of(cell, "colspan") > 1 for cell in row.cells.values())


def _javadoc_rows(grid: Element) -> list[Row]:
    """Javadoc has no rows: a style sheet deals the cells out under the headers."""
    cells = [child for child in grid.children if isinstance(child, Element)]
    width = len(list(takewhile(lambda cell: cell.has_class("table-header"), cells)))
    if not width or any(child.text.strip() for child in grid.children if type(child) is Text):
        return []
    return [
        Row(dict(enumerate(cells[start : start + width])), is_header=start == 0)
        for start in range(0, len(cells), width)
    ]
