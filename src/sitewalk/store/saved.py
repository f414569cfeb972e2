"""Reads what a run must know of earlier ones before it begins."""

import json
import sqlite3
from collections import Counter
from collections.abc import Sequence
from typing import Any

from sitewalk.schedule.entries import State, Task
from sitewalk.schedule.rows import Saved
from sitewalk.store.file import read_meta
from sitewalk.web.hosts import HostRecord, RobotsFile
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Failure

# GROUP BY would sort every row.
_COUNTS = ", ".join(f"count(*) FILTER (WHERE state = '{state}')" for state in State)
_QUEUE_SIZES = "SELECT task, site, count(*) FROM url WHERE task IS NOT NULL GROUP BY task, site"
_SOME_PAGES = """
SELECT id, url FROM answer CROSS JOIN url USING (id) WHERE is_page ORDER BY answer.id {} LIMIT ?
"""


def load_saved(database: sqlite3.Connection, *, resumed: bool) -> Saved:
    run = database.execute
    return Saved(
        resumed=resumed,
        last_id=run("SELECT coalesce(max(id), 0) FROM url").fetchone()[0],
        pages=run("SELECT count(*) FROM answer WHERE is_page").fetchone()[0],
        states=Counter(dict(zip(State, run(f"SELECT {_COUNTS} FROM url").fetchone(), strict=True))),
        queue_sizes={(Task(task), site): count for task, site, count in run(_QUEUE_SIZES)},
        hosts=host_records(database),
        robots=robots_files(database),
        hosts_with_cookies=frozenset(read_meta(database).get("hosts_with_cookies", ())),
        lessons={key: json.loads(value) for key, value in run("SELECT key, value FROM lesson")},
    )


def first_and_last_pages(database: sqlite3.Connection, count: int) -> list[tuple[int, str]]:
    """So many from each end of the crawl, as id and URL."""
    ends = (database.execute(_SOME_PAGES.format(order), (count,)) for order in ("ASC", "DESC"))
    return sorted({row for rows in ends for row in rows})


def host_records(database: sqlite3.Connection, table: str = "host") -> list[HostRecord]:
    return [HostRecord(*row) for row in database.execute(f"SELECT * FROM {table}")]


def robots_files(database: sqlite3.Connection, table: str = "robots") -> list[RobotsFile]:
    rows = database.execute(f"SELECT * FROM {table} ORDER BY fetched_at")
    return list(map(robots_file_of, rows))


def robots_file_of(row: Sequence[Any]) -> RobotsFile:
    url, at, status, redirect, body, reason, detail = row
    failure = Failure(Reason(reason), detail) if reason else None
    return RobotsFile(url, at, status, redirect, body, failure)
