"""Which of a crawl's problems to report, and in what order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from sitewalk.audit.gathering import gather
from sitewalk.audit.merging import merged
from sitewalk.audit.rules import OF_CHECK
from sitewalk.audit.survey import Survey
from sitewalk.content.selection import NO_SELECTORS, Selectors
from sitewalk.questions.aliases import without_optional_ending
from sitewalk.questions.paths import path_namer
from sitewalk.records import Problem
from sitewalk.store.reader import Reader
from sitewalk.urls.globs import Globs

_OF_PAGES = ("missing-anchor", "orphan", "duplicate")  # the kinds whose target is a page


def check(
    reader: Reader,
    ignore: Sequence[str] | str = (),
    baseline: Reader | None = None,
    selectors: Selectors = NO_SELECTORS,
) -> Iterator[Problem]:
    """Errors first, then by kind, target, page and line."""
    with reader.snapshot():
        survey = Survey(reader, selectors)
        found = gather(survey, [rule() for rule in OF_CHECK])
        problems = [Problem(rule.id, rule.severity, *fault) for rule, fault in found]
    # A glob may name a target as the link does, or as it is listed once merged.
    ignored = Globs(ignore)
    problems = _without(ignored, merged(_without(ignored, problems), survey.aliases))
    if baseline:
        old_problems = check(baseline, selectors=selectors)
        known = set(map(partial(_identity, path_namer(baseline, reader)), old_problems))
        identity = partial(_identity, path_namer(reader, baseline))
        problems = [each for each in problems if identity(each) not in known]
    order = cache(reader.url_order)
    kinds = [rule.id for rule in OF_CHECK]
    problems.sort(
        key=lambda p: (kinds.index(p.problem), order(p.url), order(p.page or ""), p.line or 0)
    )
    return iter(problems)


def _without(ignored: Globs, problems: Iterable[Problem]) -> list[Problem]:
    return [each for each in problems if not (ignored and _is_ignored(each.url, ignored))]


def _is_ignored(url: str, globs: Globs) -> bool:
    return bool(globs.match(url) or globs.match(url.partition("#")[0]))


def _identity(path_of: Callable[[str], str], problem: Problem) -> tuple[str, str, str]:
    """What stays the same when lines move, or a page goes by another host or by its alias."""
    target, page = path_of(problem.url), path_of(problem.page or "")
    if problem.problem in _OF_PAGES:
        target = without_optional_ending(target)
    return problem.problem, target, without_optional_ending(page)
