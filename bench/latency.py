"""A site that takes 50 ms to answer, at 16 connections: how near we come to what that allows."""

from bench.exact import rows
from bench.harness import GENERATED_START, generated_site, goal, measure, scratch, show
from bench.speed import crawlers

PAGES, LATENCY, CONNECTIONS = 5000, 0.05, 16


def main():
    limit, runs = PAGES * LATENCY / CONNECTIONS, {}
    print(f"  {PAGES:,} pages cannot take less than {limit:.1f} s")
    with generated_site(PAGES, LATENCY), scratch() as folder:
        for name in ("sitewalk", "wget2", "Scrapy"):  # spider-rs has no such limit to set
            runs[name] = measure(crawlers(GENERATED_START)[name], folder, (0, 8))
            show(name, runs[name])
        assert rows(folder / "127.0.0.1.db", "SELECT count(*) FROM pages WHERE status = 200") == [
            (PAGES,)
        ]
    goal("our time over that limit", runs["sitewalk"].seconds / limit, at_most=1.1)
