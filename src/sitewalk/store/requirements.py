"""The SQLite that we need. On Linux, Python uses the system's, which may be old."""

import sqlite3
from contextlib import closing
from functools import cache

from sitewalk.errors import CrawlFileError

OLDEST = (3, 30)  # for FILTER on an aggregate

_EXTENSIONS = {
    "JSON": "SELECT json_array()",
    "FTS5": "CREATE VIRTUAL TABLE probe USING fts5(text)",
}
_REMEDY = "A Python from conda-forge, uv or python.org brings its own."


@cache
def check_sqlite(extension: str = "JSON") -> None:
    """Every command needs JSON, and only a search needs FTS5."""
    has = f"This Python uses SQLite {sqlite3.sqlite_version}"
    if sqlite3.sqlite_version_info < OLDEST:
        oldest = ".".join(map(str, OLDEST))
        raise CrawlFileError(f"{has}, and sitewalk needs {oldest} or later. {_REMEDY}")
    with closing(sqlite3.connect(":memory:")) as database:
        try:
            database.execute(_EXTENSIONS[extension])
        except sqlite3.OperationalError:
            raise CrawlFileError(f"{has}, built without {extension}. {_REMEDY}") from None
