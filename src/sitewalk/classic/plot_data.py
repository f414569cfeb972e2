"""`webcrawler -p`."""

import math
import re
from itertools import chain, cycle, dropwhile

from sitewalk import Crawl, InputError
from sitewalk.classic.session import (
    check_files,
    default_axes,
    start_page,
    write_floats,
)
from sitewalk.parse.cells import prepare
from sitewalk.parse.document import parse_page
from sitewalk.parse.grid import TooManyCellsError, lay_out
from sitewalk.parse.table_rows import is_heading
from sitewalk.settings import MAX_TABLE_CELLS
from sitewalk.web.results import StoredPage

TABLE_ID = "CS111-Project4b"
_FIRST_COLOURS = ("blue", "green", "red", "black")
_OTHER_COLOURS = ("orange", "purple", "cyan", "brown", "magenta", "gray")
_NUMBER = re.compile(
    r"[-+]?(?:(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
)


def plot_data(url: str, plot: str, table: str) -> None:
    check_files(plot, table)
    with Crawl(url, depth=0) as crawl:
        rows = _numbers(start_page(crawl))
    xs, *lines = zip(*rows, strict=True)
    with default_axes(plot) as axes:
        for ys, colour in zip(lines, chain(_FIRST_COLOURS, cycle(_OTHER_COLOURS)), strict=False):
            axes.plot(xs, ys, color=colour)
    write_floats(rows, table)


def _numbers(page: StoredPage) -> list[list[float]]:
    table = parse_page(page).select_one(f'table[id="{TABLE_ID}"], table[id="#{TABLE_ID}"]')
    if table is None:
        raise InputError(f"{page.url} has no table with the id {TABLE_ID}.")
    prepare(table)
    try:
        grid = enumerate(lay_out(table, MAX_TABLE_CELLS), start=1)
    except TooManyCellsError:
        raise InputError(f"The table has more than {MAX_TABLE_CELLS:,} cells.") from None
    filled = [(number, row.texts) for number, row in grid if any(row.texts) and not is_heading(row)]
    # Words above the first number are a header too, even in `td` cells.
    data = list(dropwhile(lambda row: not any(map(_NUMBER.fullmatch, row[1])), filled)) or filled
    if not data:
        raise InputError(f"The table {TABLE_ID} has no rows of numbers.")
    return [
        [_number(text, row, column) for column, text in enumerate(texts, 1)] for row, texts in data
    ]


def _number(text: str, row: int, column: int) -> float:
    plain = text.replace("\N{MINUS SIGN}", "-")
    if _NUMBER.fullmatch(plain) and math.isfinite(value := float(plain.replace(",", ""))):
        return value
    raise InputError(f"In row {row}, column {column} of the table, “{text[:40]}” is not a number.")
