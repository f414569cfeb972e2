"""The bytes of a file that may be gzipped, cut short or damaged."""

import io
import zlib
from collections.abc import Iterator
from typing import Any, BinaryIO

from sitewalk.files.archives import ENOUGH_TO_TELL, GZIP_START, begins_warc

STEP = 256 * 1024  # the most bytes that are handled at once

_PACKED_STEP = 16 * 1024  # zlib copies what it has not used, at the end of each member


def stream_of(chunks: Iterator[bytes]) -> BinaryIO:
    return io.BufferedReader(_Chunks(chunks))


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size


class Stretches:
    """A stream for each sound stretch of a file. Read each to its end before taking the next."""

    def __init__(self, file: BinaryIO) -> None:
        self.breaks = 0  # places after which gzip data was lost
        self.is_cut = False
        self._file = file
        self._broken_member: int | None = None  # where it begins

    def __iter__(self) -> Iterator[BinaryIO]:
        is_plain = b"WARC/1." in (head := self._read_at(0, ENOUGH_TO_TELL))
        if (is_plain and not head.startswith(GZIP_START)) or not self._seek_member(0):
            self._file.seek(0)
            yield self._file
            return
        self.breaks += self._file.tell() > 0
        while True:
            yield stream_of(self._unzipped())
            if self._broken_member is None or not self._seek_member(self._broken_member + 1):
                return
            self.breaks, self.is_cut = self.breaks + self.is_cut, False  # it was not the end

    def _unzipped(self) -> Iterator[bytes]:
        """Member after member, to the end of the file or the first that is broken."""
        self._broken_member, data = None, b""
        while data := data or self._file.read(_PACKED_STEP):
            if data.startswith(b"\0"):  # padding, as from a tape
                data = data.lstrip(b"\0")
                continue
            start, member = self._file.tell() - len(data), zlib.decompressobj(wbits=31)
            unchecked = (
                b""  # a record must not come out whole before its checksum is known to be right
            )
            while not member.eof:
                data = data or self._file.read(_PACKED_STEP)
                try:
                    plain = member.decompress(data, STEP)
                except zlib.error:
                    self._broken_member, self.breaks = start, self.breaks + 1
                    return
                if not (plain or data):
                    self._broken_member, self.is_cut = start, True
                    # No checksum will come, and damage could complete the last record wrongly.
                    yield unchecked[: unchecked.rfind(b"\nWARC/") + 1]
                    return
                if plain:
                    yield unchecked
                    unchecked = plain
                data = member.unused_data if member.eof else member.unconsumed_tail
            yield unchecked

    def _seek_member(self, position: int) -> bool:
        """Go to the next gzip member that begins a record, if there is one."""
        while len(data := self._read_at(position, STEP + ENOUGH_TO_TELL)) > len(GZIP_START):
            found = -1
            while 0 <= (found := data.find(GZIP_START, found + 1)) < STEP:
                if begins_warc(data[found : found + ENOUGH_TO_TELL]):
                    self._file.seek(position + found)
                    return True
            position += STEP
        return False

    def _read_at(self, position: int, size: int) -> bytes:
        self._file.seek(position)
        return self._file.read(size)
