"""A million pages with 20 links each, beside a hundred thousand, and questions about them."""

import tempfile
from pathlib import Path

from bench.exact import rows
from bench.harness import (
    GENERATED_START,
    ROUNDS,
    WORK,
    generated_site,
    goal,
    measure,
    show,
    sitewalk,
    typical,
)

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


def crawl(pages, file):
    file.unlink(missing_ok=True)
    with generated_site(pages):
        run = measure(sitewalk(*CRAWL, file))
    assert rows(file, "SELECT count(*) FROM pages WHERE status = 200") == [(pages,)]
    show(f"{pages:,} pages, {file.stat().st_size / 1e6:,.0f} MB file", run)
    return run


def main():
    with tempfile.TemporaryDirectory(dir=WORK) as folder:  # on a real disk
        small, file = Path(folder, "small.db"), Path(folder, "million.db")
        # The short crawl runs on both sides of the long one, as a machine's speed drifts.
        before = [crawl(100_000, small) for _ in range(ROUNDS)]
        million = crawl(1_000_000, file)
        after = [crawl(100_000, small) for _ in range(ROUNDS)]
        goal("MB for the million", million.megabytes, at_most=600)
        ratio = million.seconds / typical(before + after).seconds
        goal("its time over the 100,000's", ratio, at_most=12)
        commands = {name: sitewalk(words[0], file, *words[1:]) for name, words in QUESTIONS.items()}
        peak = 0
        for name, command in {**commands, "resuming": sitewalk(*CRAWL, file)}.items():
            show(name, run := measure(command, folder))
            peak = max(peak, run.megabytes)
        goal("MB for the hungriest of those", peak, at_most=2000)
        assert " of 1,000,000 pages" in Path(folder, "report.html").read_text()
