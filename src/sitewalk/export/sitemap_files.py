"""One file of a sitemap: how it is written, and how one of ours is told from the user's own."""

import gzip
import os
import re
import zlib
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import NamedTuple

from sitewalk.errors import InputError
from sitewalk.files.outputs import write_bytes
from sitewalk.settings import MAX_SITEMAP_SIZE

_LOCATION = re.compile(r"<loc>([^<]*)</loc>")


class SitemapFile(NamedTuple):
    path: Path
    urls: list[str]
    is_index: bool = False


def entry_size(url: str) -> int:
    return len(escape(url)) + len("<url><loc></loc></url>\n")


def write_file(file: SitemapFile) -> None:
    content = _markup(map(escape, file.urls), is_index=file.is_index).encode()
    write_bytes(file.path, gzip.compress(content, mtime=0) if _is_gzipped(file.path) else content)


def check_replaceable(paths: Iterable[Path]) -> None:
    """The user did not choose these names, so only an earlier export may be replaced."""
    for path in paths:
        if os.path.lexists(path) and not _is_ours(path):
            raise InputError(
                f"Will not write over {path}: the sitemap needs that name too, and sitewalk did "
                "not write the file. Move it, or give -o another name."
            )


def _markup(locations: Iterable[str], *, is_index: bool) -> str:
    root, tag = ("sitemapindex", "sitemap") if is_index else ("urlset", "url")
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
        *(f"<{tag}><loc>{location}</loc></{tag}>" for location in locations),
        f"</{root}>",
    ]
    return "".join(f"{line}\n" for line in lines)


def _is_ours(path: Path) -> bool:
    """Whether it is, byte for byte, what we would write for its URLs."""
    if not path.is_file():
        return False
    try:
        with gzip.open(path) if _is_gzipped(path) else path.open("rb") as file:
            markup = file.read(MAX_SITEMAP_SIZE).decode("latin-1")
    except (OSError, EOFError, zlib.error):
        return False
    return markup == _markup(_LOCATION.findall(markup), is_index="<sitemapindex" in markup)


def _is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"
