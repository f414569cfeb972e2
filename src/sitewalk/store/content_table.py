"""Each page's own content, kept so that it is worked out once."""

import json
from collections.abc import Iterator

from sitewalk.store.derived import DerivedTables, Tables
from sitewalk.store.file import explained

TABLES = Tables(
    "content_state",
    {
        "content": "CREATE TABLE {} (id INTEGER PRIMARY KEY, copy_key TEXT, packed BLOB NOT NULL)",
        "content_copy": "CREATE TABLE {} (id INTEGER PRIMARY KEY, original INTEGER NOT NULL)",
        "content_note": "CREATE TABLE {} (note TEXT NOT NULL)",
    },
)
_ALIKE = """
SELECT json_group_array(id) FROM content
WHERE copy_key IS NOT NULL GROUP BY copy_key HAVING count(*) > 1
"""


class ContentTable(DerivedTables):
    tables = TABLES

    def add(self, id: int, copy_key: str | None, packed: bytes) -> None:
        self._database.execute("INSERT INTO content VALUES (?, ?, ?)", (id, copy_key, packed))

    def set_originals(self, originals: dict[int, int]) -> None:
        self._database.executemany("INSERT INTO content_copy VALUES (?, ?)", originals.items())

    def add_note(self, note: str) -> None:
        self._database.execute("INSERT INTO content_note VALUES (?)", (note,))

    def packed(self, id: int) -> bytes | None:
        with explained(self._derived.path):
            query = "SELECT packed FROM content WHERE id = ?"
            row = self._database.execute(query, (id,)).fetchone()
        return row[0] if row else None

    def pages_of_one_key(self) -> Iterator[list[int]]:
        return (json.loads(ids) for (ids,) in self._database.execute(_ALIKE).fetchall())

    def originals(self) -> dict[int, int]:
        """By id: each page that is a copy, and the page that stands for it."""
        return dict(self._database.execute("SELECT id, original FROM content_copy"))

    def notes(self) -> list[str]:
        return [note for (note,) in self._database.execute("SELECT note FROM content_note")]
