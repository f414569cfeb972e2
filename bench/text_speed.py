"""`text` on the JDK site, beside the crawl's own time and trafilatura's."""

import os
import random
import time
from multiprocessing import get_context
from statistics import fmean

import sitewalk
from bench import harness
from bench.articles import trafilatura
from bench.harness import ROUNDS, SITES, START, goal, measure, nginx, scratch, show, typical
from bench.text import page_urls

SAMPLE = 500
CORES = len(os.sched_getaffinity(0))  # sitewalk uses them all
_TEXT = harness.sitewalk("text", "jdk.db", "-o", "all.jsonl")
COMMANDS = {
    "crawl": harness.sitewalk("crawl", START, "-o", "jdk.db", "--fresh"),
    "text": _TEXT,
    "text again": _TEXT,
}


def seconds_to_extract(html):
    began = time.perf_counter()
    trafilatura.extract(html, output_format="markdown")
    return time.perf_counter() - began


def trafilatura_seconds(file):
    """At its best: no time for starting, reading or writing, and no core ever idle."""
    with sitewalk.open(file) as site:
        urls = sorted(page_urls(site))
        sample = [site.page(url).html for url in random.Random(0).sample(urls, SAMPLE)]
    with get_context("fork").Pool(CORES) as pool:
        seconds = fmean(pool.imap_unordered(seconds_to_extract, sample)) * len(urls) / CORES
    print(
        f"  trafilatura on {CORES} cores: {seconds:.1f} s,"
        f" scaled from a random {SAMPLE} of the {len(urls):,} pages"
    )
    return seconds


def main():
    with nginx(SITES["JDK"].folder), scratch() as folder:
        rounds = [
            {name: measure(words, folder) for name, words in COMMANDS.items()}
            for _ in range(ROUNDS)
        ]
        runs = {name: typical(each[name] for each in rounds) for name in COMMANDS}
        for name, run in runs.items():
            show(name, run)
        theirs = trafilatura_seconds(folder / "jdk.db")
    ours = runs["text"].seconds
    goal("text over the crawl", ours / runs["crawl"].seconds, at_most=3)
    goal("times as fast as trafilatura", theirs / ours, at_least=5)
