"""The tables of a site, and their rows."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from sitewalk.errors import InputError
from sitewalk.parse.document import parse_page
from sitewalk.parse.numbers import decimal_point_of
from sitewalk.parse.table_choice import table_choice
from sitewalk.parse.tables import Table, read_tables
from sitewalk.questions.each_page import each_page
from sitewalk.questions.numeric_columns import convert_columns
from sitewalk.records import Rows, TableInfo
from sitewalk.store.reader import Reader
from sitewalk.text import counted, unique_names
from sitewalk.web.results import StoredPage

log = logging.getLogger("sitewalk")

_MOST_LISTED = 12
Found = tuple[str, Table]  # with its page's URL


def list_tables(reader: Reader, pages: Sequence[str] | str, most_cells: int) -> Iterator[TableInfo]:
    for url, table in _found(reader, pages, None, most_cells):
        if table.rows is None:
            log.warning(_too_large(url, table, most_cells))
        size = (None, None) if table.rows is None else (len(table.rows), len(table.header))
        yield TableInfo(url, table.number, table.id, table.caption, *size)


def table_rows(
    reader: Reader,
    which: int | str,
    pages: Sequence[str] | str,
    *,
    stack: bool,
    numbers: bool,
    locale: str | None,
    most_cells: int,
) -> Rows:
    point = decimal_point_of(locale, strict=True)
    matches = _found(reader, pages, table_choice(which), most_cells)
    found = list(islice(matches, None if stack else _MOST_LISTED + 1))
    if not found:
        there = _listing(list(islice(_found(reader, pages, None, most_cells), _MOST_LISTED + 1)))
        raise InputError(
            f"There is no table {which}. "
            + (
                f"These are there:{there}"
                if there
                else "No page that was read has a table; from a URL, --depth reads more."
            )
        )
    if len(found) > 1 and not stack:
        raise InputError(
            f"Several tables match. Join them with --stack, or choose with --page:{_listing(found)}"
        )
    found = _usable(found, most_cells)
    columns = _joined_header([table for _, table in found])
    records = [_records(table, columns) for _, table in found]
    if numbers:
        points = [point or decimal_point_of(table.language) for _, table in found]
        convert_columns(list(columns.values()), list(zip(points, records, strict=True)))
    if not stack:
        return Rows(list(columns.values()), records[0])
    names = unique_names(["url", *columns.values()])
    return Rows(
        names,
        [
            dict(zip(names, [url, *record.values()], strict=True))
            for (url, _), rows in zip(found, records, strict=True)
            for record in rows
        ],
    )


def _found(
    reader: Reader, pages: Sequence[str] | str, which: int | str | None, most_cells: int
) -> Iterator[Found]:
    for page, tables in each_page(reader, reader.pages(pages), partial(_read, which, most_cells)):
        yield from ((page.url, table) for table in tables)


def _read(which: int | str | None, most_cells: int, page: StoredPage) -> list[Table]:
    return read_tables(parse_page(page), which, most_cells)


def _usable(found: list[Found], most_cells: int) -> list[Found]:
    """Without the tables that are too large, or share no header with the commonest kind."""
    refused = [_too_large(url, table, most_cells) for url, table in found if table.rows is None]
    if len(refused) == len(found):
        raise InputError(refused[0])
    for message in refused:
        log.warning(message)
    found = [(url, table) for url, table in found if table.rows is not None]
    headers = [frozenset(_keys(table)) for _, table in found]
    usual = Counter(filter(None, headers)).most_common(1)
    fits = [not usual or bool(header & usual[0][0]) for header in headers]
    if strangers := [url for (url, _), fit in zip(found, fits, strict=True) if not fit]:
        log.warning(
            f"Left out {counted(len(strangers), 'table')} with other headers, as on {strangers[0]}"
        )
    return [each for each, fit in zip(found, fits, strict=True) if fit]


def _keys(table: Table) -> list[str]:
    """Headers join whatever their letter case."""
    return unique_names(name.casefold() for name in table.header)


def _joined_header(tables: list[Table]) -> dict[str, str]:
    names: dict[str, str] = {}
    for table in tables:
        for key, name in zip(_keys(table), table.header, strict=True):
            names.setdefault(key, name)
    return dict(zip(names, unique_names(names.values()), strict=True))


def _records(table: Table, columns: dict[str, str]) -> list[dict[str, Any]]:
    blank, names = dict.fromkeys(columns.values()), [columns[key] for key in _keys(table)]
    return [blank | dict(zip(names, row, strict=True)) for row in table.rows or ()]


def _too_large(url: str, table: Table, most_cells: int) -> str:
    cause = f"Table {table.number} of {url} has more than {most_cells:,} cells"
    return f"{cause}; --max-table-cells raises the limit."


def _listing(found: list[Found]) -> str:
    lines = [
        f"\n  {table.number}{f' #{table.id}' if table.id else ''} of {url}: "
        + (table.caption or ", ".join(table.header))[:70]
        for url, table in found[:_MOST_LISTED]
    ]
    return "".join(lines) + ("\n  and more" if len(found) > _MOST_LISTED else "")
