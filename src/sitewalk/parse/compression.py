"""Decompression that stops at a limit, so that a small bomb cannot fill the memory."""

import re
import zlib
from collections.abc import Iterator

import brotli
import zstandard

from sitewalk.settings import MIB
from sitewalk.web.reasons import Reason

_GZIP_OR_ZLIB, _RAW_DEFLATE = 47, -15
_ZSTD_FRAME = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")  # of data, or to skip
_STEP = MIB  # about the most bytes that a decoder gives at once
_ZSTD_STEP = 128  # the decoder takes no limit, but so few bytes give at most 4 MiB


class DamagedError(Exception):
    """The compressed stream is corrupt, or ends too early."""

    def __init__(self, reason: Reason, detail: str) -> None:
        super().__init__(detail)
        self.reason = reason


class Decoder:
    """Undoes one content coding as the data comes.

    As in a browser, an unknown coding is ignored. So is junk after the stream, but for Brotli,
    whose decoder refuses junk that comes together with the end.
    """

    def __init__(self, coding: str) -> None:
        self._coding = coding
        self._stream: _Zlib | _Brotli | _Zstd | None = None
        self._has_data = False
        if coding in ("gzip", "x-gzip", "deflate"):
            self._stream = _Zlib(may_be_raw=coding == "deflate")
        elif coding == "br":
            self._stream = _Brotli()
        elif coding == "zstd":
            self._stream = _Zstd()

    @property
    def is_known(self) -> bool:
        return self._stream is not None

    def feed(self, data: bytes) -> Iterator[bytes]:
        """The caller may stop at any step, since the rest is not yet decoded."""
        self._has_data |= bool(data)
        try:
            yield from self._stream.feed(data) if self._stream else (data,)
        except (zlib.error, brotli.error, zstandard.ZstdError) as error:
            raise DamagedError(Reason.CORRUPT, f"its {self._coding} data is corrupt") from error

    def finish(self) -> None:
        if self._stream and self._has_data and not self._stream.has_ended:
            raise DamagedError(Reason.TRUNCATED, f"its {self._coding} data ends too early")


def decompress(data: bytes, coding: str, most: int, *, whole: bool = True) -> bytes:
    """Undo one content coding, giving more than `most` bytes only if there are more."""
    decoder, parts, size = Decoder(coding), [], 0
    for part in decoder.feed(data):
        parts.append(part)
        size += len(part)
        if size > most:
            return b"".join(parts)[: most + 1]
    if whole:
        decoder.finish()
    return b"".join(parts)


class _Zlib:
    """Many servers send "deflate" without the zlib header that the name promises."""

    def __init__(self, *, may_be_raw: bool) -> None:
        self._stream = zlib.decompressobj(_GZIP_OR_ZLIB)
        self._head: bytes | None = b"" if may_be_raw else None  # until there is enough to tell

    @property
    def has_ended(self) -> bool:
        return self._stream.eof

    def feed(self, data: bytes) -> Iterator[bytes]:
        if self._head is not None:
            self._head = data = self._head + data
            if len(data) < 2:
                return
            self._head = None
            if not _is_zlib_header(data[:2]):
                self._stream = zlib.decompressobj(_RAW_DEFLATE)
        while not self.has_ended and (plain := self._stream.decompress(data, _STEP)):
            yield plain
            data = self._stream.unconsumed_tail


def _is_zlib_header(start: bytes) -> bool:
    """It names method 8, and has a check sum, which raw data passes by chance (RFC 1950)."""
    return start[0] & 0x0F == 8 and int.from_bytes(start) % 31 == 0


class _Brotli:
    def __init__(self) -> None:
        self._stream = brotli.Decompressor()

    @property
    def has_ended(self) -> bool:
        return bool(self._stream.is_finished())

    def feed(self, data: bytes) -> Iterator[bytes]:
        while not self.has_ended and (
            plain := self._stream.process(data, output_buffer_limit=_STEP)
        ):
            yield plain
            data = b""


class _Zstd:
    """A server that flushes as it goes may send many frames."""

    def __init__(self) -> None:
        self._decompressor = zstandard.ZstdDecompressor()
        self._frame = self._decompressor.decompressobj()
        self._after_frame = b""  # too little to tell another frame from junk

    @property
    def has_ended(self) -> bool:
        return self._frame.eof

    def feed(self, data: bytes) -> Iterator[bytes]:
        data, self._after_frame, position = self._after_frame + data, b"", 0
        while position < len(data):
            if self._frame.eof:
                if not _ZSTD_FRAME.match(data, position):
                    self._after_frame = data[position : position + 4]
                    return
                self._frame = self._decompressor.decompressobj()
            step = data[position : position + _ZSTD_STEP]
            yield self._frame.decompress(step)
            position += len(step) - len(self._frame.unused_data)
