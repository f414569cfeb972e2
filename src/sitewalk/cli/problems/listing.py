"""What each writer of problems is given."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, TextIO

from sitewalk import Location, Problem
from sitewalk.settings import SEVERITIES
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
    entries: Iterable[Entry]  # up to --limit; they can be read once
    severities: Counter[str]  # of all records, once the entries have been read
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
        named = [each for each in SEVERITIES if each != "notice" or self.severities[each]]
        new = "new " if self.is_new else ""
        return f"{', '.join(counted(self.severities[each], new + each) for each in named)}."

    @property
    def fails(self) -> bool:
        return any(self.severities[each] for each in self.failing)


Writer = Callable[[Listing, TextIO], None]


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."
