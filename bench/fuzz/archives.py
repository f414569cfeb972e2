"""What reads a WARC file."""

import gzip
import io
from contextlib import suppress

from bench.fuzz import spelt
from sitewalk.archives.messages import FramingError, dechunked, read_head
from sitewalk.archives.records import Block, Records
from sitewalk.export.warc_heads import http_head

BLOCKS = [bytes([letter]) * 40 for letter in b"abcd"]


def _record(block):
    return b"WARC/1.1\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n" % (len(block), block)


def _read(content):
    records = Records(io.BytesIO(content), lambda _, block: block.read())
    return list(records), records.is_cut or records.is_damaged


def warc_records(data):
    """Gzip changes nothing, and a block may hold anything, records too."""
    words = ["WARC/1.1\r\n", "Content-Length: ", "\r\n", "\r\n\r\n", "WARC-Concurrent-To: ", "4"]
    content = spelt(data, words).encode()
    plain = _record(b"first") + content
    assert _read(plain) == _read(gzip.compress(plain))
    assert _read(plain)[0][0] == b"first"
    assert _read(_record(content) + _record(data)) == ([content, data], False)


def warc_damage(data):
    """Damage within a gzipped record costs that record at most, and a loss is said."""
    members = [gzip.compress(_record(block), mtime=0) for block in BLOCKS]
    which, start, length = data[:3].ljust(3, b"\0")
    which %= len(members)
    start = 1 + start % (len(members[which]) - 1)
    members[which] = members[which][:start] + data[3:] + members[which][start + length :]
    blocks, has_loss = _read(b"".join(members))
    assert blocks == BLOCKS or (has_loss and blocks == BLOCKS[:which] + BLOCKS[which + 1 :])


def _head_in(message):
    return read_head(Block(io.BytesIO(message), len(message), ""))


def http_heads(data):
    """A head that was read comes back the same from an exported archive."""
    words = ["HTTP/1.1 ", "200", "100", "206", "\r\n", ": ", "Content-Range: bytes 0-1/2", "é"]
    if found := _head_in(spelt(data, words).encode()):
        status, headers = found
        again = _head_in(http_head(status, headers, None))
        assert status >= 200 and again is not None
        assert (again[0], again[1].get_all("a")) == (status, headers.get_all("a"))


def http_chunks(data):
    """Chunks are joined as they were sent, and a body that is cut never passes for whole."""
    with suppress(FramingError):
        assert len(b"".join(dechunked(io.BytesIO(data)))) < len(data)
    parts = [part for part in data.split(b"|") if part]
    body = b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in parts) + b"0\r\n"
    assert b"".join(dechunked(io.BytesIO(body))) == b"".join(parts)
    with suppress(FramingError):
        list(dechunked(io.BytesIO(body[: sum(data) % len(body)])))
        raise AssertionError("the cut was not seen")


TARGETS = (warc_records, warc_damage, http_heads, http_chunks)
