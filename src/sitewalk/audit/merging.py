"""Lists the problems of a page once, however many URLs it has."""

from collections.abc import Iterator
from dataclasses import replace

from sitewalk.questions.aliases import without_optional_ending
from sitewalk.records import Problem
from sitewalk.urls.routes import split_place


def merged(problems: list[Problem], aliases: dict[str, str]) -> Iterator[Problem]:
    """What only an alias has stays: a relative link may break on `/dir`, and not on `/dir/`."""
    with_aliases = set(aliases.values())
    listed_on: dict[tuple[object, ...], str] = {}
    for each in sorted(problems, key=lambda problem: problem.page in aliases):
        page = each.page or ""
        main = aliases.get(page, page)
        if main in with_aliases:
            place = main, each.problem, without_optional_ending(each.url), each.line, each.text
            if listed_on.setdefault(place, page) != page:
                continue
        yield _with_main_target(each, aliases) if each.problem == "missing-anchor" else each


def _with_main_target(problem: Problem, aliases: dict[str, str]) -> Problem:
    target, fragment = split_place(problem.url)
    if target not in aliases:
        return problem
    return replace(problem, url=f"{aliases[target]}#{fragment}")
