"""The audit's problems, each with every place where it stands."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

from sitewalk.audit import BY_ID, Known, Rule
from sitewalk.store.fault_table import Ranked

MOST_PROBLEMS = 50_000  # of each severity
MOST_PLACES = 300_000  # in all
FEWEST_PLACES = 5  # that a problem keeps, however full the report is


class Place(NamedTuple):
    url: str  # a template may make another target on each page
    page: str | None
    line: int | None
    text: str | None
    detail: str
    is_on_copy: bool
    is_new: bool


@dataclass(slots=True)
class Problem:
    rule: type[Rule]
    url: str
    detail: str
    priority: float
    is_in_template: bool
    count: int = 0  # of its places, with those that found no room
    new: int = 0  # how many of them an earlier crawl did not have
    places: list[Place] = field(default_factory=list)


class Problems:
    """The counts are of all, and `listed` has as many as a browser can hold."""

    def __init__(self, rows: Iterable[Ranked], known: Known | None) -> None:
        self.listed: list[Problem] = []
        self.by_rule = Counter[type[Rule]]()  # the most pressing first
        self.by_severity = Counter[str]()
        self.places_by_severity = Counter[str]()
        self.new = 0
        self.broken_urls: set[tuple[str, str]] = set()  # with their rules, as `check` counts them
        self._known = known
        self._kept_places = 0
        self._texts: dict[str, str] = {}
        for group in by_problem(rows):
            self._add(self._problem(group))

    @property
    def left_out(self) -> int:
        return self.by_severity.total() - len(self.listed)

    def _add(self, problem: Problem) -> None:
        severity = problem.rule.severity
        self.by_rule[problem.rule] += 1
        self.by_severity[severity] += 1
        self.places_by_severity[severity] += problem.count
        self.new += bool(problem.new)
        if self.by_severity[severity] <= MOST_PROBLEMS:
            self.listed.append(problem)

    def _problem(self, rows: Iterator[Ranked]) -> Problem:
        first = next(rows)
        rule, is_in_template = BY_ID[first.rule], first.template_pages > 1
        problem = Problem(rule, first.listed_under, first.detail, first.priority, is_in_template)
        is_listed = self.by_severity[rule.severity] < MOST_PROBLEMS
        for row in chain([first], rows):
            is_new = self._is_new(row)
            problem.count += 1
            problem.new += is_new
            if rule.severity == "error":
                self.broken_urls.add((row.rule, row.url))
            if is_listed and (problem.count <= FEWEST_PLACES or self._kept_places < MOST_PLACES):
                problem.places.append(self._place(row, is_new))
                self._kept_places += 1
        return problem

    def _is_new(self, row: Ranked) -> bool:
        if self._known is None or row.is_repeat:
            return False
        return not self._known.has(row.rule, row.url, row.page, row.pattern)

    def _place(self, row: Ranked, is_new: bool) -> Place:
        page, text = (
            row.found_on and self._shared(row.found_on),
            row.text and self._shared(row.text),
        )
        url, detail = self._shared(row.url), self._shared(row.detail)
        return Place(url, page, row.found_line, text, detail, bool(row.is_repeat), is_new)

    def _shared(self, text: str) -> str:
        """A footer's fault has the same words on every page, so they are held once."""
        return self._texts.setdefault(text, text)


def by_problem(rows: Iterable[Ranked]) -> Iterator[Iterator[Ranked]]:
    """The places of one rule and target are one problem, as on the terminal."""
    return (group for _, group in groupby(rows, attrgetter("rule", "listed_under")))
