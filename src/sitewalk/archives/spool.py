"""A scratch file of bodies. A gzipped archive cannot be read in the order that links give."""

from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

from sitewalk.web.bodies import pack, unpack

_LENGTH_SIZE = 4


class Spooled(NamedTuple):
    start: int
    end: int
    size: int  # of what it holds


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._end = 0

    def add(self, chunks: Iterable[bytes]) -> Spooled:
        start, size = self._file.seek(self._end), 0
        for chunk in chunks:
            packed = pack(chunk)
            self._end += self._file.write(len(packed).to_bytes(_LENGTH_SIZE) + packed)
            size += len(chunk)
        return Spooled(start, self._end, size)

    def chunks(self, spooled: Spooled) -> Iterator[bytes]:
        position = spooled.start
        while position < spooled.end:
            self._file.seek(position)
            packed = self._file.read(int.from_bytes(self._file.read(_LENGTH_SIZE)))
            position += _LENGTH_SIZE + len(packed)
            yield unpack(packed)
