"""Tables that are worked out from the pages. They are no part of the file's format."""

import json
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import ClassVar, NamedTuple

from sitewalk.errors import CrawlFileError
from sitewalk.store.file import connect, disconnect, explained, leave_one_file
from sitewalk.store.lock import WriterLock


class Tables(NamedTuple):
    """Some that are made together."""

    state: str  # the name of the table that says what they were made from
    definitions: Mapping[str, str]  # by name, with `{}` for it

    @property
    def names(self) -> list[str]:
        return [self.state, *self.definitions]


class Derived:
    """They go into the file if they can, and else into temporary tables.

    Temporary tables hide the file's own of the same name, so queries need not know which.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = connect(path)
        self._schema = "main"

    def close(self) -> None:
        disconnect(self.database, self.path)

    def are_made_from(self, tables: Tables, source: object) -> bool:
        """`source` is any JSON value that changes whenever the tables would."""
        with suppress(sqlite3.OperationalError):  # there is no such table yet
            row = self.database.execute(f"SELECT source FROM {tables.state}").fetchone()
            return bool(row == (json.dumps(source),))
        return False

    @contextmanager
    def remaking(self, tables: Tables, source: object) -> Iterator[None]:
        """The block fills the empty tables. If it fails, the old ones stay."""
        with ExitStack() as stack, explained(self.path):
            if self._schema == "main" and not self._lock(stack):
                self._schema = "temp"
            definitions = {tables.state: "CREATE TABLE {} (source TEXT)", **tables.definitions}
            with self.database:
                self.database.execute("BEGIN")
                for name, definition in definitions.items():
                    self.drop(name)
                    self.database.execute(definition.format(f"{self._schema}.{name}"))
                yield
                self.database.execute(
                    f"INSERT INTO {tables.state} VALUES (?)", (json.dumps(source),)
                )

    def drop(self, name: str) -> None:
        self.database.execute(f"DROP TABLE IF EXISTS {self._schema}.{name}")

    def _lock(self, stack: ExitStack) -> bool:
        """Whether we may write the file: not if it is read-only, being crawled or being read."""
        if not (self.path.stat().st_mode & 0o222 and os.access(self.path, os.W_OK)):
            return False
        with suppress(CrawlFileError), explained(self.path):
            stack.callback(WriterLock(self.path).release)
            # In write-ahead mode, other readers neither wait for us nor hold us up.
            with _waiting_briefly(self.database):
                self.database.execute("PRAGMA journal_mode = WAL")
            stack.callback(leave_one_file, self.database)
            return True
        return False


class DerivedTables:
    """A subclass names its tables, and adds the queries on them."""

    tables: ClassVar[Tables]

    def __init__(self, derived: Derived) -> None:
        self._derived = derived
        self._database = derived.database

    def is_made_from(self, source: object) -> bool:
        return self._derived.are_made_from(self.tables, source)

    def remaking(self, source: object) -> AbstractContextManager[None]:
        return self._derived.remaking(self.tables, source)


@contextmanager
def _waiting_briefly(database: sqlite3.Connection) -> Iterator[None]:
    (usual,) = database.execute("PRAGMA busy_timeout").fetchone()
    database.execute("PRAGMA busy_timeout = 500")
    try:
        yield
    finally:
        database.execute(f"PRAGMA busy_timeout = {usual}")
