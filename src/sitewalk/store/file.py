"""Recognising, creating and opening crawl files."""

import json
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sitewalk.errors import CrawlFileError
from sitewalk.files.outputs import draft_for
from sitewalk.store.header import APPLICATION_ID, read_header, sqlite_uri
from sitewalk.store.migrations import FORMAT_VERSION, migrate
from sitewalk.store.requirements import check_sqlite
from sitewalk.urls.typed import shown

_PAGE_SIZE = 8192
_URL = re.compile("https?:/", re.IGNORECASE)  # as a `Path` spells it


def create(path: Path, meta: dict[str, Any]) -> None:
    check_sqlite()
    with draft_for(path) as draft, explained(path), closing(sqlite3.connect(draft)) as database:
        database.executescript(
            f"PRAGMA page_size = {_PAGE_SIZE}; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
            f"PRAGMA application_id = {APPLICATION_ID};"
        )
        migrate(database)
        write_meta(database, meta)
        database.commit()
        remove_side_files(path)


def remove_side_files(path: Path) -> None:
    """Before a new file takes its place: SQLite would replay the old one's journal."""
    for stale in ("-wal", "-shm", "-journal"):
        Path(f"{path}{stale}").unlink(missing_ok=True)


def connect(path: Path) -> sqlite3.Connection:
    """Open an existing crawl file. Any other file is refused, and is not touched."""
    check_sqlite()
    if not path.is_file():
        name = shown(str(path)).replace(":/", "://", 1) if _URL.match(str(path)) else path
        raise CrawlFileError(f"There is no file {name}. `sitewalk crawl URL -o FILE` makes one.")
    uri = sqlite_uri(path.resolve())
    with explained(path):
        _identify(path)
        # Where it may write, the last connection to close folds the log back into the one file.
        mode = "immutable=1" if _is_frozen_in_wal_mode(path) else "mode=rw"
        database = sqlite3.connect(f"{uri}?{mode}", uri=True, isolation_level=None, timeout=10)
        try:
            database.execute("SELECT count(*) FROM meta")
        except sqlite3.Error:
            database.close()
            raise
    return database


def _identify(path: Path) -> None:
    application, version, page_size = read_header(path)
    if application != APPLICATION_ID:
        raise _foreign(path)
    if version > FORMAT_VERSION:
        raise CrawlFileError(
            f"{path} has format {version}, from a newer sitewalk; this one reads up to "
            f"{FORMAT_VERSION}. Upgrade sitewalk."
        )
    if path.stat().st_size % page_size and not Path(f"{path}-wal").exists():
        raise _damaged(path)


def _is_frozen_in_wal_mode(path: Path) -> bool:
    """Such a file is whole, but SQLite would want to make side files, and here it cannot."""
    file = path.resolve()
    if os.access(file.parent, os.W_OK) or Path(f"{file}-wal").exists():
        return False
    try:
        with closing(sqlite3.connect(f"{sqlite_uri(file)}?mode=ro", uri=True)) as probe:
            probe.execute("SELECT count(*) FROM meta")
    except sqlite3.OperationalError as error:
        return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
    return False


def disconnect(database: sqlite3.Connection, path: Path) -> None:
    """Close a reader's connection. One that outlasted a crawl ends write-ahead mode for it."""
    with suppress(sqlite3.Error):
        in_wal_mode = database.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        if in_wal_mode and not Path(f"{path.resolve()}-lock").exists():
            database.execute("PRAGMA query_only = OFF")
            leave_one_file(database)
    database.close()


def leave_one_file(database: sqlite3.Connection) -> None:
    """End write-ahead mode. With a reader connected that fails, and the last to leave tidies up."""
    with suppress(sqlite3.OperationalError):
        database.rollback()
        database.executescript("PRAGMA busy_timeout = 200; PRAGMA journal_mode = DELETE")


def read_meta(database: sqlite3.Connection) -> dict[str, Any]:
    return {key: json.loads(value) for key, value in database.execute("SELECT * FROM meta")}


def write_meta(database: sqlite3.Connection, meta: dict[str, Any]) -> None:
    rows = [(key, json.dumps(value)) for key, value in meta.items()]
    database.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", rows)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's errors about a file into ours."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_NOTADB:
                raise _foreign(path) from error
            case sqlite3.SQLITE_CORRUPT:
                raise _damaged(path) from error
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                remedy = "Is the disk full? Make room and run the command again: the file is sound."
            case sqlite3.SQLITE_BUSY:
                remedy = "Another program is using it; try again when that has finished."
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
                remedy = "Check that its folder exists, and that you may write there."
            case _:
                raise
        raise CrawlFileError(f"Cannot use {path}: {error}. {remedy}") from error


def _foreign(path: Path) -> CrawlFileError:
    return CrawlFileError(f"{path} is not a sitewalk crawl file, and was left as it is.")


def _damaged(path: Path) -> CrawlFileError:
    return CrawlFileError(
        f"{path} is truncated or damaged. Copy it again, or crawl into a new file."
    )
