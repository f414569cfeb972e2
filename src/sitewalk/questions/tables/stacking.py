"""`--stack`: which tables can be joined, under what names, and which of their rows repeat."""

import logging
from collections import Counter

from sitewalk.parse.column_names import is_rank_name
from sitewalk.parse.tables import Table
from sitewalk.questions.repeats import Repeats
from sitewalk.questions.tables.finding import Found
from sitewalk.text import counted, unique_names

log = logging.getLogger("sitewalk")


def alike(found: list[Found]) -> list[Found]:
    """Without the tables that share no header with the commonest kind."""
    headers = [frozenset(keys(table)) for _, table in found]
    usual = Counter(filter(None, headers)).most_common(1)
    fits = [not usual or bool(header & usual[0][0]) for header in headers]
    if unlike := [url for (url, _), fit in zip(found, fits, strict=True) if not fit]:
        log.warning(
            f"Left out {counted(len(unlike), 'table')} with other headers, as on {unlike[0]}"
        )
    return [each for each, fit in zip(found, fits, strict=True) if fit]


def keys(table: Table) -> list[str]:
    """Headers join whatever their letter case."""
    return unique_names(name.casefold() for name in table.header)


def joined_header(tables: list[Table]) -> dict[str, str]:
    """Each key's name."""
    names: dict[str, str] = {}
    for table in tables:
        for key, name in zip(keys(table), table.header, strict=True):
            names.setdefault(key, name)
    return names


def repeated_rows(found: list[Found]) -> frozenset[int]:
    """The places, among all rows, of those that an earlier page has too. A note names the pages."""
    repeats, places, start = Repeats(), set(), 0
    for url, table in found:
        rows = _comparable_rows(table).items()
        places |= {start + at for at, row in rows if repeats.is_repeat(row, url)}
        start += table.length or 0
    repeats.tell()
    return frozenset(places)


def _comparable_rows(table: Table) -> dict[int, object]:
    """Without group headings, and without the numbering that a new sort order changes."""
    columns = dict(zip(keys(table), table.columns, strict=True))
    telling = sorted(key for key in columns if not is_rank_name(key)) or sorted(columns)
    names, headings = tuple(telling), dict(table.groups)
    rows = zip(*(columns[key].cells for key in telling), strict=True)
    return {at: (names, row) for at, row in enumerate(rows) if at not in headings}
