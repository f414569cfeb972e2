"""Lists a site's tables, and finds the ones that a user means."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from sitewalk.errors import InputError
from sitewalk.parse.document import parse_page
from sitewalk.parse.table_choice import Fit, TableChoice, table_choice
from sitewalk.parse.tables import Table, read_tables
from sitewalk.questions.each_page import each_page
from sitewalk.records import TableInfo
from sitewalk.store.reader import Reader
from sitewalk.web.results import StoredPage

log = logging.getLogger("sitewalk")

_MOST_LISTED = 12


class Found(NamedTuple):
    url: str
    table: Table


@dataclass(frozen=True)
class _Search:
    """A task for `each_page`. With neither `exact` nor `named`, it finds every table."""

    most_cells: int
    links: bool = False
    exact: int | str | None = None
    named: TableChoice | None = None

    def __call__(self, page: StoredPage) -> list[Table]:
        links_from = page.url if self.links else None
        tables = read_tables(parse_page(page), self.exact, self.most_cells, links_from)
        if self.named is None:
            return tables
        fits = [self.named.fit(table.caption, table.heading) for table in tables]
        best = max([*fits, Fit.BEGINNINGS])
        return [table for table, fit in zip(tables, fits, strict=True) if fit == best]

    def run(self, reader: Reader, pages: Sequence[str] | str) -> Iterator[Found]:
        for page, tables in each_page(reader, reader.pages(pages), self):
            yield from (Found(page.url, table) for table in tables)


def list_tables(reader: Reader, pages: Sequence[str] | str, most_cells: int) -> Iterator[TableInfo]:
    for url, table in _Search(most_cells).run(reader, pages):
        if table.length is None:
            log.warning(_too_large(url, table, most_cells))
        width = None if table.length is None else len(table.columns)
        yield TableInfo(
            url, table.number, table.id, table.caption, table.length, width, table.heading
        )


def find_tables(
    reader: Reader,
    which: int | str,
    pages: Sequence[str] | str,
    *,
    stack: bool,
    links: bool,
    most_cells: int,
) -> list[Found]:
    """One table, or with `stack` one or more. Otherwise it raises an error that lists some."""
    choice, search = table_choice(which), _Search(most_cells, links)
    found = []
    if choice.exact is not None:
        matches = replace(search, exact=choice.exact).run(reader, pages)
        found = list(matches) if stack else _first(matches)
    if not found and choice.words:
        matches = replace(search, named=choice).run(reader, pages)
        found = list(matches) if stack else _best(matches, choice)
    if not found:
        there = _listing(_first(_Search(most_cells).run(reader, pages)))
        name = f"with “{which}” in its caption or heading" if choice.words else which
        raise InputError(
            f"There is no table {name}. "
            + (
                f"These are there:{there}"
                if there
                else "No page that was read has a table; from a URL, --depth reads more."
            )
        )
    if len(found) > 1 and not stack:
        how = "with --page" if len({url for url, _ in found}) > 1 else "one with --table NUMBER"
        raise InputError(
            f"Several tables match. Join them with --stack, or choose {how}:{_listing(found)}"
        )
    return _within_limit(found, most_cells)


def _first(matches: Iterable[Found]) -> list[Found]:
    return list(islice(matches, _MOST_LISTED + 1))


def _best(matches: Iterable[Found], choice: TableChoice) -> list[Found]:
    by_fit: dict[Fit, list[Found]] = {}
    for match in matches:
        alike = by_fit.setdefault(choice.fit(match.table.caption, match.table.heading), [])
        if len(alike) <= _MOST_LISTED:
            alike.append(match)
    return by_fit[max(by_fit)] if by_fit else []


def _within_limit(found: list[Found], most_cells: int) -> list[Found]:
    refused = [_too_large(url, table, most_cells) for url, table in found if table.length is None]
    if len(refused) == len(found):
        raise InputError(refused[0])
    for message in refused:
        log.warning(message)
    return [each for each in found if each.table.length is not None]


def _too_large(url: str, table: Table, most_cells: int) -> str:
    cause = f"Table {table.number} of {url} has more than {most_cells:,} cells"
    return f"{cause}; --max-table-cells raises the limit."


def _listing(found: list[Found]) -> str:
    lines = [
        f"\n  {table.number}{f' #{table.id}' if table.id else ''} of {url}: {_description(table)}"
        for url, table in found[:_MOST_LISTED]
    ]
    return "".join(lines) + ("\n  and more" if len(found) > _MOST_LISTED else "")


def _description(table: Table) -> str:
    """Several tables may stand under one heading, so their columns tell them apart."""
    if table.caption:
        return table.caption[:70]
    columns = ", ".join(table.header)
    return f"{table.heading[:70]} ({columns[:40]})" if table.heading else columns[:70]
