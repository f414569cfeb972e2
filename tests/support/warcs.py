"""WARC records made byte by byte, so that a test can make them as oddly as real tools do."""

import gzip
from pathlib import Path

SITE = "http://site.test"


def record(kind, url, block, *, second=0, **fields):
    """A field's name is given as in `Refers_To`, without its `WARC-`."""
    block = block.encode() if isinstance(block, str) else block
    head = {"WARC-Type": kind, "WARC-Date": f"2020-01-01T00:00:{second:02}Z"}
    if url:
        head["WARC-Target-URI"] = SITE + url if url.startswith("/") else url
    for name, value in fields.items():
        head["Content-Type" if name == "type" else f"WARC-{name.replace('_', '-')}"] = value
    lines = "".join(f"{name}: {value}\r\n" for name, value in head.items())
    return f"WARC/1.1\r\n{lines}Content-Length: {len(block)}\r\n\r\n".encode() + block + b"\r\n\r\n"


def http(body="", *headers, status="200 OK", type="text/html"):
    lines = [f"HTTP/1.1 {status}", *[f"Content-Type: {type}"] * bool(type), *headers, "", ""]
    return "\r\n".join(lines).encode() + (body.encode() if isinstance(body, str) else body)


def response(url, body="", *headers, status="200 OK", type="text/html", **fields):
    return record("response", url, http(body, *headers, status=status, type=type), **fields)


def zipped(records):
    return b"".join(gzip.compress(each, mtime=0) for each in records)


def write(name, *records):
    Path(name).write_bytes(zipped(records) if name.lower().endswith(".gz") else b"".join(records))
    return name
