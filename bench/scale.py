"""A million pages with 20 links each, beside a hundred thousand, and questions about them."""

import tempfile
from pathlib import Path

from bench.exact import rows
from bench.harness import GENERATED_START, WORK, generated_site, goal, measure, show, sitewalk

CRAWL = ("crawl", GENERATED_START, "-o")
QUESTIONS = {
    "pages": ("pages",),
    "links": ("links",),
    "rank": ("rank",),
    "check": ("check",),
    "find": ("find", "about bcdef."),
    "export": ("export", "--to", "graphml", "-o", "/dev/null"),
    "report": ("report",),
}


def main():
    with tempfile.TemporaryDirectory(dir=WORK) as folder:  # on a real disk
        runs = {}
        for pages in (100_000, 1_000_000):
            file = Path(folder, f"{pages}.db")
            with generated_site(pages):
                runs[pages] = measure(sitewalk(*CRAWL, file))
            assert rows(file, "SELECT count(*) FROM pages WHERE status = 200") == [(pages,)]
            show(f"{pages:,} pages, {file.stat().st_size / 1e6:,.0f} MB file", runs[pages])
        goal("MB for the million", runs[1_000_000].megabytes, at_most=600)
        goal(
            "its time over the 100,000's",
            runs[1_000_000].seconds / runs[100_000].seconds,
            at_most=12,
        )
        commands = {name: sitewalk(words[0], file, *words[1:]) for name, words in QUESTIONS.items()}
        peak = 0
        for name, command in {**commands, "resuming": sitewalk(*CRAWL, file)}.items():
            show(name, run := measure(command, folder))
            peak = max(peak, run.megabytes)
        goal("MB for the hungriest of those", peak, at_most=2000)
