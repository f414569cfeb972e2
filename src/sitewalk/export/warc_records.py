"""Writes WARC records whose bodies may be larger than the memory."""

import base64
import hashlib
import uuid
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from itertools import chain
from typing import BinaryIO


class RecordWriter:
    """warcio only frames a record. Given an HTTP head, it would escape the bytes beyond ASCII."""

    def __init__(self, file: BinaryIO, *, gzip: bool) -> None:
        from warcio import WARCWriter

        self._writer = WARCWriter(file, gzip=gzip)

    def write(
        self,
        kind: str,
        moment: float,
        fields: Mapping[str, str],
        payload: Callable[[], Iterable[bytes]],
        *,
        head: bytes = b"",
    ) -> str:
        """Returns the record's id. The payload is read twice, since its digests come before it."""
        from warcio import StatusAndHeaders
        from warcio.recordloader import ArcWarcRecord

        of_block, of_payload, length = hashlib.sha1(head), hashlib.sha1(), len(head)
        for chunk in payload():
            of_block.update(chunk)
            of_payload.update(chunk)
            length += len(chunk)
        id = f"<{uuid.uuid4().urn}>"
        named = {
            "WARC-Type": kind,
            "WARC-Record-ID": id,
            "WARC-Date": datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ"),
            **fields,
            "WARC-Block-Digest": _labelled(of_block.digest()),
        }
        if kind != "warcinfo":  # which has no payload, in the standard's sense
            named["WARC-Payload-Digest"] = _labelled(of_payload.digest())
        headers = StatusAndHeaders("", list(named.items()), "WARC/1.1")
        block = _Block(chain([head], payload()))
        self._writer.write_record(ArcWarcRecord("warc", kind, headers, block, None, None, length))
        return id


class _Block:
    """Chunks as a stream for warcio, which copies whatever it is given until that is empty."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = filter(None, chunks)

    def read(self, _size: int) -> bytes:
        return next(self._chunks, b"")


def _labelled(digest: bytes) -> str:
    """SHA-1 in base 32 is what archives' indexes compare."""
    return f"sha1:{base64.b32encode(digest).decode()}"
