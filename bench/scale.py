"""Up to a million pages with 20 links each: crawling them, resuming, and questions about them."""

import shutil
import sys
import tempfile
from pathlib import Path

from bench import known_urls
from bench.exact import rows
from bench.harness import WORK, Run, generated_site, goal, measure, show, sitewalk

SIZES = (30_000, 100_000, 1_000_000)
QUESTIONS = {
    "pages": ("pages",),
    "links": ("links",),
    "rank": ("rank",),
    "check": ("check",),
    "find": ("find", "about bcdef."),
    "search": ("search", "bcdef"),
    "why": ("why", "/page/999999"),
    "diff": ("diff", "copy.db"),
    "export": ("export", "--to", "graphml", "-o", "/dev/null"),
    "report": ("report",),
}


def crawl(pages, file, shape="web"):
    """It is cut off at nine tenths, and then resumed."""
    command = [sys.executable, "-m", "bench.partial_crawl", file]
    with generated_site(pages, shape=shape):
        first, second = (measure([*command, str(end)]) for end in (pages * 9 // 10, pages + 1))
    assert rows(file, "SELECT count(*) FROM pages WHERE status = 200") == [(pages,)]
    run = Run(first.seconds + second.seconds, max(first.megabytes, second.megabytes))
    show(f"{pages:,} pages, {file.stat().st_size / 1e6:,.0f} MB file", run)
    delay = float(Path(f"{file}.first").read_text())
    goal(f"% of that time to resume ({delay:.2f} s)", 100 * delay / run.seconds, at_most=1)
    return run


def main():
    with tempfile.TemporaryDirectory(dir=WORK) as folder:  # on a real disk
        files = [Path(folder, f"{pages}.db") for pages in SIZES]
        small, middle, million = map(crawl, SIZES, files)
        goal("MB for the million", million.megabytes, at_most=300)
        goal("that over the 30,000's", million.megabytes / small.megabytes, at_most=1.25)
        goal("its time over the 100,000's", million.seconds / middle.seconds, at_most=12)
        known_urls.compare(files[-1])
        shutil.copy(files[-1], Path(folder, "copy.db"))
        peak = 0
        for name, (command, *words) in QUESTIONS.items():
            show(name, run := measure(sitewalk(command, files[-1], *words), folder))
            peak = max(peak, run.megabytes)
        goal("MB for the hungriest of those", peak, at_most=600)
        audit = measure(sitewalk("audit", files[-1]), folder)
        goal(f"MB for its audit ({audit.seconds:,.0f} s)", audit.megabytes, at_most=1000)
        assert " of 1,000,000 pages" in Path(folder, "report.html").read_text()
