"""Which of a crawl's problems to report, and in what order."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from sitewalk.audit.gathering import ERRORS, WARNINGS, gather
from sitewalk.questions.paths import path_namer
from sitewalk.records import Problem
from sitewalk.store.reader import Reader
from sitewalk.urls.globs import Globs


def check(
    reader: Reader, ignore: Sequence[str] | str = (), baseline: Reader | None = None
) -> Iterator[Problem]:
    """Errors first, then by kind, target, page and line."""
    with reader.snapshot():
        problems = list(gather(reader))
    if ignored := Globs(ignore):
        problems = [each for each in problems if not _is_ignored(each.url, ignored)]
    if baseline:
        known = set(map(partial(_identity, path_namer(baseline, reader)), check(baseline)))
        identity = partial(_identity, path_namer(reader, baseline))
        problems = [each for each in problems if identity(each) not in known]
    order = cache(reader.url_order)
    kinds = (*ERRORS, *WARNINGS)
    problems.sort(
        key=lambda p: (kinds.index(p.problem), order(p.url), order(p.page or ""), p.line or 0)
    )
    return iter(problems)


def _is_ignored(url: str, globs: Globs) -> bool:
    return bool(globs.match(url) or globs.match(url.partition("#")[0]))


def _identity(path_of: Callable[[str], str], problem: Problem) -> tuple[str, str, str]:
    """What stays the same when lines move, or the site is served from elsewhere."""
    return problem.problem, path_of(problem.url), path_of(problem.page or "")
