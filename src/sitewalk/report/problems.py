"""Problems gathered by target, since one bad footer link is one problem in 10,000 places."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from sitewalk.records import Problem

MOST_PROBLEMS = 50_000  # of each severity, so that warnings never crowd out errors
MOST_PLACES = 20  # of one problem
MOST_PLACES_IN_ALL = 200_000  # past this, each further problem keeps only its first place


class Place(NamedTuple):
    page: str
    line: int | None
    text: str | None


@dataclass(slots=True)
class ProblemGroup:
    problem: str
    severity: str
    url: str
    detail: str | None
    count: int = 0
    places: list[Place] = field(default_factory=list)


class Problems(NamedTuple):
    groups: list[ProblemGroup]  # errors first, then the most widespread
    left_out: int  # places of problems that found no room


def grouped(problems: Iterable[Problem]) -> Problems:
    groups: dict[tuple[str, str], ProblemGroup] = {}
    severities = Counter[str]()
    places = left_out = 0
    for each in problems:
        group = groups.get((each.problem, each.url))
        if group is None:
            if severities[each.severity] == MOST_PROBLEMS:
                left_out += 1
                continue
            severities[each.severity] += 1
            group = ProblemGroup(each.problem, each.severity, each.url, each.detail)
            groups[each.problem, each.url] = group
        group.count += 1
        room = MOST_PLACES if places < MOST_PLACES_IN_ALL else 1
        if each.page and len(group.places) < room:
            group.places.append(Place(each.page, each.line, each.text))
            places += 1
    ordered = sorted(groups.values(), key=lambda group: (group.severity != "error", -group.count))
    return Problems(ordered, left_out)
