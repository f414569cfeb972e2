"""Where bodies lie: a page's in its response's row, and any other in pieces that URLs share."""

import json
import sqlite3
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from sitewalk.errors import CrawlFileError
from sitewalk.store.file import explained
from sitewalk.web.bodies import Piece, pack, unpack
from sitewalk.web.headers import Headers
from sitewalk.web.results import Answer

_RESPONSE = """
SELECT status, content_type, bytes, fetched_at, headers, body, {pieces}
FROM answer JOIN response ON response.id = answer.response WHERE answer.id = ?
"""
_AS_SENT = """
SELECT sent_headers, sent_body FROM answer JOIN response ON response.id = answer.response
WHERE answer.id = ? AND sent_body NOT NULL
"""
_SWEEP = """
DELETE FROM piece WHERE digest NOT IN (
    SELECT value FROM main.answer, json_each(pieces) WHERE pieces NOT NULL
)
"""
FIRST_WITH_PIECES = 6  # of the formats


class Response:
    """A stored answer. Its body may be larger than the memory, so it is read only when asked."""

    def __init__(self, bodies: "Bodies", answer: Answer, fetched_at: float) -> None:
        self.status, self.headers = answer.status, answer.headers
        self.content_type, self.size = answer.content_type, answer.size
        self.has_body = answer.has_body
        self.fetched_at = fetched_at
        self._bodies, self._answer = bodies, answer

    def chunks(self) -> Iterator[bytes]:
        """The body, a part at a time."""
        if self._answer.body is not None:
            yield unpack(self._answer.body)
        for digest in self._answer.pieces:
            yield unpack(self._bodies.piece(digest).packed)

    @cached_property
    def body(self) -> bytes | None:
        return b"".join(self.chunks()) if self.has_body else None

    def as_answer(self, most: int = 0) -> Answer:
        """As a worker gave it. Several pieces are joined if they have at most so many bytes."""
        answer = self._answer
        if len(answer.pieces) == 1:
            return answer._replace(body=self._bodies.piece(answer.pieces[0]).packed, pieces=())
        if answer.pieces and (answer.size or 0) <= most:
            return answer._replace(body=pack(b"".join(self.chunks())), pieces=())
        return answer


class Bodies:
    """Reads them, in a file of any format."""

    def __init__(self, database: sqlite3.Connection, path: Path) -> None:
        self._database, self._path = database, path
        self._has_pieces = False

    def response(self, id: int) -> Response | None:
        query = _RESPONSE.format(pieces="pieces" if self._is_of_new_format() else "NULL")
        with explained(self._path):
            row = self._database.execute(query, (id,)).fetchone()
        if row is None:
            return None
        status, content_type, size, fetched_at, headers, body, pieces = row
        digests = tuple(json.loads(pieces)) if pieces else ()
        answer = Answer(status, Headers(headers), content_type, size, body, pieces=digests)
        return Response(self, answer, fetched_at)

    def as_sent(self, id: int) -> tuple[Headers, bytes] | None:
        """What the server sent of a page that was rendered. Older formats did not keep it."""
        if not self._is_of_new_format():
            return None
        with explained(self._path):
            row = self._database.execute(_AS_SENT, (id,)).fetchone()
        return (Headers(row[0]), unpack(row[1])) if row else None

    def piece(self, digest: str) -> Piece:
        with explained(self._path):
            query = "SELECT digest, packed FROM piece WHERE digest = ?"
            row = self._database.execute(query, (digest,)).fetchone()
        if row is None:
            raise CrawlFileError(f"{self._path} was crawled afresh while it was being read.")
        return Piece(*row)

    def _is_of_new_format(self) -> bool:
        """A crawl may migrate the file while it is open here."""
        if not self._has_pieces:
            with explained(self._path):
                (version,) = self._database.execute("PRAGMA user_version").fetchone()
            self._has_pieces = version >= FIRST_WITH_PIECES
        return self._has_pieces


def add_piece(database: sqlite3.Connection, piece: Piece) -> None:
    database.execute("INSERT OR IGNORE INTO piece VALUES (?, ?)", piece)


def place_body(database: sqlite3.Connection, answer: Answer) -> tuple[bytes | None, str | None]:
    """The values of `response.body` and `answer.pieces`. A body that came whole is one piece."""
    if answer.page or not answer.has_body:
        return answer.body, None
    if answer.body is None:
        return None, json.dumps(answer.pieces)
    piece = Piece.of(answer.body)
    add_piece(database, piece)
    return None, json.dumps([piece.digest])


def sweep(database: sqlite3.Connection) -> int:
    """Delete the pieces of downloads that broke off or were replaced. Returns how many."""
    has_any = database.execute("SELECT 1 FROM piece").fetchone()
    return database.execute(_SWEEP).rowcount if has_any else 0
