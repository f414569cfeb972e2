"""What each writer of problems is given."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, TextIO

from sitewalk import Location, Problem
from sitewalk.cli.problems.options import SEVERITIES
from sitewalk.text import counted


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


@dataclass(frozen=True)
class Listing:
    title: str
    entries: list[Entry]  # up to --limit
    severities: Counter[str]  # of all records
    failing: tuple[str, ...]  # the severities that --fail-on covers
    is_new: bool  # since a baseline
    caveats: Callable[[], list[str]]  # sentences on what was not checked

    def groups(self) -> Iterator[list[Entry]]:
        """One bad footer link is one group, and not ten thousand."""
        groups = groupby(self.entries, lambda each: (each.problem.problem, each.problem.url))
        return (list(group) for _, group in groups)


Writer = Callable[[Listing, TextIO], None]


def tally(severities: Counter[str], *, is_new: bool) -> str:
    """A sentence such as "2 errors, 0 warnings." Notices are named only if there are some."""
    named = [each for each in SEVERITIES if each != "notice" or severities[each]]
    new = "new " if is_new else ""
    return f"{', '.join(counted(severities[each], new + each) for each in named)}."


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."
