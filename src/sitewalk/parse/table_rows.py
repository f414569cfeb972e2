"""Which rows of a table are its title, its header, the headings of groups, and its data."""

import re
from itertools import pairwise, takewhile

from sitewalk.parse.cells import cell_text
from sitewalk.parse.document import Element, one_line
from sitewalk.parse.grid import GridRow
from sitewalk.parse.numbers import is_no_value, looks_numeric
from sitewalk.parse.times import LIKELY_YEAR

_YEAR = re.compile(LIKELY_YEAR)
_MOST_PLAIN_HEADER_ROWS = 4


def trim(grid: list[GridRow]) -> None:
    """`colspan=99` is a way to say "all columns", and a browser adds none for it."""
    width = max((len(row.owners) for row in grid if _has_several_cells(row)), default=None)
    if width is not None:
        for row in grid:
            del row.texts[width:]


def split(grid: list[GridRow]) -> tuple[list[GridRow], list[GridRow], list[GridRow]]:
    """The titles, the header and the body."""
    titles = list(takewhile(_may_be_title, grid[:-1]))
    rest = grid[len(titles) :]
    head = _marked_header(rest) or _plain_header(rest)
    if not head:  # with no header below it, only a heading is a title
        titles = list(takewhile(is_heading, titles))
        if any(is_heading(row) and _may_be_title(row) for row in rest[:-1]):
            titles = titles[:-1]  # it heads the first of several groups
    return titles, head, grid[len(titles) + len(head) :]


def group_headings(body: list[GridRow]) -> dict[int, str]:
    """The rows that hold one text about the rows below them, by their places."""
    lone = {at: cell for at, row in enumerate(body) if (cell := _only_text(row))}
    if not lone:
        return {}
    firsts = [row.texts[0] for at, row in enumerate(body) if at not in lone]
    firsts = [text for text in firsts if not is_no_value(text)]
    is_among_numbers = bool(firsts) and all(map(looks_numeric, firsts))
    return {
        at: cell_text(cell)
        for at, cell in lone.items()
        if _heads_a_group(body[at], cell, is_among_numbers)
    }


def is_heading(row: GridRow) -> bool:
    """All `th`, but for an empty corner."""
    if row.in_head:
        return True
    cells = row.cells[1:] if row.cells and not cell_text(row.cells[0]) else row.cells
    return bool(cells) and all(cell.tag == "th" for cell in cells)


def _has_several_cells(row: GridRow) -> bool:
    return bool(row.owners) and row.owners[0] != row.owners[-1]


def _only_text(row: GridRow) -> Element | None:
    """The one cell that has text, in a row of several columns."""
    if len(row.texts) < 2 or len(set(row.texts)) > 2:
        return None
    filled = {owner for owner, text in zip(row.owners, row.texts, strict=False) if text}
    cell = filled.pop() if len(filled) == 1 else None
    return cell if cell in row.cells else None


def _heads_a_group(row: GridRow, cell: Element, is_among_numbers: bool) -> bool:
    text = cell_text(cell)
    spans = row.texts.count(text) > 1
    is_words = not looks_numeric(text) and not is_no_value(text)
    if not row.texts[0]:
        return is_words and (spans or cell.tag == "th")
    if spans or (len(row.cells) == 1 and cell.tag == "th"):
        # Among numbers, one that is no year is a value that several columns share.
        return is_words or not is_among_numbers or _YEAR.fullmatch(text) is not None
    # Otherwise it may be a row whose values are missing.
    looks_like_one = len(row.cells) == 1 or text.endswith(":") or text == _bold_text(cell)
    return is_words and (looks_like_one or is_heading(row))


def _may_be_title(row: GridRow) -> bool:
    """One text, in the first cell, in a table of several columns."""
    if len(row.texts) < 2 or not row.cells or not cell_text(row.cells[0]):
        return False
    if len(row.cells) > 1 and row.cells[0].attr("rowspan"):
        return False
    return not any(map(cell_text, row.cells[1:])) and (len(row.cells) == 1 or not is_heading(row))


def _marked_header(rows: list[GridRow]) -> list[GridRow]:
    head = list(takewhile(is_heading, rows))
    if any(row.in_head for row in head):
        return [row for row in head if row.in_head]
    if len(head) == len(rows):
        return head[:1]
    while len(head) > 1 and head[-1].texts[0] and _only_text(head[-1]):
        head.pop()  # it heads the first group of rows
    return head


def _plain_header(rows: list[GridRow]) -> list[GridRow]:
    """Rows of `td` that read as a header."""
    if len(rows) < 2:
        return []
    above = list(takewhile(_is_above_figures, rows[: _MOST_PLAIN_HEADER_ROWS + 1]))
    below = rows[len(above) :]
    if 0 < len(above) <= _MOST_PLAIN_HEADER_ROWS and any(map(_has_label_and_figure, below)):
        return above
    first = rows[0]
    is_bold = all(cell_text(cell) in ("", _bold_text(cell)) for cell in first.cells)
    is_years = _is_years(first) and any(map(_has_label_and_figure, rows[1:]))
    return [first] if is_bold or is_years or _is_words_above_numbers(rows) else []


def _is_above_figures(row: GridRow) -> bool:
    """As in accounts: words or years, beside a corner that is empty or says "(in millions)"."""
    corner, *others = row.texts
    if corner and not (corner.startswith("(") and corner.endswith(")") and any(others)):
        return False
    return all(_YEAR.fullmatch(text) or not looks_numeric(text) for text in others)


def _has_label_and_figure(row: GridRow) -> bool:
    """Years above years are data."""
    label, *others = row.texts
    return bool(label) and any(looks_numeric(text) and not _YEAR.fullmatch(text) for text in others)


def _is_years(row: GridRow) -> bool:
    """A word, and then years at even steps."""
    corner, *others = row.texts
    if looks_numeric(corner) or len(others) < 2 or not all(map(_YEAR.fullmatch, others)):
        return False
    steps = {int(later) - int(year) for year, later in pairwise(others)}
    return len(steps) == 1 and 0 < abs(steps.pop()) <= (10 if len(others) > 2 else 1)


def _is_words_above_numbers(rows: list[GridRow]) -> bool:
    first, *others = rows
    if any(map(looks_numeric, first.texts)) or not all(first.texts[1:]):
        return False
    data = [row for row in others if not (_only_text(row) and row.texts[0])] or others
    columns = ([row.texts[at] for row in data if row.texts[at]] for at in range(len(first.texts)))
    return any(column and all(map(looks_numeric, column)) for column in columns)


def _bold_text(cell: Element) -> str | None:
    bold = cell.select_one("b, strong")
    return one_line(bold.text) if bold else None
