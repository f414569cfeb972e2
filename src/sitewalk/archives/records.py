"""The records of one WARC file (ISO 28500).

warcio is not used: it refuses a file that is gzipped as a whole, gives half a record as if it were
one, and cannot go on after damage.
"""

import hashlib
import re
from base64 import b32encode
from collections.abc import Callable, Iterator
from typing import BinaryIO, Generic, TypeVar

from sitewalk.archives.streams import STEP, Stretches

Fields = dict[str, str]  # by their names in lower case; decoded as Latin-1
T = TypeVar("T")

_VERSION = re.compile(rb"(?:\xef\xbb\xbf)?WARC/[01]\.[0-9]+\s*")  # editors add a byte-order mark
_LENGTH = re.compile("[0-9]{1,18}")
_LONGEST_HEADER = 1024 * 1024
_ALGORITHMS = ("sha1", "sha256", "md5")


class Block:
    """A record's content. It ends where the record does."""

    def __init__(self, stream: BinaryIO, length: int, stated_digest: str) -> None:
        self.left = length
        self._stream = stream
        algorithm, _, self._stated = stated_digest.lower().partition(":")
        is_known = algorithm in _ALGORITHMS
        self._hash = hashlib.new(algorithm, usedforsecurity=False) if is_known else None

    def read(self) -> bytes:
        """The next part of it."""
        return self._counted(self._stream.read(min(STEP, self.left)))

    def readline(self, most: int) -> bytes:
        return self._counted(self._stream.readline(min(most, self.left)))

    @property
    def fits_digest(self) -> bool:
        """Ask once all has been read."""
        if self._hash is None:
            return True
        in_base32 = b32encode(self._hash.digest()).decode().lower().rstrip("=")
        return self._stated.rstrip("=") in (in_base32, self._hash.hexdigest())

    def _counted(self, data: bytes) -> bytes:
        self.left -= len(data)
        if self._hash:
            self._hash.update(data)
        return data


class Records(Generic[T]):
    """What `take` makes of each record, given only once the record has proved to be whole."""

    def __init__(self, file: BinaryIO, take: Callable[[Fields, Block], T | None]) -> None:
        self.begun = 0
        self.unlike_digest = 0  # of those that were taken
        self._stretches = Stretches(file)
        self._take = take
        self._is_garbled = False
        self._ends_in_record = False

    def __iter__(self) -> Iterator[T]:
        for stream in self._stretches:
            self._ends_in_record = False
            yield from self._in_stretch(stream)

    @property
    def is_damaged(self) -> bool:
        return self._is_garbled or self._stretches.breaks > 0

    @property
    def is_cut(self) -> bool:
        return self._stretches.is_cut or (self._ends_in_record and not self._stretches.breaks)

    def _in_stretch(self, stream: BinaryIO) -> Iterator[T]:
        line = stream.readline(STEP)
        while line:
            if not _VERSION.fullmatch(line):
                if _is_cut_version(line):
                    self._ends_in_record = True
                elif line.strip(b"\r\n\0"):
                    self._is_garbled = True
                line = stream.readline(STEP)
                continue
            self.begun += 1
            fields = _read_fields(stream)
            if fields is None or not _LENGTH.fullmatch(fields.get("content-length", "")):
                line = stream.readline(STEP)
                self._is_garbled |= bool(line)
                self._ends_in_record = not line
                continue
            block = Block(stream, int(fields["content-length"]), _digest_to_check(fields))
            taken = self._take(fields, block)
            while block.read():
                pass
            if block.left:
                self._ends_in_record = True
                return
            line, ends_here = _after_block(stream)
            if taken is not None and ends_here:
                self.unlike_digest += not block.fits_digest
                yield taken


def _read_fields(stream: BinaryIO) -> Fields | None:
    """None if they do not end."""
    parts: dict[str, list[bytes]] = {}
    name, room = "", _LONGEST_HEADER
    while (line := stream.readline(room)).endswith(b"\n"):
        room -= len(line)
        if not line.strip():
            return {name: b" ".join(each).strip().decode("latin-1") for name, each in parts.items()}
        if not (name and line.startswith((b" ", b"\t"))):  # which would go on with that field
            key, _, line = line.partition(b":")
            name = key.strip().lower().decode("latin-1")
            if name != "warc-concurrent-to":  # the one field that may be repeated
                parts.pop(name, None)
        parts.setdefault(name, []).append(line.strip())
    return None


def _digest_to_check(fields: Fields) -> str:
    """Wget gives a revisit record the digest of nothing."""
    return fields.get("warc-block-digest", "") if fields.get("warc-type") != "revisit" else ""


def _after_block(stream: BinaryIO) -> tuple[bytes, bool]:
    """The next line that is not blank, and whether the block ended where its length said."""
    blank_lines = 0
    while (line := stream.readline(STEP)) and not line.strip(b"\r\n"):
        blank_lines += 1
    return line, blank_lines >= 2 or not line or bool(_VERSION.fullmatch(line))


def _is_cut_version(line: bytes) -> bool:
    return b"WARC/1.".startswith(line)
