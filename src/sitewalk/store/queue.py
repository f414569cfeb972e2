"""Reads the `url` table for the scheduler: its queues, and what is known of a URL."""

import sqlite3
from collections.abc import Iterable
from typing import Any

from sitewalk.schedule.entries import NO_LEVEL, Entry, Part, Role, State, Task
from sitewalk.schedule.rows import Refill
from sitewalk.store.reader import as_json
from sitewalk.web.headers import Headers
from sitewalk.web.links import Links
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Answer, Failure, PageFacts, Skip

_ENTRIES = """
SELECT url.id, url.url, url.state, url.reason, url.detail, url.depth, url.have, url.roles,
    url.level, url.hops, url.fed_by, url.blame, url.task, url.priority, url.sort_key, next.url
FROM url LEFT JOIN answer USING (id) LEFT JOIN url AS next ON next.id = answer.redirect
"""
_BY_URL = f"{_ENTRIES} WHERE url.url IN (SELECT value FROM json_each(?))"
_NEXT_IN_QUEUE = f"""
{_ENTRIES}
WHERE url.task = ? AND url.site = ? AND (url.priority, url.sort_key, url.id) > (?, ?, ?)
ORDER BY url.priority, url.sort_key, url.id LIMIT ?
"""
_RESPONSE = """
SELECT status, headers, body FROM answer JOIN response ON response.id = response WHERE answer.id = ?
"""
_LINKS = """
SELECT kind, nofollow, url, have = 0 OR roles & ?
FROM link JOIN url ON url.id = target WHERE source = ?
"""


class QueueReader:
    """It uses the writer's connection, and so sees what is not yet committed."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def next_rows(self, refill: Refill) -> list[Entry]:
        place = (refill.task, refill.site, *refill.after, refill.limit)
        return [_entry(row) for row in self._database.execute(_NEXT_IN_QUEUE, place)]

    def entries(self, urls: Iterable[str]) -> list[Entry]:
        """Those of these URLs that the file has, and of where their redirects lead."""
        found: dict[str, Entry] = {}
        wanted = set(urls)
        while wanted:
            entries = [_entry(row) for row in self._database.execute(_BY_URL, (as_json(wanted),))]
            found.update((entry.url, entry) for entry in entries)
            wanted = {e.redirect for e in entries if e.redirect and e.redirect not in found}
        return list(found.values())

    def links(self, id: int) -> tuple[Answer, bool]:
        """A stored answer's links, and whether it matters if any of them acts."""
        query = "SELECT status, is_page, title FROM answer WHERE id = ?"
        status, is_page, title = self._database.execute(query, (id,)).fetchone()
        urls: dict[tuple[str, int], list[str]] = {}
        may_act = False
        for kind, nofollow, url, is_open in self._database.execute(_LINKS, (Role.ACTING_LINK, id)):
            urls.setdefault((kind, nofollow), []).append(url)
            may_act = may_act or (is_open and kind == "link")
        links = [
            Links.to(kind, each, nofollow=bool(nofollow)) for (kind, nofollow), each in urls.items()
        ]
        return Answer(status, page=PageFacts(title) if is_page else None, links=links), may_act

    def response(self, id: int) -> Answer | None:
        row = self._database.execute(_RESPONSE, (id,)).fetchone()
        return Answer(row[0], Headers(row[1]), body=row[2]) if row else None


def _entry(row: tuple[Any, ...]) -> Entry:
    id, url, state, reason, detail, depth, have, roles, level, hops, *rest = row
    fed_by, blame, task, priority, sort_key, redirect = rest
    entry = Entry(
        *(id, url, State(state), None, depth, Part(have), Role(roles)),
        *(NO_LEVEL if level is None else level, hops, fed_by, blame),
        redirect=redirect,
    )
    if task:
        entry.task, entry.priority, entry.sort_key = Task(task), priority, sort_key
    if reason:
        entry.verdict = (Failure if entry.state is State.FAILED else Skip)(Reason(reason), detail)
    if reason == Reason.ACTION:
        entry.sign = Skip(Reason.ACTION, detail)
    return entry
