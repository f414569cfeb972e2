"""What each writer of problems is given."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, TextIO

from sitewalk import Location, Problem
from sitewalk.settings import SEVERITIES
from sitewalk.text import counted

UNFINISHED = "The crawl was not finished, so there may be more."


class Entry(NamedTuple):
    problem: Problem
    location: Location

    @property
    def fix(self) -> str | None:
        """`audit`'s records have one."""
        return getattr(self.problem, "fix", None)

    @property
    def place(self) -> str | None:
        """`docs/guide.md:12`; or without a file, the page and its line."""
        name, line = self.location.file, self.location.line
        if name is None:
            name, line = self.problem.page, self.problem.line
        return f"{name}:{line}" if name and line else name


class Counts:
    """All the places of one rule and target are one problem, as in the report."""

    def __init__(self) -> None:
        self.problems = Counter[str]()  # by severity
        self.places = 0

    def taking(self, records: Iterable[Problem]) -> Iterator[Problem]:
        """Counts the records as they pass. Those of one problem must be adjacent."""
        last = None
        for each in records:
            self.places += 1
            if last != (each.problem, each.url):
                self.problems[each.severity] += 1
            last = each.problem, each.url
            yield each


@dataclass(frozen=True)
class Listing:
    title: str
    entries: Iterable[Entry]  # up to --limit; they can be read once
    counts: Counts  # of all records, once the entries have been read
    lists_every_place: bool
    failing: tuple[str, ...]  # the severities that --fail-on covers
    is_new: bool  # since a baseline
    caveats: Callable[[], list[str]]  # sentences on what was not checked

    def groups(self) -> Iterator[list[Entry]]:
        """One bad footer link is one group, and not ten thousand."""
        groups = groupby(self.entries, lambda each: (each.problem.problem, each.problem.url))
        return (list(group) for _, group in groups)

    @property
    def tally(self) -> str:
        """A sentence such as "2 errors, 0 warnings." Notices are named only if there are some."""
        problems, places = self.counts.problems, self.counts.places
        named = [each for each in SEVERITIES if each != "notice" or problems[each]]
        new = "new " if self.is_new else ""
        parts = [counted(problems[each], new + each) for each in named]
        if self.lists_every_place and places > problems.total():
            parts.append(f"in {places:,} places")
        return f"{', '.join(parts)}."

    @property
    def fails(self) -> bool:
        return any(self.counts.problems[each] for each in self.failing)


Writer = Callable[[Listing, TextIO], None]


def with_places(group: list[Entry]) -> list[Entry]:
    """Those that have a place, the ones in source files first."""
    placed = (each for each in group if each.place)
    return sorted(placed, key=lambda each: not each.location.is_source)


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."
