"""Tells a WARC file from other files."""

import zlib
from contextlib import suppress
from pathlib import Path

from sitewalk.files.paths import StrPath
from sitewalk.store.header import is_crawl_file

GZIP_START = b"\x1f\x8b\x08"
ENOUGH_TO_TELL = 4096  # bytes

# With those of the kinds that are not read, so that the error can say so.
_ENDINGS = (".warc", ".warc.gz", ".warc.zst", ".wacz", ".arc", ".arc.gz")


def is_archive(name: StrPath) -> bool:
    """By its first bytes; or by its name, since those may be the ones that are damaged."""
    path = Path(name)
    with suppress(OSError, ValueError):
        # SQLite goes first, since closing a descriptor of our own would drop its locks.
        if path.is_file() and not is_crawl_file(path):
            with path.open("rb") as file:
                head = file.read(ENOUGH_TO_TELL)
            return begins_warc(head) or path.name.lower().endswith(_ENDINGS)
    return False


def begins_warc(head: bytes) -> bool:
    """Plain, or as a gzip member."""
    if head.startswith(GZIP_START):
        with suppress(zlib.error):
            head = zlib.decompressobj(wbits=31).decompress(head, 16)
    return head.lstrip().startswith(b"WARC/")
