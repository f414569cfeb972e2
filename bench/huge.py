"""Ten million pages in a tree. It takes over an hour, and so runs only when it is named."""

import tempfile
from pathlib import Path

from bench.harness import WORK, goal
from bench.scale import crawl


def main():
    with tempfile.TemporaryDirectory(dir=WORK) as folder:
        run = crawl(10_000_000, Path(folder, "huge.db"), shape="tree")
    goal("MB for them", run.megabytes, at_most=1000)
