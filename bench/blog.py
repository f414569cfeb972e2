"""A blog whose answers take uneven times, at 8 connections, beside wget2."""

import statistics
import sys

from bench.blog_site import LISTS, POSTS_EACH
from bench.exact import rows
from bench.harness import GENERATED_START, PORT, goal, measure, running, scratch, show, sitewalk

PAGES = LISTS * (POSTS_EACH + 1)
SEEDS = range(5)


def race(seed):
    server = [sys.executable, "-m", "bench.blog_site", str(seed)]
    with running(server, PORT), scratch() as folder:
        ours = measure(sitewalk("crawl", GENERATED_START, "--connections", 8, "-o", "a.db"), folder)
        theirs = measure(
            ["wget2", "-q", "-r", "-l", "inf", "--max-threads=8", GENERATED_START], folder, (0, 8)
        )
        assert rows(folder / "a.db", "SELECT count(*) FROM pages WHERE status = 200") == [(PAGES,)]
        assert len(list(folder.glob("*/p*/*"))) == PAGES
    show(f"sitewalk, seed {seed}", ours)
    show(f"wget2, seed {seed}", theirs)
    return ours.seconds / theirs.seconds


def main():
    goal("our time over wget2's", statistics.median(map(race, SEEDS)), at_most=1.05)
