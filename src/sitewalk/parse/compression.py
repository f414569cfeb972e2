"""Decompression that stops at a limit, so that a small bomb cannot fill the memory."""

import zlib

import brotli

from sitewalk.web.reasons import Reason

_GZIP_OR_ZLIB, _RAW_DEFLATE = 47, -15


class DamagedError(Exception):
    """The compressed stream is corrupt, or ends too early."""

    def __init__(self, reason: Reason, detail: str) -> None:
        super().__init__(detail)
        self.reason = reason


def decompress(data: bytes, coding: str, most: int, *, whole: bool = True) -> bytes:
    """Undo one content coding, giving more than `most` bytes only if there are more.

    As in a browser, junk after the stream and an unknown coding are ignored.
    """
    if not data or coding not in ("gzip", "x-gzip", "deflate", "br"):
        return data
    try:
        plain, ended = _brotli(data, most) if coding == "br" else _zlib(data, coding, most)
    except (zlib.error, brotli.error) as error:
        raise DamagedError(Reason.CORRUPT, f"its {coding} data is corrupt") from error
    if whole and not ended and len(plain) <= most:
        raise DamagedError(Reason.TRUNCATED, f"its {coding} data ends too early")
    return plain


def _zlib(data: bytes, coding: str, most: int) -> tuple[bytes, bool]:
    # Many servers send "deflate" without the zlib header that the name promises.
    has_header = coding != "deflate" or int.from_bytes(data[:2]) % 31 == 0
    stream = zlib.decompressobj(_GZIP_OR_ZLIB if has_header else _RAW_DEFLATE)
    return stream.decompress(data, most + 1), stream.eof


def _brotli(data: bytes, most: int) -> tuple[bytes, bool]:
    stream = brotli.Decompressor()
    return stream.process(data, output_buffer_limit=most + 1), stream.is_finished()
