"""Questions about the JDK crawl, beside the time that the crawl itself takes."""

import sys

from bench.harness import (
    ROUNDS,
    SITES,
    START,
    goal,
    measure,
    nginx,
    scratch,
    show,
    sitewalk,
    typical,
)

QUESTIONS = {
    ("links",): 1 / 3,
    ("rank",): 1 / 3,
    ("find", "hash code"): 1,
    ("check", "--quiet"): 1,
    ("audit", "--quiet"): 4,
}


def main():
    with nginx(SITES["JDK"].folder), scratch() as folder:
        commands = {"crawl": sitewalk("crawl", START, "-o", "jdk.db", "--fresh")}
        commands |= {name: sitewalk(name, "jdk.db", *rest) for name, *rest in QUESTIONS}
        commands["--help"] = sitewalk("--help")
        commands["import asyncio"] = [sys.executable, "-c", "import asyncio"]
        rounds = [
            {name: measure(words, folder, (0, 1)) for name, words in commands.items()}
            for _ in range(ROUNDS)
        ]
        runs = {name: typical(each[name] for each in rounds) for name in commands}
        search = sitewalk("search", "jdk.db", "hash map")
        runs["search, building the index"] = measure(search, folder)
        runs["search"] = typical(measure(search, folder) for _ in range(ROUNDS))
    for name, run in runs.items():
        show(name, run)
    for (name, *_), share in QUESTIONS.items():
        goal(f"{name} over the crawl", runs[name].seconds / runs["crawl"].seconds, at_most=share)
    goal("seconds for a search", runs["search"].seconds, at_most=0.5)
    goal(
        "--help over import asyncio",
        runs["--help"].seconds / runs["import asyncio"].seconds,
        at_most=5,
    )
