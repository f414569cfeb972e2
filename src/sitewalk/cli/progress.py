"""Live progress on standard error: one line on a terminal, and a line now and then in a log."""

import math
import shutil
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sitewalk import Progress
from sitewalk.cli.reporting import say
from sitewalk.text import counted, harmless

_RATE_WINDOW = 50  # of the lines shown


@contextmanager
def status_line(quiet: bool) -> Iterator[Callable[[Callable[[], str]], None]]:
    """Yields a function that shows a text, which is only worked out when it is time to."""
    is_terminal = sys.stderr.isatty()
    interval = 0.1 if is_terminal else 2.0
    due = time.monotonic() + interval

    def show(text: Callable[[], str]) -> None:
        nonlocal due, interval
        if quiet or time.monotonic() < due:
            return
        if is_terminal:
            width = shutil.get_terminal_size().columns - 1
            # The cursor goes back to the start, so that a notice simply writes over the line.
            say(f"{harmless(text())[:width]}\x1b[K", end="\r")
        else:
            say(harmless(text()))
            interval = min(2 * interval, 60.0)
        due = time.monotonic() + interval

    try:
        yield show
    finally:
        if is_terminal and not quiet:
            say("\x1b[K", end="")


@contextmanager
def page_progress(quiet: bool) -> Iterator[Callable[[int, int], None]]:
    """For the first question that needs the pages' content."""
    with status_line(quiet) as show:
        yield lambda done, total: show(lambda: f"Indexing: {done:,} of {total:,} pages")


@contextmanager
def archive_progress(quiet: bool) -> Iterator[Callable[[int, int], None]]:
    with status_line(quiet) as show:
        yield lambda done, total: show(lambda: f"Reading the archive: {done:,} of {total:,} URLs")


@contextmanager
def crawl_progress(quiet: bool) -> Iterator[Callable[[Progress], None]]:
    history: deque[tuple[float, int]] = deque([(0.0, 0)], maxlen=_RATE_WINDOW)

    def describe(now: Progress) -> str:
        seconds, requests = history[0]
        history.append((now.seconds, now.requests))
        rate = (now.requests - requests) / max(now.seconds - seconds, 1e-3)
        parts = [counted(now.pages, "page"), f"{now.queued:,} queued"]
        parts += [f"{now.failed:,} failed"] * bool(now.failed)
        parts += [f"{rate:,.{int(rate < 100)}f}/s"]
        parts += [f"about {roughly(now.remaining)} left"] if now.remaining else []
        parts += [now.waiting] if now.waiting else []
        return " · ".join(parts)

    with status_line(quiet) as show:
        yield lambda now: show(lambda: describe(now))


def roughly(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{round(seconds / length):,} {unit}"
    return f"{math.ceil(seconds)} s"
