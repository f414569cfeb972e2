"""Reads back what a crawl needs to go on."""

import sqlite3
import sys
from functools import lru_cache

from sitewalk.schedule.entries import FETCHED, Entry, Holding, Memory
from sitewalk.store.file import read_meta
from sitewalk.web.headers import Headers
from sitewalk.web.hosts import HostRecord, RobotsFile
from sitewalk.web.links import Links
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Answer, Failure, PageFacts, Skip

_ENTRIES = """
SELECT id, url, state, depth, reason, detail, status, content_type, has_body, is_page
FROM url LEFT JOIN answer USING (id)
"""
_ANSWER = """
SELECT status, next.url, is_page, title
FROM answer LEFT JOIN url AS next ON next.id = answer.redirect WHERE answer.id = ?
"""
_RESPONSE = """
SELECT status, headers, body FROM answer JOIN response ON response.id = response WHERE answer.id = ?
"""
_LINKS = """
SELECT kind, nofollow, url, state FROM link JOIN url ON url.id = target WHERE source = ?
"""


def load_memory(database: sqlite3.Connection, *, resumed: bool) -> Memory:
    shared_verdict = lru_cache(maxsize=256)(Skip)
    entries = {}
    for id, url, state, depth, reason, detail, status, *answer in database.execute(_ENTRIES):
        verdict = shared_verdict(reason, detail) if reason else None
        holding = Holding.of(status, *answer) if status else None
        entries[url] = Entry(id, url, sys.intern(state), verdict, depth, holding)
    with_cookies = frozenset(read_meta(database).get("hosts_with_cookies", ()))
    return Memory(entries, host_records(database), robots_files(database), resumed, with_cookies)


def host_records(database: sqlite3.Connection) -> list[HostRecord]:
    return [HostRecord(*row) for row in database.execute("SELECT * FROM host")]


def robots_files(database: sqlite3.Connection) -> list[RobotsFile]:
    rows = database.execute("SELECT * FROM robots ORDER BY fetched_at")
    return [
        RobotsFile(
            url, at, status, redirect, body, Failure(Reason(reason), detail) if reason else None
        )
        for url, at, status, redirect, body, reason, detail in rows
    ]


def recall(database: sqlite3.Connection, id: int) -> tuple[Answer, list[str]]:
    """As much of a stored answer as the scheduler acts on, and its links that have no answer."""
    status, redirect, is_page, title = database.execute(_ANSWER, (id,)).fetchone()
    urls: dict[tuple[str, int], list[str]] = {}
    unanswered = []
    for kind, nofollow, url, state in database.execute(_LINKS, (id,)):
        urls.setdefault((kind, nofollow), []).append(url)
        if kind == "link" and state != FETCHED:
            unanswered.append(url)
    links = [
        Links.to(kind, each, nofollow=bool(nofollow)) for (kind, nofollow), each in urls.items()
    ]
    page = PageFacts(title) if is_page else None
    return Answer(status, redirect=redirect, page=page, links=links), unanswered


def recall_response(database: sqlite3.Connection, id: int) -> Answer | None:
    """A stored answer as a browser needs it."""
    row = database.execute(_RESPONSE, (id,)).fetchone()
    return Answer(row[0], Headers(row[1]), body=row[2]) if row else None
