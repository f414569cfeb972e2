"""Reads the `url` table for the scheduler: its queues, and what is known of a URL."""

import json
import sqlite3
from collections.abc import Iterable
from functools import cache
from typing import Any

from sitewalk.policy.traps.leads import CUT_IN_FORMAT_1, Lead
from sitewalk.schedule.entries import Entry, Part, Role, State, Task
from sitewalk.schedule.rows import Refill
from sitewalk.store.reader import as_json
from sitewalk.web.findings import Finding
from sitewalk.web.levels import NO_LEVEL
from sitewalk.web.links import Links
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Answer, Failure, PageFacts, Skip

# All rows come as one JSON text, since the driver is slow to hand over many columns.
_ENTRIES = f"""
SELECT json_group_array(json_array(
    url.id, url.url, url.state, url.reason, url.detail, url.depth, url.have, url.roles,
    coalesce(url.level, {NO_LEVEL}), url.hops, url.fed_by, url.blame,
    url.referrer, url.task, url.priority, url.sort_key,
    CASE url.state WHEN 'fetched' THEN (
        SELECT next.url FROM answer JOIN url AS next ON next.id = redirect WHERE answer.id = url.id
    ) END
))
"""
_BY_URL = f"{_ENTRIES} FROM json_each(?) CROSS JOIN url ON url.url = value"
_NEXT_IN_QUEUE = f"""
{_ENTRIES} FROM (
    SELECT * FROM url WHERE task = ? AND site = ? AND (priority, sort_key, id) > (?, ?, ?)
    ORDER BY priority, sort_key, id LIMIT ?
) AS url
"""
# The last column: the target has no answer, or some link to it acts.
_LINKS = """
SELECT kind, nofollow, url, have = 0 OR roles & ?
FROM link JOIN url ON url.id = target WHERE source = ?
"""
_MET_OFF_SITE = f"""
SELECT id, url FROM url
WHERE (reason = '{Reason.OFF_SITE}' OR roles & {Role.EXTERNAL:d}) AND site_of(url) = ?
"""
_LEADING_TO = """
SELECT url FROM url WHERE id IN (
    SELECT source FROM link WHERE target IN (SELECT value FROM json_each(?1))
    UNION SELECT id FROM answer WHERE redirect IN (SELECT value FROM json_each(?1))
)
"""
_CUT_AS = f"SELECT url, detail FROM url WHERE reason = '{Reason.TRAP}' AND instr(detail, ?)"

# Calling an enum is slow.
_state, _part, _role, _task = cache(State), cache(Part), cache(Role), cache(Task)


class QueueReader:
    """It uses the writer's connection, and so sees what is not yet committed."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def next_rows(self, refill: Refill) -> list[Entry]:
        place = (refill.task, refill.site, *refill.after, refill.limit)
        return self._entries(_NEXT_IN_QUEUE, place)

    def entries(self, urls: Iterable[str]) -> list[Entry]:
        """Those of these URLs that the file has, and of where their redirects lead."""
        found: dict[str, Entry] = {}
        wanted = set(urls)
        while wanted:
            entries = self._entries(_BY_URL, (as_json(wanted),))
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

    def met_off_site(self, site: str) -> list[str]:
        """The URLs of a site that were met while it was outside the crawl, and what led to them."""
        targets = dict(self._database.execute(_MET_OFF_SITE, (site,)))
        if not targets:
            return []  # the query below reads every link row
        sources = self._database.execute(_LEADING_TO, (json.dumps([*targets]),))
        return [*targets.values(), *(url for (url,) in sources)]

    def cut_as(self, pattern: str) -> list[str]:
        """The URLs that the trap rule cut as members of this family."""
        rows = self._database.execute(_CUT_AS, (pattern,))
        return [url for url, detail in rows if Finding.of(detail).pattern == pattern]

    def _entries(self, query: str, parameters: tuple[object, ...]) -> list[Entry]:
        (rows,) = self._database.execute(query, parameters).fetchone()
        return [_entry(*row) for row in json.loads(rows)]


def _entry(id: int, url: str, state: str, reason: str | None, detail: str, *rest: Any) -> Entry:
    depth, have, roles, level, hops, fed_by, blame, referrer, *rest_of_row = rest
    task, priority, sort_key, redirect = rest_of_row
    entry = Entry(id, url, _state(state), None, depth, _part(have), _role(roles), level, hops)
    entry.referrer = referrer
    entry.lead, entry.blame, entry.redirect = _lead(fed_by), blame, redirect
    if task:
        entry.task, entry.priority, entry.sort_key = _task(task), priority, sort_key
    if reason:
        entry.verdict = (Failure if entry.state is State.FAILED else Skip)(Reason(reason), detail)
        entry.sign = Skip(Reason.ACTION, detail) if reason == Reason.ACTION else None
    return entry


def _lead(fed_by: str | None) -> Lead | None:
    if fed_by is None:
        return None
    if not fed_by.startswith("["):
        return CUT_IN_FORMAT_1
    trail, *rest = json.loads(fed_by)
    return Lead(tuple(trail), *rest)
