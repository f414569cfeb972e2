"""Any read-only query."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

from sitewalk.errors import InputError
from sitewalk.records import Rows
from sitewalk.store.file import connect, explained
from sitewalk.store.migrations import FORMAT_VERSION, pages_query, requests_query
from sitewalk.store.reader import Reader
from sitewalk.text import unique_names

_READING = {
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
}
_READING_PRAGMAS = {"table_info", "table_xinfo", "table_list", "integrity_check", "quick_check"}
_REFUSAL = re.compile("authorized|modif")  # SQLite has only its general error code for these


def sql(reader: Reader, query: str, parameters: Sequence[object] = ()) -> Rows:
    results = _results(reader, query, parameters)
    columns = unique_names(next(results))
    return Rows(columns, (dict(zip(columns, row, strict=True)) for row in results))


def _results(reader: Reader, query: str, parameters: Sequence[object]) -> Iterator[Any]:
    """The column names, then the rows. The guard needs a connection of its own."""
    with closing(connect(reader.path)) as database:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version < FORMAT_VERSION:
            database.execute(f"CREATE TEMP VIEW pages AS {pages_query(version)}")
            database.execute(f"CREATE TEMP VIEW requests AS {requests_query(version)}")
        database.execute("PRAGMA query_only = ON")
        database.set_authorizer(_only_reading)
        # Going back to Python now and then lets Ctrl-C end a long query.
        database.set_progress_handler(lambda: 0, 100_000)
        try:
            cursor = database.execute(query, parameters)
            if cursor.description is None:
                raise InputError("Give a query, such as: SELECT url, status FROM pages")
            yield [column[0] for column in cursor.description]
            yield from cursor
        except (sqlite3.Error, ValueError, OverflowError) as error:
            raise _complaint(reader, error) from error


def _only_reading(action: int, first: str | None, second: str | None, *_: object) -> int:
    is_look = action == sqlite3.SQLITE_PRAGMA and (
        (first or "").lower() in _READING_PRAGMAS
        or (first in ("user_version", "application_id", "data_version") and second is None)
    )
    # Table-valued functions such as json_each declare themselves by "updating" the schema.
    is_declaration = action == sqlite3.SQLITE_UPDATE and first == "sqlite_master"
    return (
        sqlite3.SQLITE_OK
        if action in _READING or is_look or is_declaration
        else sqlite3.SQLITE_DENY
    )


def _complaint(reader: Reader, error: Exception) -> BaseException:
    code = getattr(error, "sqlite_errorcode", None)
    if code == sqlite3.SQLITE_INTERRUPT:
        return KeyboardInterrupt()
    if code == sqlite3.SQLITE_CORRUPT:
        with explained(reader.path):
            raise error
    if isinstance(error, InputError):
        return error
    if code in (sqlite3.SQLITE_AUTH, sqlite3.SQLITE_READONLY) or _REFUSAL.search(str(error)):
        return InputError("A query can only read the crawl file, and this one would do more.")
    return InputError(
        f"The query failed: {str(error).rstrip('.')}. "
        "The views are `pages`, `links` and `requests`."
    )
