"""The PDFs of a crawl: those that it kept, and those that it only met."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import zstandard

from sitewalk.store.bodies import FIRST_WITH_PIECES
from sitewalk.store.file import explained
from sitewalk.store.reader import Reader, as_json
from sitewalk.urls.parts import path_of
from sitewalk.web.results import GONE

_IS_TYPED = """(
    coalesce(content_type, '') LIKE '%/pdf' OR coalesce(content_type, '') LIKE '%/x-pdf'
    OR content_type IS 'application/acrobat'
)"""
# Such as application/octet-stream and application/force-download. A body that came with no type
# is text/plain if its first bytes say nothing else.
_IS_VAGUE = """(
    content_type IS NULL OR content_type LIKE '%octet%' OR content_type LIKE '%download%'
    OR content_type LIKE '%binary%' OR content_type LIKE '%unknown%' OR content_type = 'text/plain'
)"""
_KEPT = f"""
SELECT answer.id, url, depth, {_IS_TYPED}, {_IS_VAGUE}, response, {{pieces}}
FROM answer CROSS JOIN url USING (id)
WHERE has_body AND NOT is_page AND status = 200
    AND ({_IS_TYPED} OR {_IS_VAGUE} OR url LIKE '%.pdf%')
"""
_WITHOUT_BODY = f"""
SELECT url, depth FROM answer CROSS JOIN url USING (id)
WHERE status = 200 AND NOT has_body AND ({_IS_TYPED} OR {_IS_VAGUE} AND (
    url LIKE '%.pdf' OR url LIKE '%.pdf?%'
    OR (SELECT headers FROM response WHERE id = response) LIKE '%filename%.pdf%'
))
"""
_NOT_FETCHED = f"""
SELECT url, depth, CASE
    WHEN state = 'queued' THEN state
    WHEN state = 'skipped' OR reason = 'too-large' THEN reason
    ELSE 'failed'
END
FROM url LEFT JOIN answer USING (id)
WHERE url LIKE '%.pdf%' AND reason IS NOT 'redirect-loop'
    AND (state != 'fetched' OR (status >= 400 AND status NOT IN {GONE}))
"""
_LINK_TEXTS = """
WITH way (first, last) AS (
    SELECT value, value FROM json_each(?1)
    UNION SELECT id, final FROM landing WHERE final IN (SELECT value FROM json_each(?1))
), text (first, text, sources) AS (
    SELECT target, text, count(*) FROM link
    WHERE kind = 'link' AND text != '' AND target IN (SELECT first FROM way) GROUP BY 1, 2
)
SELECT last, text FROM text JOIN way USING (first) GROUP BY 1, 2 ORDER BY sum(sources) DESC, 2
"""
_SIGNATURE = b"%PDF-"
_HEAD_SIZE = 1024  # readers allow so much before the signature


class KeptPdf(NamedTuple):
    id: int
    url: str
    depth: int | None
    key: str  # equal bodies have the same


class UnreadPdf(NamedTuple):
    url: str
    depth: int | None
    reason: str | None = None  # or `queued` or `failed`; None if it answered 200


def kept(reader: Reader) -> list[KeptPdf]:
    """The shallowest first."""
    query = _KEPT.format(pieces="pieces" if reader.format_version >= FIRST_WITH_PIECES else "NULL")
    found = []
    for id, url, depth, is_typed, is_vague, response, pieces in reader.rows(query):
        is_declared = is_typed or (is_vague and _is_named_pdf(url))
        if is_declared or _begins_as_pdf(_head(reader, response, pieces)):
            found.append(KeptPdf(id, url, depth, _key(reader, response, pieces)))
    return sorted(found, key=lambda pdf: (pdf.depth is None, pdf.depth, reader.url_order(pdf.url)))


def unread(reader: Reader) -> Iterator[UnreadPdf]:
    """A link that leads to nothing, as a 404 says, is left out."""
    yield from (UnreadPdf(*row) for row in reader.rows(_WITHOUT_BODY))
    yield from (UnreadPdf(*row) for row in reader.rows(_NOT_FETCHED) if _is_named_pdf(row[0]))


def link_texts(reader: Reader, ids: Iterable[int]) -> dict[int, list[str]]:
    """For each URL, the texts of the links that lead to it, the commonest first."""
    texts: dict[int, list[str]] = {}
    for id, text in reader.rows(_LINK_TEXTS, (as_json(ids),)):
        texts.setdefault(id, []).append(text)
    return texts


def _is_named_pdf(url: str) -> bool:
    return path_of(url).lower().endswith(".pdf")


def _begins_as_pdf(head: bytes) -> bool:
    """The signature must come first: an archive that holds a PDF has it near its start too."""
    return head.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(_SIGNATURE)


def _head(reader: Reader, response: int, pieces: str | None) -> bytes:
    """It reads and unpacks only the body's first block, since a site may have many downloads."""
    place = "response", "body", response
    if pieces:
        (row,) = reader.row("SELECT rowid FROM piece WHERE digest = ?", json.loads(pieces)[:1])
        place = "piece", "packed", row
    with explained(reader.path), reader.database.blobopen(*place, readonly=True) as blob:
        unpacking = zstandard.ZstdDecompressor().stream_reader(blob, closefd=False)
        return unpacking.read(_HEAD_SIZE)


def _key(reader: Reader, response: int, pieces: str | None) -> str:
    if pieces:
        return hashlib.sha256(pieces.encode()).hexdigest()
    (packed,) = reader.row("SELECT body FROM response WHERE id = ?", (response,))
    return hashlib.sha256(packed).hexdigest()
