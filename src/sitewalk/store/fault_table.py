"""An audit's faults, in a scratch file, since a large site has more than fit in memory.

A *thing* is what one edit mends: the faults of one rule with one target, or with one *pattern* if
the template makes a different target of it on each page.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sitewalk.store.file import explained


class FaultRow(NamedTuple):
    rule: str
    url: str
    page: str | None
    line: int | None
    text: str | None
    detail: str
    is_outside_content: bool
    pattern: str | None
    subject: str  # the page that suffers
    original: str | None  # if it was found on a copy
    rank: float  # of the subject
    is_ignored: bool  # it still shows whether others are the template's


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
    thing: str


_COLUMNS = ", ".join(FaultRow._fields)
_TABLE = f"CREATE TABLE fault ({_COLUMNS}, thing, is_in_template DEFAULT 0)"
_INSERT = f"INSERT INTO fault ({_COLUMNS}) VALUES ({', '.join('?' for _ in FaultRow._fields)})"
_DROP_REPEATS = """
DELETE FROM fault WHERE original IS NOT NULL
AND (rule, url, original) IN (SELECT rule, url, page FROM fault WHERE original IS NULL)
"""
# Several views of one page give its faults under its name.
_DROP_SAME = """
DELETE FROM fault WHERE page = original AND rowid NOT IN (
    SELECT min(rowid) FROM fault WHERE page = original GROUP BY rule, url, page
)
"""
_BLAME_TEMPLATE = """
UPDATE fault SET thing = {key}, is_in_template = 1
WHERE NOT is_in_template AND (rule, is_outside_content, {key}) IN (
    SELECT rule, is_outside_content, {key} FROM fault
    WHERE NOT is_in_template AND {key} IS NOT NULL
    GROUP BY rule, is_outside_content, {key}
    HAVING count(DISTINCT subject) >= enough(rule, is_outside_content) AND count(DISTINCT url) >= ?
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
    iif(is_in_template, template_pages, 0), thing
FROM fault CROSS JOIN thing USING (rule, thing)
WHERE NOT is_in_template OR fault.rowid = example
ORDER BY priority DESC, rule, url_order(url), NOT is_in_template, fault.rowid
"""
_NAME = Path("a scratch file")


class FaultTable:
    def __init__(self, rows: Iterable[FaultRow]) -> None:
        """A copy's fault is dropped if its original has it too."""
        self._database = sqlite3.connect("")  # SQLite deletes it, however the process ends
        self._run(_TABLE)
        with explained(_NAME):
            self._database.executemany(_INSERT, rows)
        self._run(_DROP_REPEATS)
        self._run(_DROP_SAME)
        self._run("UPDATE fault SET thing = url")

    def close(self) -> None:
        self._database.close()

    def blame_template(self, enough: Callable[[str, bool], int]) -> None:
        """`enough` says how many pages must share a fault, by its rule and where it stands."""
        self._database.create_function("enough", 2, enough, deterministic=True)
        self._run(_BLAME_TEMPLATE.format(key="pattern"), 2)
        self._run(_BLAME_TEMPLATE.format(key="url"), 1)

    def ranked(
        self, priority: Callable[[str, float], float], url_order: Callable[[str], str]
    ) -> Iterator[Ranked]:
        """`priority` is given a thing's rule, and the sum of its pages' ranks."""
        self._database.create_function("priority", 2, priority, deterministic=True)
        self._database.create_function("url_order", 1, url_order, deterministic=True)
        self._run("DELETE FROM fault WHERE is_ignored")
        self._run(_THINGS)
        self._run("CREATE UNIQUE INDEX things ON thing (rule, thing)")
        return map(Ranked._make, self._run(_RANKED))

    def _run(self, query: str, *parameters: object) -> sqlite3.Cursor:
        with explained(_NAME):
            return self._database.execute(query, parameters)
