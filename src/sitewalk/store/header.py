"""Tells a crawl file by its header, without taking a lock or making a side file."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

DatabaseError = sqlite3.Error

APPLICATION_ID = int.from_bytes(b"SWLK")


class Header(NamedTuple):
    application_id: int
    user_version: int
    page_size: int


def sqlite_uri(path: Path) -> str:
    """SQLite takes no host in a URI, so that of a Windows network share goes into the path."""
    place = path.as_uri().removeprefix("file://")
    return f"file://{place}" if place.startswith("/") else f"file:////{place}"


def read_header(path: Path) -> Header:
    """SQLite reads it, since closing a descriptor of our own would drop SQLite's locks."""
    with closing(sqlite3.connect(f"{sqlite_uri(path.resolve())}?immutable=1", uri=True)) as probe:
        probe.execute("PRAGMA writable_schema = ON")  # lets a file open while it is growing
        return Header(*(probe.execute(f"PRAGMA {name}").fetchone()[0] for name in Header._fields))


def is_crawl_file(path: Path) -> bool:
    with suppress(sqlite3.Error):
        return path.is_file() and read_header(path).application_id == APPLICATION_ID
    return False
