"""The full-text index: a table for each field, in which a page may have many rows."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum

from sitewalk.store.derived import DerivedTables, Tables
from sitewalk.store.file import explained
from sitewalk.store.requirements import check_sqlite


class Field(StrEnum):
    """Each is the name of a table. Apart, a long body does not water down a short heading."""

    TITLE = "search_title"
    PATH = "search_path"  # of its URL
    HEADING = "search_heading"  # a row for each section
    NAME = "search_name"  # its title, headings and defined terms, without stemming
    WHOLE_NAME = "search_whole_name"  # the same, each as one word
    PASSAGE = "search_passage"  # all its text; the first row has its title too
    LINK = "search_link"  # a row for each text of the links to it


_WORDS = "CREATE VIRTUAL TABLE {} USING fts5(text, content = '', tokenize = '%s')"
_UNSTEMMED = "unicode61 remove_diacritics 2"
TABLES = Tables(
    "search_state",
    {
        **dict.fromkeys(Field, _WORDS % f"porter {_UNSTEMMED}"),
        **dict.fromkeys([Field.NAME, Field.WHOLE_NAME], _WORDS % _UNSTEMMED),
        "search_page": "CREATE TABLE {} (id INTEGER PRIMARY KEY, boost REAL NOT NULL)",
    },
)
RETIRED = ("search_words", "search_text", "search_boost")  # a file of format 1 may have them

_ROWS_A_PAGE = 1 << 24  # a row's id is made of its page's id and its number in that page


class SearchIndex(DerivedTables):
    tables = TABLES

    @contextmanager
    def remaking(self, source: object) -> Iterator[None]:
        check_sqlite("FTS5")
        with super().remaking(source):
            for name in RETIRED:
                self._derived.drop(name)
            yield

    def add(self, field: Field, id: int, texts: Iterable[str]) -> None:
        rows = ((id * _ROWS_A_PAGE + number, text) for number, text in enumerate(texts) if text)
        self._database.executemany(f"INSERT INTO {field} (rowid, text) VALUES (?, ?)", rows)

    def add_page(self, id: int, boost: float) -> None:
        """Its boost is what its score is multiplied by, whatever the query."""
        self._database.execute("INSERT INTO search_page VALUES (?, ?)", (id, boost))

    def matches(self, field: Field, phrase: str) -> Iterator[tuple[int, int, float]]:
        """The page, the number and the BM25 score of each row that has the phrase."""
        query = f"""
            SELECT rowid / {_ROWS_A_PAGE}, rowid % {_ROWS_A_PAGE}, -bm25({field})
            FROM {field} WHERE {field} MATCH ? ORDER BY rowid
        """
        quoted = '"{}"'.format(phrase.replace('"', " "))  # so that no word is an operator
        with explained(self._derived.path):
            yield from self._database.execute(query, (quoted,))

    def boost(self, id: int) -> float:
        query = "SELECT boost FROM search_page WHERE id = ?"
        return float(self._database.execute(query, (id,)).fetchone()[0])

    def size(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM search_page").fetchone()[0])
