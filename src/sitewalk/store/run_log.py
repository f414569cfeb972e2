"""Writes the log of a run: the run itself, its requests, and each robots.txt that it read.

The log says what servers saw. So it is never staged, and it outlasts work that is rolled back.
"""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any

from sitewalk.web.hosts import RobotsFile
from sitewalk.web.runs import RequestRecord

_THIS_RUN = "(SELECT max(id) FROM run)"
_ADD_REQUEST = f"""
INSERT INTO request (run, {", ".join(RequestRecord._fields)})
VALUES (?{", ?" * len(RequestRecord._fields)})
"""
FORGET_EARLIER_RUNS = (
    *(f"DELETE FROM earlier_{name}" for name in ("meta", "host", "robots")),
    f"DELETE FROM request WHERE run IS NOT {_THIS_RUN}",
    f"DELETE FROM robots_log WHERE run != {_THIS_RUN}",
    f"DELETE FROM run WHERE id != {_THIS_RUN}",
    "UPDATE request SET run = 1",
    "UPDATE robots_log SET run = 1",
    "UPDATE run SET id = 1",
)


class RunLog:
    """Its records wait in memory for the next commit."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._requests: list[RequestRecord] = []
        self._robots: list[RobotsFile] = []

    def begin(self, now: float, options: dict[str, Any], access: Sequence[str]) -> None:
        self._database.execute(
            "INSERT INTO run (began_at, options, access) VALUES (?, ?, ?)",
            (now, json.dumps(options), json.dumps(access)),
        )

    def end(self, now: float, how: str) -> None:
        self._database.execute(
            f"UPDATE run SET ended_at = ?, ended = ? WHERE id = {_THIS_RUN}", (now, how)
        )

    def add(self, requests: Iterable[RequestRecord], robots: Iterable[RobotsFile] = ()) -> None:
        self._requests += requests
        self._robots += robots

    def commit(self) -> None:
        """Commit the open transaction, with the waiting records in it."""
        database = self._database
        (run,) = database.execute(f"SELECT {_THIS_RUN}").fetchone()
        database.executemany(_ADD_REQUEST, ((run, *each) for each in self._requests))
        database.executemany(
            "INSERT INTO robots_log VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [(run, *file[:-1], *(file.failure or (None, None))) for file in self._robots],
        )
        database.commit()
        self._requests, self._robots = [], []
