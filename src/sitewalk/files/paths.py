"""Paths, and the file of a crawl that is not to be kept."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

StrPath = str | os.PathLike[str]


def listed(names: StrPath | Iterable[StrPath]) -> list[str]:
    """One name or several."""
    return [
        os.fspath(each) for each in ([names] if isinstance(names, str | os.PathLike) else names)
    ]


@contextmanager
def scratch_file() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="sitewalk-") as folder:
        yield Path(folder, "crawl.db")
