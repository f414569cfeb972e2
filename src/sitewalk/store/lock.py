"""One writer at a time for a crawl file."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from sitewalk.errors import CrawlFileError
from sitewalk.store.file import explained


class BusyError(CrawlFileError):
    """A crawl is writing the file."""


class WriterLock:
    """An empty side database, held open: the one lock that every system drops on `kill -9`."""

    def __init__(self, path: Path) -> None:
        self._path = Path(f"{path.resolve()}-lock")
        with explained(path):
            self._database = sqlite3.connect(self._path, timeout=0, isolation_level=None)
            try:
                self._database.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                self._database.close()
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise BusyError(
                    f"Another crawl is writing {path}, or a first `search` or `text` is. "
                    "Wait for it, or crawl into another file."
                ) from None

    def release(self) -> None:
        self._database.close()
        with suppress(OSError):  # on Windows, if the next writer has it open already
            self._path.unlink()
