"""Writes a crawl. A page, its links and the URLs that it queues always commit together."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields
from functools import cache
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any

from sitewalk.schedule.entries import Entry
from sitewalk.schedule.rows import Changes
from sitewalk.store import bodies, content_table, pdf_table, search_index
from sitewalk.store.file import connect, explained, leave_one_file, write_meta
from sitewalk.store.migrations import add_functions, migrate
from sitewalk.store.run_log import FORGET_EARLIER_RUNS, RunLog
from sitewalk.urls.parts import site_of
from sitewalk.web.bodies import Piece
from sitewalk.web.hosts import HostRecord, RobotsFile
from sitewalk.web.levels import NO_LEVEL
from sitewalk.web.links import Links
from sitewalk.web.results import Answer, PageFacts
from sitewalk.web.runs import RequestRecord

COMMIT_EVERY = 0.5  # seconds: the most that a kill can lose

_LINKS_AT_ONCE = 64
_NO_PAGE = PageFacts(None)
_host_row = attrgetter(*(field.name for field in fields(HostRecord)))
_SAVE_URL = """
INSERT INTO url VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET
    (state, depth, reason, detail, have, roles, level, hops, fed_by, blame)
        = (?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12),
    (task, site, priority, sort_key, referrer) = (?13, ?14, ?15, ?16, ?17)
"""
_TABLES = ("link", "response", "answer", "url", "robots", "host", "meta", "lesson")
_RESET_HOSTS = """
UPDATE host
SET requests = 0, received = 0, smallest_gap = NULL, pauses = 0, paused_seconds = 0, address = ''
"""
_KEEP_PAUSES = """
INSERT INTO main.host SELECT * FROM temp.host WHERE paused_until
ON CONFLICT (host) DO UPDATE SET paused_until = excluded.paused_until
"""
_DERIVED = (
    *content_table.TABLES.names,
    *pdf_table.TABLES.names,
    *search_index.TABLES.names,
    *search_index.RETIRED,
)
_DROP_DERIVED = [f"DROP TABLE IF EXISTS {table}" for table in _DERIVED]
# A URL that is fetched anew, or no longer counts as fetched, takes its old rows with it.
_KEEP_IN_STEP = """
CREATE TEMP TRIGGER forget_answer AFTER DELETE ON answer BEGIN
    DELETE FROM response WHERE id = old.response;
    DELETE FROM link WHERE source = old.id;
END
"""


@cache
def _insert_links(rows: int) -> str:
    values = ", ".join(["(?1, ?2, ?3, ?, ?, ?)"] * rows)
    return (
        f"INSERT OR IGNORE INTO link (source, kind, nofollow, target, count, text) VALUES {values}"
    )


def _url_row(entry: Entry, queue_of: Callable[[str], str]) -> tuple[object, ...]:
    """Enums go as plain values, which the driver binds several times as fast."""
    reason, detail = entry.verdict or (None, None)
    level = None if entry.level == NO_LEVEL else entry.level
    lead = entry.lead and json.dumps(entry.lead, ensure_ascii=False)
    place: tuple[object, ...] = (None, None, None, None)
    if entry.task:
        place = int(entry.task), queue_of(entry.url), entry.priority, entry.sort_key
    return (
        *(entry.id, entry.url, str(entry.state), entry.depth, reason, detail),
        *(int(entry.have), int(entry.roles), level, entry.hops, lead, entry.blame, *place),
        entry.referrer,
    )


class Writer:
    def __init__(self, path: Path, queue_of: Callable[[str], str] = site_of) -> None:
        """`queue_of` gives the site in whose queue a URL waits."""
        self.path = path
        self._queue_of = queue_of
        self.database = connect(path)
        self.is_staging = False
        self._waits_for_page = False  # since no document may take the place of pages
        self._log = RunLog(self.database)
        self._forgetting: tuple[str, ...] = ()  # what else goes when the old crawl does
        self._commit_at = 0.0
        with explained(path):
            self.database.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                "PRAGMA cache_size = -32000; PRAGMA wal_autocheckpoint = 8000;"
            )
            migrate(self.database)
            add_functions(self.database)
            self.database.create_function("site_of", 1, queue_of, deterministic=True)
            self.database.execute(_KEEP_IN_STEP)

    def write(self, changes: Changes, now: float) -> None:
        self._log.add(changes.requests, changes.robots)
        with explained(self.path):
            if changes.entries or changes.hosts or changes.robots or changes.lessons:
                self._begin(now)
                self._write(changes, now)
                if self.is_staging:
                    self._promote_if_started(changes)
            if self.database.in_transaction and (changes.urgent or now >= self._commit_at):
                self._log.commit()

    def add_piece(self, piece: Piece, now: float) -> None:
        """Of a download that is under way. Its answer will name it, or `sweep` delete it."""
        with explained(self.path):
            self._begin(now)
            bodies.add_piece(self.database, piece)
            if now >= self._commit_at:
                self._log.commit()

    def add_robots(self, files: Sequence[RobotsFile]) -> None:
        """Those of an archive. No run has read them, so they are not logged."""
        with explained(self.path):
            self._begin(0.0)
            self._write_robots(files)

    @property
    def has_committed_all(self) -> bool:
        return not self.database.in_transaction

    def _begin(self, now: float) -> None:
        if not self.database.in_transaction:
            self.database.execute("BEGIN IMMEDIATE")
            self._commit_at = now + COMMIT_EVERY

    def _write(self, changes: Changes, now: float) -> None:
        database = self.database
        database.executemany("DELETE FROM answer WHERE id = ?", [(id,) for id in changes.outdated])
        database.executemany(
            _SAVE_URL, (_url_row(each, self._queue_of) for each in changes.entries)
        )
        for entry, (answer, redirect, targets) in changes.answers.items():
            self._write_answer(entry.id, answer, redirect.id if redirect else None, now)
            for links, entries in targets:
                self._write_links(entry.id, links, entries)
        for entry, targets in changes.new_links.items():
            for links, entries in targets:
                self._write_links(entry.id, links, entries)
        if changes.hosts_with_cookies is not None:
            write_meta(database, {"hosts_with_cookies": changes.hosts_with_cookies})
        database.executemany(
            "INSERT OR REPLACE INTO lesson VALUES (?, ?)",
            [(key, json.dumps(lesson)) for key, lesson in changes.lessons.items()],
        )
        database.executemany(
            "INSERT OR REPLACE INTO host VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            map(_host_row, changes.hosts),
        )
        self._write_robots(changes.robots)

    def _write_robots(self, files: Sequence[RobotsFile]) -> None:
        self.database.executemany(
            "INSERT OR REPLACE INTO robots VALUES (?, ?, ?, ?, ?, ?, ?)",
            [(*file[:-1], *(file.failure or (None, None))) for file in files],
        )

    def _write_answer(self, id: int, answer: Answer, redirect: int | None, now: float) -> None:
        body, pieces = bodies.place_body(self.database, answer)
        response = self.database.execute(
            "INSERT INTO response VALUES (NULL, ?, ?, ?, ?, ?)",
            (
                answer.fetched_at or now,
                str(answer.headers),
                body,
                *(answer.as_sent or (None, None)),
            ),
        ).lastrowid
        page = answer.page or _NO_PAGE
        self.database.execute(
            "INSERT INTO answer VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(id, answer.status, answer.content_type, answer.size, redirect, response),
                *(answer.has_body, answer.page is not None),
                *(page.title, page.description, page.canonical, answer.page and page.noindex),
                *(answer.seconds, pieces),
            ),
        )

    def _write_links(self, source: int, links: Links, targets: list[Entry]) -> None:
        """Many rows a statement, in the table's order: each of the two saves a third or more."""
        rows = sorted(zip([each.id for each in targets], links.counts, links.texts, strict=True))
        for start in range(0, len(rows), _LINKS_AT_ONCE):
            some = rows[start : start + _LINKS_AT_ONCE]
            self.database.execute(
                _insert_links(len(some)),
                [source, links.kind, int(links.nofollow), *chain.from_iterable(some)],
            )

    def has_started(self) -> bool:
        """Whether it holds a page, or a document that was a start URL."""
        query = "SELECT 1 FROM url JOIN answer USING (id) WHERE depth = 0 AND has_body"
        return self._has_pages() or bool(self.database.execute(query).fetchone())

    def _has_pages(self) -> bool:
        return bool(self.database.execute("SELECT 1 FROM answer WHERE is_page").fetchone())

    def start_afresh(self, *, forgets_runs: bool) -> None:
        """The hosts' records stay: a pause that one asked for binds a fresh crawl too.

        If the old crawl has started, the new one is staged until a start URL gives as much. Till
        then it goes into temporary tables, which hide the file's own of the same names.
        """
        self.is_staging, self._waits_for_page = self.has_started(), self._has_pages()
        self._forgetting = FORGET_EARLIER_RUNS if forgets_runs else ()
        if self.is_staging:
            definitions = dict(self.database.execute("SELECT name, sql FROM sqlite_master"))
            self.run(
                *(definitions[name].replace("TABLE", "TEMP TABLE", 1) for name in _TABLES),
                definitions["queue"].replace("INDEX ", "INDEX temp.", 1),
                "INSERT INTO temp.host SELECT * FROM main.host",
                "DROP TRIGGER forget_answer",
                _KEEP_IN_STEP,
            )
        else:
            self.run(*(f"DELETE FROM {name}" for name in _TABLES if name != "host"), *_DROP_DERIVED)
            self.run(*self._forgetting)
        self.run(_RESET_HOSTS)

    def _promote_if_started(self, changes: Changes) -> None:
        starts = [each.answer for entry, each in changes.answers.items() if entry.depth == 0]
        if any(each.page if self._waits_for_page else each.has_body for each in starts):
            self._replace_old_crawl()
        elif changes.urgent:
            self.run(_KEEP_PAUSES)

    def _replace_old_crawl(self) -> None:
        self.is_staging = False
        for name in _TABLES:
            self.run(
                f"DELETE FROM main.{name}",
                f"INSERT INTO main.{name} SELECT * FROM temp.{name}",
                f"DROP TABLE temp.{name}",
            )
        self.run(*_DROP_DERIVED, *self._forgetting, _KEEP_IN_STEP)

    def run(self, *statements: str) -> None:
        with explained(self.path):
            self._begin(0.0)
            for statement in statements:
                self.database.execute(statement)

    def commit(self, **meta: Any) -> None:
        with explained(self.path):
            self._begin(0.0)
            write_meta(self.database, meta)
            self._log.commit()

    def begin_run(self, now: float, options: dict[str, Any], access: Sequence[str]) -> None:
        with explained(self.path):
            self._begin(0.0)
            self._log.begin(now, options, access)

    def end_run(self, now: float, how: str, last_requests: Sequence[RequestRecord]) -> None:
        """Drop uncommitted work, which an error may have left half done, but log its requests."""
        self._log.add(last_requests)
        with explained(self.path):
            self.database.rollback()
            self._begin(0.0)
            self._log.end(now, how)
            self._log.commit()

    def sweep(self) -> None:
        """Call when no download is under way. A file that is then mostly empty shrinks."""
        with explained(self.path):
            if not bodies.sweep(self.database):
                return
            (free,) = self.database.execute("PRAGMA freelist_count").fetchone()
            (in_all,) = self.database.execute("PRAGMA page_count").fetchone()
            if free > in_all / 2:
                with suppress(sqlite3.OperationalError):  # the next run can use the room
                    self.database.execute("VACUUM")

    def close(self) -> None:
        """Drop anything uncommitted, and leave one file with no side files."""
        leave_one_file(self.database)
        self.database.close()
