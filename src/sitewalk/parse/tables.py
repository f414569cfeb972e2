"""Tables as records: which rows are the title, which the header, and which the data."""

from itertools import groupby, takewhile
from typing import NamedTuple

from sitewalk.parse.cells import cell_text, prepare_all
from sitewalk.parse.document import Document, Element, one_line
from sitewalk.parse.grid import GridRow, TooManyCellsError, lay_out
from sitewalk.parse.numbers import looks_numeric
from sitewalk.text import unique_names


class Table(NamedTuple):
    number: int
    id: str | None
    caption: str | None
    header: list[str]
    rows: list[list[str]] | None  # None if it has too many cells
    language: str | None


def read_tables(document: Document, which: int | str | None, most_cells: int) -> list[Table]:
    """All tables, the one with an index, or those that a selector names or stands around."""
    elements = document.select("table")
    if isinstance(which, str):
        named = {
            each if each.tag == "table" else each.select_one("table")
            for each in document.select(which)
        }
        chosen = [at for at, element in enumerate(elements) if element in named]
    else:
        chosen = [at for at in range(len(elements)) if which in (None, at)]
    languages = [_language(elements[at]) for at in chosen]
    prepare_all([elements[at] for at in chosen])
    return [
        _table(at, elements[at], language, most_cells)
        for at, language in zip(chosen, languages, strict=True)
    ]


def _language(element: Element) -> str | None:
    marked = element.closest("[lang]")
    return marked.attr("lang") if marked else None


def _table(number: int, element: Element, language: str | None, most_cells: int) -> Table:
    caption = element.select_one(":scope > caption")
    table = Table(
        number, element.attr("id"), cell_text(caption) if caption else None, [], None, language
    )
    try:
        grid = [row for row in lay_out(element, most_cells) if any(row.texts)]
    except TooManyCellsError:
        return table
    titles, head, body = _split(grid)
    repeated = {tuple(row.texts) for row in head}
    return table._replace(
        caption=table.caption
        or " ".join(cell_text(row.cells[0]) for row in titles).strip()
        or None,
        header=_names(head, len(grid[0].texts) if grid else 0),
        rows=[row.texts for row in body if not (tuple(row.texts) in repeated and is_heading(row))],
    )


def _split(grid: list[GridRow]) -> tuple[list[GridRow], list[GridRow], list[GridRow]]:
    titles = list(takewhile(_may_be_title, grid[:-1]))
    rest = grid[len(titles) :]
    head = list(takewhile(is_heading, rest))
    if any(row.in_head for row in head):
        head = [row for row in head if row.in_head]
    elif len(head) == len(rest):
        head = head[:1]
    if not head and _reads_as_header(rest):
        head = rest[:1]
    if not head:  # with no header below it, only a heading is a title
        titles = list(takewhile(is_heading, titles))
    return titles, head, grid[len(titles) + len(head) :]


def _may_be_title(row: GridRow) -> bool:
    """One text, in the first cell, in a table of several columns."""
    if len(row.texts) < 2 or not row.cells or not cell_text(row.cells[0]):
        return False
    if len(row.cells) > 1 and row.cells[0].attr("rowspan"):
        return False
    return not any(map(cell_text, row.cells[1:])) and (len(row.cells) == 1 or not is_heading(row))


def is_heading(row: GridRow) -> bool:
    """All `th`, but for an empty corner."""
    if row.in_head:
        return True
    cells = row.cells[1:] if row.cells and not cell_text(row.cells[0]) else row.cells
    return bool(cells) and all(cell.tag == "th" for cell in cells)


def _reads_as_header(rows: list[GridRow]) -> bool:
    """A first row of `td` is the header if it is all bold, or words above numbers."""
    if len(rows) < 2:
        return False
    first, *others = rows
    if all(cell_text(cell) in ("", _bold_text(cell)) for cell in first.cells):
        return True
    if any(map(looks_numeric, first.texts)) or not all(first.texts[1:]):
        return False
    columns = ([row.texts[at] for row in others if row.texts[at]] for at in range(len(first.texts)))
    return any(column and all(map(looks_numeric, column)) for column in columns)


def _bold_text(cell: Element) -> str | None:
    bold = cell.select_one("b, strong")
    return one_line(bold.text) if bold else None


def _names(head: list[GridRow], width: int) -> list[str]:
    """A header of several rows is read downwards: `Rain` over `May` is `Rain May`."""
    parts = ([row.texts[at] for row in head if row.texts[at]] for at in range(width))
    names = (" ".join(text for text, _ in groupby(column)) for column in parts)
    return unique_names(name or f"column {at}" for at, name in enumerate(names, start=1))
