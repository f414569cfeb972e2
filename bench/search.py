"""Search beside Pagefind, on model-labelled queries."""

import csv
import json
import os
import shutil
import subprocess
import sys
from itertools import islice
from pathlib import Path
from urllib.parse import unquote, urlsplit

import sitewalk
from bench import harness
from bench.harness import SITES, START, goal, measure, nginx, pages_in, scratch

# The labels were fixed before either engine was asked. Tune on the set "tuning", never on "goal".
QUERIES = os.environ.get("SITEWALK_BENCH_QUERIES") or Path(__file__).with_name("search_queries.csv")
PEER = Path(__file__).parent / "peers/pagefind.mjs"


def path_of(url):
    path = unquote(urlsplit(url).path)
    return (f"{path}index.html" if path.endswith("/") else path).lstrip("/")


def ask_pagefind(root, pages, queries):
    with scratch() as folder:
        for page in pages:
            (folder / page).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(root / page, folder / page)
        measure([sys.executable, "-m", "pagefind", "--site", folder], folder)
        return json.loads(subprocess.check_output(["node", PEER, folder / "pagefind", *queries]))


def ask_both(root, rows):
    """Gives each row the first five pages of each engine."""
    queries = [row["query"] for row in rows]
    with nginx(root) as take_log, scratch() as folder:
        measure(harness.sitewalk("crawl", START, "-o", "site.db"), folder)
        pages = set(map(path_of, pages_in(take_log())))
        with sitewalk.open(folder / "site.db") as site:
            ours = [[hit.url for hit in islice(site.search(query), 5)] for query in queries]
    for engine, answers in {
        "sitewalk": ours,
        "Pagefind": ask_pagefind(root, pages, queries),
    }.items():
        for row, urls in zip(rows, answers, strict=True):
            row[engine] = list(map(path_of, urls))


def is_right(row, engine, within=1):
    return not set(row["pages"].split()).isdisjoint(row[engine][:within])


def share(rows, engine, within=1):
    return sum(is_right(row, engine, within) for row in rows) / len(rows)


def grouped(rows, column):
    return {key: [r for r in rows if r[column] == key] for key in sorted({r[column] for r in rows})}


def main():
    rows = list(csv.DictReader(Path(QUERIES).read_text().splitlines()))
    for name, its_rows in grouped(rows, "site").items():
        ask_both(SITES[name].folder, its_rows)
    sets = grouped(rows, "set")
    for row in sets.get("tuning", ()):
        if not is_right(row, "sitewalk"):
            found = " ".join(row["sitewalk"][:2]) or "nothing"
            print(f"  {row['query']!r}: wanted {row['pages']}, found {found}")
    for name, its_rows in sets.items():
        for engine in ("sitewalk", "Pagefind"):
            first, five = share(its_rows, engine), share(its_rows, engine, 5)
            label = f"{len(its_rows)} {name} queries, {engine}"
            print(f"  {label:<32}{first:8.1%} first{five:8.1%} in the first five")
    if "goal" in sets:
        ours, theirs = (
            sum(is_right(row, engine) for row in sets["goal"])
            for engine in ("sitewalk", "Pagefind")
        )
        goal("right page first", ours / len(sets["goal"]), at_least=0.85)
        goal("queries ahead of Pagefind", ours - theirs, at_least=1)
