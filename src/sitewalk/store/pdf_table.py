"""The text of each distinct PDF, kept so that it is parsed once."""

from sitewalk.store.derived import DerivedTables, Tables
from sitewalk.store.file import explained

TABLES = Tables(
    "pdf_state",
    {"pdf_text": "CREATE TABLE {} (key TEXT NOT NULL UNIQUE, trouble TEXT, packed BLOB)"},
)


class PdfTable(DerivedTables):
    tables = TABLES

    def add(self, key: str, trouble: str | None, packed: bytes | None) -> None:
        """One that has no text has nothing packed."""
        self._database.execute("INSERT INTO pdf_text VALUES (?, ?, ?)", (key, trouble, packed))

    def packed(self, key: str) -> bytes | None:
        with explained(self._derived.path):
            query = "SELECT packed FROM pdf_text WHERE key = ?"
            row = self._database.execute(query, (key,)).fetchone()
        return row[0] if row else None

    def keys_with_text(self) -> set[str]:
        query = "SELECT key FROM pdf_text WHERE typeof(packed) = 'blob'"  # it loads none of them
        return {key for (key,) in self._database.execute(query)}

    def troubles(self) -> dict[str, str]:
        query = "SELECT key, trouble FROM pdf_text WHERE trouble NOT NULL"
        return dict(self._database.execute(query))
