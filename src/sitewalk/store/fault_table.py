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
    rank: float  # of the subject
    is_ignored: bool  # it still shows whether others are the template's
    original: str | None  # if it was found on a copy
    found_on: str | None  # as `page` and `line`, unless it is given under its original's name
    found_line: int | None
    is_on_alias: bool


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
    pattern: str | None
    listed_under: str  # the `url` of the record that stands for it
    found_on: str | None
    found_line: int | None
    is_repeat: bool  # on a copy, of what its original has too


_COLUMNS = ", ".join(FaultRow._fields)
_TABLE = f"CREATE TABLE fault ({_COLUMNS}, thing, is_in_template DEFAULT 0, is_repeat DEFAULT 0)"
_INSERT = f"INSERT INTO fault ({_COLUMNS}) VALUES ({', '.join('?' for _ in FaultRow._fields)})"
_MARK_REPEATS = """
UPDATE fault SET is_repeat = 1 WHERE original IS NOT NULL
AND (rule, url, original) IN (SELECT rule, url, page FROM fault WHERE original IS NULL)
"""
# Several views of one page give its faults under its name.
_MARK_SAME = """
UPDATE fault SET is_repeat = 1 WHERE page = original AND rowid NOT IN (
    SELECT min(rowid) FROM fault WHERE page = original GROUP BY rule, url, page
)
"""
_BLAME_TEMPLATE = """
UPDATE fault SET thing = {key}, is_in_template = 1
WHERE NOT is_in_template AND (rule, is_outside_content, {key}) IN (
    SELECT rule, is_outside_content, {key} FROM fault
    WHERE NOT is_in_template AND NOT is_repeat AND {key} IS NOT NULL
    GROUP BY rule, is_outside_content, {key}
    HAVING count(DISTINCT subject) >= enough(rule, is_outside_content) AND count(DISTINCT url) >= ?
)
"""
# The example of a template's faults is the first, which is on the nearest page. Things that are
# listed under one URL are one problem, so they share a priority and come together.
_THINGS = """
CREATE TABLE thing AS
SELECT rule, thing, pages, example, template_pages, example_url,
    max(priority) OVER (PARTITION BY rule, example_url) AS priority
FROM (
    SELECT *, coalesce((SELECT url FROM fault WHERE rowid = example), thing) AS example_url
    FROM (
        SELECT rule, thing, count(*) AS pages, priority(rule, sum(rank)) AS priority,
            min(example) AS example, count(example) AS template_pages
        FROM (
            SELECT rule, thing, max(rank) AS rank,
                min(rowid) FILTER (WHERE is_in_template) AS example
            FROM fault WHERE NOT is_repeat GROUP BY rule, thing, subject
        )
        GROUP BY rule, thing
    )
)
"""
_RANKED = """
SELECT rule, url, page, line, text, detail, priority, pages,
    CASE WHEN is_in_template THEN template_pages ELSE 0 END, thing, pattern,
    CASE WHEN is_in_template THEN example_url ELSE url END AS listed_under,
    found_on, found_line, is_repeat
FROM fault CROSS JOIN thing USING (rule, thing)
WHERE {}
ORDER BY priority DESC, rule, url_order(listed_under), listed_under,
    is_repeat, NOT is_in_template, fault.rowid
"""
_IS_RECORD = "NOT is_repeat AND (NOT is_in_template OR fault.rowid = example)"
_NAME = Path("a scratch file")


class FaultTable:
    def __init__(self, rows: Iterable[FaultRow]) -> None:
        self._database = sqlite3.connect("")  # SQLite deletes it, however the process ends
        self._run(_TABLE)
        with explained(_NAME):
            self._database.executemany(_INSERT, rows)
        self._run(_MARK_REPEATS)
        self._run(_MARK_SAME)
        self._run("DELETE FROM fault WHERE is_repeat AND is_on_alias")
        self._run("UPDATE fault SET thing = url")

    def close(self) -> None:
        self._database.close()

    def blame_template(self, enough: Callable[[str, bool], int]) -> None:
        """`enough` says how many pages must share a fault, by its rule and where it stands."""
        self._database.create_function("enough", 2, enough, deterministic=True)
        self._run(_BLAME_TEMPLATE.format(key="pattern"), 2)
        self._run(_BLAME_TEMPLATE.format(key="url"), 1)

    def rank(
        self, priority: Callable[[str, float], float], url_order: Callable[[str], str]
    ) -> None:
        """`priority` is given a thing's rule, and the sum of its pages' ranks."""
        self._database.create_function("priority", 2, priority, deterministic=True)
        self._database.create_function("url_order", 1, url_order, deterministic=True)
        self._run("DELETE FROM fault WHERE is_ignored")
        self._run(_THINGS)
        self._run("CREATE UNIQUE INDEX things ON thing (rule, thing)")

    def records(self) -> Iterator[Ranked]:
        """The most pressing first. One record stands for a template's faults, and none repeats."""
        return map(Ranked._make, self._run(_RANKED.format(_IS_RECORD)))

    def places(self) -> Iterator[Ranked]:
        """In the same order, with all that the records stand for."""
        return map(Ranked._make, self._run(_RANKED.format("true")))

    def _run(self, query: str, *parameters: object) -> sqlite3.Cursor:
        with explained(_NAME):
            return self._database.execute(query, parameters)
