"""An HTTP response as an archive holds it: what libcurl would undo, and what tools have undone."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from sitewalk.archives.records import Block
from sitewalk.archives.streams import STEP
from sitewalk.parse.compression import DamagedError, decompress
from sitewalk.web.headers import Headers

_STATUS_LINE = re.compile(r"HTTP/[0-9.]+ +([1-9][0-9]{2})(?![0-9])", re.IGNORECASE)
_LONGEST_HEAD = 300 * 1024  # as libcurl allows
_CHUNK_SIZE = re.compile(rb"([0-9A-Fa-f]{1,16})[ \t]*(?:;.*)?\r?\n")
_WHOLE_RANGE = re.compile(r"bytes 0-([0-9]{1,18})/([0-9]{1,18})")
_GZIP = re.compile(rb"\x1f\x8b|\x78[\x01\x5e\x9c\xda]")  # or zlib, which the decoder takes too
_MARKS = {"gzip": _GZIP, "x-gzip": _GZIP, "zstd": re.compile(rb"\x28\xb5\x2f\xfd|.\x2a\x4d\x18")}
_TEXT = re.compile(rb"[^\x00-\x08\x0b\x0e-\x1a\x1c-\x1f]{64}")


class FramingError(Exception):
    """The chunks of a body do not go on to the last one."""

    def __init__(self, *, looks_chunked: bool) -> None:
        self.looks_chunked = looks_chunked


def read_head(block: Block) -> tuple[int, Headers] | None:
    """The status and headers of the final answer, past any 1xx. None if it is not HTTP."""
    while lines := _head_lines(block):
        if not (found := _STATUS_LINE.match(lines[0])):
            return None
        status, headers = int(found[1]), Headers("\r\n".join([*lines, ""]))
        if status == 206 and _is_whole_range(headers):  # browsers ask so for audio and video
            return 200, Headers.of("HTTP/1.1 200 OK", without(headers, "content-range").fields())
        if status >= 200:
            return status, headers
    return None


def _head_lines(block: Block) -> list[str]:
    lines: list[list[str]] = []  # each with the lines that go on with it
    room = _LONGEST_HEAD
    while raw := block.readline(room):
        room -= len(raw)
        line = raw.rstrip(b"\r\n").decode("latin-1")
        if lines and not line:
            break
        if lines and line[0] in " \t":
            lines[-1].append(line.lstrip(" \t"))
        elif line:
            lines.append([line])
    return [" ".join(parts) for parts in lines] if room else []


def _is_whole_range(headers: Headers) -> bool:
    found = _WHOLE_RANGE.fullmatch(headers.get("content-range") or "")
    return found is not None and int(found[1]) + 1 == int(found[2])


def without(headers: Headers, *names: str) -> Headers:
    fields = [field for field in headers.fields() if field[0].lower() not in names]
    return Headers.of(headers.status_line, fields)


def says_chunked(headers: Headers) -> bool:
    return "chunked" in (headers.get("transfer-encoding") or "").lower()


def dechunked(stream: BinaryIO) -> Iterator[bytes]:
    looks_chunked = False
    while found := _CHUNK_SIZE.fullmatch(stream.readline(1024)):
        left = int(found[1], 16)
        if not left:
            return
        while left:
            if not (data := stream.read(min(left, STEP))):
                raise FramingError(looks_chunked=True)
            left -= len(data)
            yield data
        if stream.readline(2).strip(b"\r\n"):
            break
        looks_chunked = True
    raise FramingError(looks_chunked=looks_chunked)


def was_decoded(headers: Headers, first_chunk: bytes) -> bool:
    """Tools that record through a browser keep the Content-Encoding, and the body without it."""
    coding = next(iter(headers.codings), "")
    if coding in _MARKS:
        return not _MARKS[coding].match(first_chunk)
    if coding not in ("br", "deflate"):
        return False
    try:  # these two have no mark of their own
        decompress(first_chunk, coding, STEP, whole=len(first_chunk) < STEP)
    except DamagedError:
        is_of_text = (headers.media_type or "").startswith("text/")
        return not is_of_text or bool(_TEXT.match(first_chunk.ljust(64)))
    return False
