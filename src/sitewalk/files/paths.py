"""Paths, and the file of a crawl that is not to be kept."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

StrPath = str | os.PathLike[str]


@contextmanager
def scratch_file() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="sitewalk-") as folder:
        yield Path(folder, "crawl.db")
