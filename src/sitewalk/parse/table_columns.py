"""A table's columns, and the joining of those that hold only the `$`, `(`, `)` or `%` of others."""

import re
from dataclasses import dataclass
from itertools import compress, groupby

from sitewalk.parse.numbers import CURRENCY, is_no_value, looks_numeric

_OPENING = re.compile(rf"(?:(?:{CURRENCY}|\() ?){{1,2}}")
_CLOSING = re.compile(rf"(?:(?:{CURRENCY}|[)%]) ?){{1,2}}")
_CURRENCY = re.compile(CURRENCY)


@dataclass
class Column:
    head: list[str]  # its texts in the header, from the top
    cells: list[str]
    links: list[str]  # the addresses in each cell, if they were asked for
    is_joined: bool = False

    @property
    def name(self) -> str:
        """A header of several rows is read downwards: `Rain` over `May` is `Rain May`."""
        return " ".join(text for text, _ in groupby(self.head))


def join_marks(columns: list[Column], headings: set[int]) -> list[Column]:
    """Accounts line figures up by giving their marks cells of their own, and space them with more.

    `headings` are the places of the rows that head groups, which are ignored.
    """
    if not any(_is_mark(cell) for column in columns for cell in set(column.cells)):
        return columns
    rows = [at for at in range(len(columns[0].cells)) if at not in headings]
    filled = _without_spacers(columns, rows)
    is_currency_last = _is_currency_last(filled, rows)
    joined: list[Column] = []
    for column in filled:
        joined.append(column)
        while len(joined) > 1 and _belong_together(joined[-2], joined[-1], rows, is_currency_last):
            right, left = joined.pop(), joined.pop()
            joined.append(_joined(left, right))
    if len(joined) == len(filled):
        return columns
    return _without_repeats(joined, rows)


def _without_spacers(columns: list[Column], rows: list[int]) -> list[Column]:
    """A spacer is an empty column that has no name of its own."""
    is_filled = [any(column.cells[at] for at in rows) for column in columns]
    names = {text for column in compress(columns, is_filled) for text in column.head}
    return [
        column
        for column, has_cells in zip(columns, is_filled, strict=True)
        if has_cells or not names.issuperset(column.head)
    ]


def _is_mark(cell: str) -> bool:
    return bool(_OPENING.fullmatch(cell) or _CLOSING.fullmatch(cell))


def _belong_together(left: Column, right: Column, rows: list[int], is_currency_last: bool) -> bool:
    """A column of currencies or units that has a name of its own is data."""
    if not (set(left.head) <= set(right.head) or set(right.head) <= set(left.head)):
        return False
    pairs = {(left.cells[at], right.cells[at]) for at in rows}
    # A figure with no mark may span both cells, or stand in either.
    parts = [(first, second) for first, second in pairs if first and second and first != second]
    marks = {cell for pair in parts for cell in pair if _is_mark(cell)}
    if len({currency for mark in marks for currency in _CURRENCY.findall(mark)}) > 1:
        return False
    return bool(parts) and all(_are_parts(*pair, is_currency_last) for pair in parts)


def _is_currency_last(columns: list[Column], rows: list[int]) -> bool:
    """Whether a currency between two figures is that of the first."""
    for at in rows:
        cells = [column.cells[at] for column in columns if column.cells[at]]
        places = [place for place, cell in enumerate(cells) if _CURRENCY.fullmatch(cell)]
        if places:
            after = cells[places[-1] + 1 :]
            is_after_figure = places[0] > 0 and _is_figure(cells[places[0] - 1])
            is_before_figure = bool(after) and (_is_figure(after[0]) or after[0] == "(")
            return is_after_figure and not is_before_figure
    return False


def _are_parts(first: str, second: str, is_currency_last: bool) -> bool:
    if _CURRENCY.fullmatch(first if is_currency_last else second) and first != "(":
        return False
    if _OPENING.fullmatch(first):
        return _is_figure(first + second) or is_no_value(second) or bool(_OPENING.fullmatch(second))
    return bool(_CLOSING.fullmatch(second)) and (_is_figure(first + second) or is_no_value(first))


def _is_figure(text: str) -> bool:
    """Or a part of one, whose bracket is in yet another cell."""
    return any(map(looks_numeric, (text, f"{text})", f"({text}")))


def _joined(left: Column, right: Column) -> Column:
    cells = [_joined_text(*pair) for pair in zip(left.cells, right.cells, strict=True)]
    links = [first or second for first, second in zip(left.links, right.links, strict=True)]
    return Column(max(left.head, right.head, key=len), cells, links, is_joined=True)


def _joined_text(first: str, second: str) -> str:
    texts = list(dict.fromkeys(filter(None, (first, second))))
    blanks = [text for text in texts if is_no_value(text)]
    return blanks[0] if blanks else "".join(texts)


def _without_repeats(columns: list[Column], rows: list[int]) -> list[Column]:
    """Such tables also spread a label over several columns."""
    runs = groupby(columns, key=lambda column: (column.head, [column.cells[at] for at in rows]))
    return [
        column for _, run in runs for at, column in enumerate(run) if not at or column.is_joined
    ]
