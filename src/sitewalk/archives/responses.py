"""A capture as a response: with the body that it refers to, and whether that is whole."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from sitewalk.archives.captures import Capture, Scan
from sitewalk.archives.messages import FramingError, dechunked, says_chunked, was_decoded, without
from sitewalk.archives.spool import Spool
from sitewalk.archives.streams import STEP, stream_of
from sitewalk.web.headers import TRANSFER_FIELDS, Headers
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Failure, Skip

_BROKE_OFF = Failure(Reason.TRUNCATED, "its body ends too early")
_LACKS_BY_STATUS = {
    0: "the archive's record of it is no HTTP answer",
    206: "the archive has only a part of it (206)",
    304: "the archive has only the answer that it had not changed (304)",
}
_NO_ORIGINAL = "the archive refers to an earlier capture of it, in a file that was not given"
_NO_BODY = "the archive has only its headers"


class Response(NamedTuple):
    status: int
    headers: Headers
    body: Iterator[bytes]  # as libcurl would give it
    trouble: Failure | Skip | None = None


class Responses:
    def __init__(self, scan: Scan, spool: Spool) -> None:
        self._spool = spool
        self._most_spooled = scan.most_spooled
        self._originals: dict[object, Capture] = {}  # by id, by URL and date, and by digest
        wanted = {key for each in scan.captures if each.kind == "revisit" for key in _sought(each)}
        for each in scan.captures if wanted else ():
            if each.kind != "revisit" and each.status not in (0, 304) and not each.lack:
                for key in wanted.intersection(_names(each)):
                    if key not in self._originals or each.status == 200:
                        self._originals[key] = each

    def of(self, capture: Capture) -> Response:
        if capture.kind == "revisit":
            return self._revisited(capture)
        status, headers = capture.status, self._headers(capture)
        if lack := _LACKS_BY_STATUS.get(status) or (status == 200 and capture.lack):
            return _lacking(status, headers, lack)
        if status != 200:  # as in a crawl, its body is not kept
            return Response(status, headers, self._spool.chunks(capture.body))
        return self._with_body(capture, headers)

    def _revisited(self, revisit: Capture) -> Response:
        status, headers = revisit.status, self._headers(revisit)
        if status not in (0, 200, 206, 304):
            return Response(status, headers, iter(()))
        found = filter(None, map(self._originals.get, _sought(revisit)))
        original = next((each for each in found if _may_stand_for(each, revisit)), None)
        if original is None:
            return _lacking(status, headers, _NO_ORIGINAL)
        if status != 200:
            return self.of(original)
        # The fields on chunks and compression come from the record that has the body.
        transfer = [f for f in self._headers(original).fields() if f[0].lower() in TRANSFER_FIELDS]
        fields = without(headers, *TRANSFER_FIELDS).fields() + transfer
        return self._with_body(original, Headers.of(headers.status_line, fields))

    def _with_body(self, capture: Capture, headers: Headers) -> Response:
        size, stated_size = capture.body.size, headers.content_length or 0
        is_all_spooled = size < self._most_spooled
        if stated_size and not size:
            return _lacking(200, headers, _NO_BODY)
        is_chunked, is_whole = False, True
        if says_chunked(headers):
            is_chunked, is_whole = self._framing(capture)
        elif not headers.codings:  # or else the decoder will tell
            is_whole = size >= stated_size
        if is_all_spooled and not is_whole:
            return Response(200, headers, iter(()), _BROKE_OFF)
        if headers.codings and was_decoded(headers, self._start(capture, is_chunked)):
            headers = without(headers, "content-encoding", "content-length")
        return Response(200, headers, self._body(capture, is_chunked))

    def _framing(self, capture: Capture) -> tuple[bool, bool]:
        """Whether it is in chunks, which some tools undo; and whether the last one is there."""
        try:
            for _ in dechunked(stream_of(self._spool.chunks(capture.body))):
                pass
        except FramingError as error:
            return error.looks_chunked, not error.looks_chunked
        return True, True

    def _start(self, capture: Capture, is_chunked: bool) -> bytes:
        return stream_of(self._body(capture, is_chunked)).read(STEP)

    def _body(self, capture: Capture, is_chunked: bool) -> Iterator[bytes]:
        chunks = self._spool.chunks(capture.body)
        with suppress(FramingError):  # where the spool's copy ends, it is past every limit
            yield from dechunked(stream_of(chunks)) if is_chunked else chunks

    def _headers(self, capture: Capture) -> Headers:
        return Headers(b"".join(self._spool.chunks(capture.head)).decode("latin-1"))


def _lacking(status: int, headers: Headers, why: str) -> Response:
    return Response(status, headers, iter(()), Skip(Reason.NOT_ARCHIVED, why))


def _may_stand_for(original: Capture, revisit: Capture) -> bool:
    """All but a 200 take the original's headers too, and unlike answers often have equal bodies."""
    if revisit.status == 200 or original.url == revisit.url:
        return True
    return original.body.size > 0 and not 300 <= original.status < 400


def _sought(revisit: Capture) -> Iterator[object]:
    """The names of its original, the surest first."""
    return filter(None, (revisit.refers_to, revisit.payload_digest, revisit.refers_to_capture))


def _names(capture: Capture) -> Iterator[object]:
    return filter(None, (capture.id, capture.payload_digest, (capture.url, capture.date)))
