"""A page's tables as names and rows of text."""

from typing import NamedTuple

from sitewalk.parse.cells import cell_text, prepare_all
from sitewalk.parse.document import Document, Element, title_of
from sitewalk.parse.grid import GridRow, TooManyCellsError, lay_out
from sitewalk.parse.table_columns import Column, join_marks
from sitewalk.parse.table_headings import table_headings, without_link_sign
from sitewalk.parse.table_links import CellLinks
from sitewalk.parse.table_rows import group_headings, is_heading, split, trim
from sitewalk.text import unique_names


class Table(NamedTuple):
    number: int
    id: str | None
    heading: str | None
    page_title: str | None
    language: str | None
    caption: str | None = None
    columns: tuple[Column, ...] = ()
    length: int | None = None  # its number of rows; None if it has too many cells
    groups: tuple[tuple[int, str], ...] = ()  # each row that heads a group: its place and text

    @property
    def header(self) -> list[str]:
        names = (column.name or f"column {at}" for at, column in enumerate(self.columns, start=1))
        return unique_names(names)

    @property
    def rows(self) -> list[list[str]] | None:
        cells = zip(*(column.cells for column in self.columns), strict=True)
        return None if self.length is None else [list(row) for row in cells]

    def with_marks_joined(self) -> "Table":
        headings = {at for at, _ in self.groups}
        return self._replace(columns=tuple(join_marks(list(self.columns), headings)))


def read_tables(
    document: Document, which: int | str | None, most_cells: int, links_from: str | None = None
) -> list[Table]:
    """All tables, the one with an index, or those that a selector names or stands around.

    With the page's URL as `links_from`, the addresses in cells are read too.
    """
    chosen = _chosen(document, which)
    if not chosen:
        return []
    # Preparing a table takes parts out of the page, so its surroundings are read first.
    headings, title = table_headings(document), title_of(document) or None
    links = CellLinks(document, links_from) if links_from else None
    tables = {
        element: Table(at, element.attr("id"), headings[element] or None, title, _language(element))
        for at, element in chosen
    }
    prepare_all(list(tables))
    return [_filled(table, element, most_cells, links) for element, table in tables.items()]


def _chosen(document: Document, which: int | str | None) -> list[tuple[int, Element]]:
    tables = enumerate(document.select("table"))
    if not isinstance(which, str):
        return [(at, table) for at, table in tables if which in (None, at)]
    named = {
        each if each.tag == "table" else each.select_one("table") for each in document.select(which)
    }
    return [(at, table) for at, table in tables if table in named]


def _language(element: Element) -> str | None:
    marked = element.closest("[lang]")
    return marked.attr("lang") if marked else None


def _filled(table: Table, element: Element, most_cells: int, links: CellLinks | None) -> Table:
    marked = element.select_one(":scope > caption")
    caption = without_link_sign(cell_text(marked)) if marked else None
    try:
        grid = [row for row in lay_out(element, most_cells) if any(row.texts)]
    except TooManyCellsError:
        return table._replace(caption=caption)
    trim(grid)
    titles, head, body = split(grid)
    repeated = {tuple(row.texts) for row in head}
    body = [row for row in body if not (tuple(row.texts) in repeated and is_heading(row))]
    written = (cell_text(row.cells[0]) for row in titles if row.cells[0].text.strip())
    return table._replace(
        caption=caption or " ".join(written) or None,
        columns=tuple(
            _column(at, head, body, links) for at in range(len(grid[0].texts) if grid else 0)
        ),
        length=len(body),
        groups=tuple(group_headings(body).items()),
    )


def _column(at: int, head: list[GridRow], body: list[GridRow], links: CellLinks | None) -> Column:
    owners = (row.owners[at] if at < len(row.owners) else None for row in body)
    return Column(
        [row.texts[at] for row in head if row.texts[at]],
        [row.texts[at] for row in body],
        [links.of(owner) for owner in owners] if links else [],
    )
