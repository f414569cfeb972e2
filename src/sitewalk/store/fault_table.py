"""An audit's faults, in a scratch file, since a large site has more than fit in memory.

A *thing* is what one edit mends: the faults of one rule with one target, or all of a rule's faults
if they are the template's.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sitewalk.store.file import explained

_TABLE = """
CREATE TABLE fault (
    rule, url, page, line, text, detail, is_outside_content, subject, original, rank,
    thing, is_in_template
)
"""
_DROP_REPEATS = """
DELETE FROM fault WHERE original IS NOT NULL
AND (rule, url, original) IN (SELECT rule, url, page FROM fault WHERE original IS NULL)
"""
_BLAME_FOR_TARGETS = """
UPDATE fault SET is_in_template = 1 WHERE is_outside_content = ?1 AND (rule, thing) IN (
    SELECT rule, thing FROM fault WHERE is_outside_content = ?1
    GROUP BY rule, thing HAVING count(DISTINCT subject) >= ?2
)
"""
_THINGS = """
CREATE TABLE thing AS
SELECT rule, thing, count(*) AS pages, priority(rule, sum(rank)) AS priority,
    min(example) AS example, count(example) AS template_pages
FROM (
    SELECT rule, thing, max(rank) AS rank, min(iif(is_in_template, rowid, NULL)) AS example
    FROM fault GROUP BY rule, thing, subject
)
GROUP BY rule, thing
"""
# Of a template's faults only the first is given, which is on the nearest page.
_RANKED = """
SELECT rule, url, page, line, text, detail, priority, pages,
    iif(is_in_template, template_pages, 0), thing = ''
FROM fault CROSS JOIN thing USING (rule, thing)
WHERE NOT is_in_template OR fault.rowid = example
ORDER BY priority DESC, rule, url_order(url), NOT is_in_template, fault.rowid
"""
_NAME = Path("a scratch file")


class Entry(NamedTuple):
    rule: str
    url: str
    page: str | None
    line: int | None
    text: str | None
    detail: str
    is_outside_content: bool
    subject: str  # the page that suffers
    original: str | None  # if `page` is a copy
    rank: float  # of the subject


class Ranked(NamedTuple):
    rule: str
    url: str
    page: str | None
    line: int | None
    text: str | None
    detail: str
    priority: float
    pages: int
    template_pages: int  # that this one stands for, if it is the template's
    is_whole_rule: bool


class FaultTable:
    def __init__(self, entries: Iterable[Entry]) -> None:
        """A copy's fault is dropped if its original has it too."""
        self._database = sqlite3.connect("")  # SQLite deletes it, however the process ends
        with explained(_NAME):
            self._database.execute(_TABLE)
            self._database.executemany(
                "INSERT INTO fault VALUES (?1, ?2, ?, ?, ?, ?, ?, ?, ?, ?, ?2, 0)", entries
            )
            self._database.execute(_DROP_REPEATS)

    def close(self) -> None:
        self._database.close()

    def pages_by_rule(self) -> dict[str, int]:
        return dict(self._run("SELECT rule, count(DISTINCT subject) FROM fault GROUP BY rule"))

    def blame_template_for_rule(self, rule: str) -> None:
        self._run("UPDATE fault SET thing = '', is_in_template = 1 WHERE rule = ?", rule)

    def blame_template_for_targets(self, outside_content: int, in_content: int) -> None:
        """For those that stand on so many pages."""
        self._run(_BLAME_FOR_TARGETS, True, outside_content)
        self._run(_BLAME_FOR_TARGETS, False, in_content)

    def ranked(
        self, priority: Callable[[str, float], float], url_order: Callable[[str], str]
    ) -> Iterator[Ranked]:
        """`priority` is given a thing's rule, and the sum of its pages' ranks."""
        self._database.create_function("priority", 2, priority, deterministic=True)
        self._database.create_function("url_order", 1, url_order, deterministic=True)
        self._run(_THINGS)
        self._run("CREATE UNIQUE INDEX things ON thing (rule, thing)")
        return map(Ranked._make, self._run(_RANKED))

    def _run(self, query: str, *parameters: object) -> sqlite3.Cursor:
        with explained(_NAME):
            return self._database.execute(query, parameters)
