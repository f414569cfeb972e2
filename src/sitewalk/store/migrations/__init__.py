"""Each numbered file here turns the format before it into its own. A new file runs them all."""

import sqlite3
from pathlib import Path

from sitewalk.urls.parts import site_of

FORMAT_VERSION = 6


def add_functions(database: sqlite3.Connection) -> None:
    database.create_function("site_of", 1, site_of, deterministic=True)


def migrate(database: sqlite3.Connection) -> None:
    """Bring the file to the present format, in one transaction, which a kill cannot spoil."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version == FORMAT_VERSION:
        return
    add_functions(database)
    steps = "".join(map(_script, range(version + 1, FORMAT_VERSION + 1)))
    database.executescript(
        f"BEGIN IMMEDIATE; {steps} PRAGMA user_version = {FORMAT_VERSION}; COMMIT;"
        # The header must show the new format, since it is read without the log.
        "PRAGMA wal_checkpoint;"
    )


def pages_query(version: int) -> str:
    """A query for the rows of today's `pages` view, in a file of this format."""
    if version >= 4:
        return "SELECT * FROM main.pages"
    pages, logged = _query_of("VIEW pages"), _query_of("TABLE logged")
    if version == 1:  # it has no log of requests
        return pages.replace("answer.seconds", "NULL")
    pages = pages.replace("answer.seconds", "logged.seconds")
    return f"{pages} LEFT JOIN ({logged}) AS logged ON logged.id = url.id"


def requests_query(version: int) -> str:
    """The same for the `requests` view. Format 1 has no log, and the next three have no runs."""
    if version >= 5:
        return "SELECT * FROM main.requests"
    added = "NULL AS run, NULL AS host, NULL AS delivery, NULL AS failure, NULL AS forbidden_by"
    if version == 1:
        first = "NULL AS url, NULL AS began_at, NULL AS seconds, NULL AS status"
        return f"SELECT {first}, {added} WHERE 0"
    return f"SELECT *, {added} FROM main.requests"


def _query_of(name: str) -> str:
    return _script(4).partition(f"{name} AS")[2].partition(";")[0]


def _script(version: int) -> str:
    (file,) = Path(__file__).parent.glob(f"{version}_*.sql")
    return file.read_text(encoding="utf-8")
