"""Whole crawls of the real sites, beside the peers."""

import sys
from pathlib import Path

from bench.harness import (
    ROUNDS,
    SITES,
    START,
    WORK,
    goal,
    measure,
    nginx,
    pages_in,
    scratch,
    show,
    sitewalk,
    typical,
)

PEERS = Path(__file__).with_name("peers")


def crawlers(start):
    return {
        "sitewalk": sitewalk("crawl", start, "--quiet"),
        "wget2": [
            "wget2",
            "-q",
            "-r",
            "-l",
            "inf",
            "--follow-tags=a/href",
            "--max-threads=16",
            start,
        ],
        "spider-rs": ["node", PEERS / "spider_rs.cjs", WORK, start],
        "Scrapy": [sys.executable, PEERS / "scrapy_spider.py", start],
    }


def race(site):
    """The crawlers take turns, so that a busy spell on the machine slows all alike."""
    runs, reached = {name: [] for name in crawlers(START)}, {}
    with nginx(site.folder) as take_log:
        for _ in range(ROUNDS):
            for name, command in crawlers(START).items():
                with scratch() as folder:
                    runs[name].append(measure(command, folder, statuses=(0, 8)))
                reached[name] = pages_in(take_log())
    times = {}
    for name in crawlers(START):
        show(f"{name}, {len(reached[name]):,} pages", run := typical(runs[name]))
        if len(reached[name]) >= 0.99 * len(reached["sitewalk"]):
            times[name] = run
    assert len(reached["sitewalk"]) >= len(reached["Scrapy"]), "sitewalk missed pages"
    return times


def main():
    for name, site in SITES.items():
        print(f"{name} site")
        times = race(site)
        ours = times.pop("sitewalk")
        ratios = {peer: run.seconds / ours.seconds for peer, run in times.items()}
        print("  our speed over theirs:", ", ".join(f"{k} {v:.2f}" for k, v in ratios.items()))
        if name == "JDK":
            goal("times as fast as spider-rs", ratios["spider-rs"], at_least=1.2)
            goal("MB for all our processes", ours.megabytes, at_most=400)
