"""`check`: the rules about broken things, with a record for each place."""

from collections.abc import Iterable, Iterator
from functools import cache

from sitewalk.audit.baseline import Identity, warn_of_other_root
from sitewalk.audit.choices import Ignored
from sitewalk.audit.gathering import gather
from sitewalk.audit.merging import merged
from sitewalk.audit.rules import OF_CHECK
from sitewalk.audit.survey import Survey
from sitewalk.content.selection import NO_SELECTORS, Selectors
from sitewalk.records import Problem
from sitewalk.store.reader import Reader


def check(
    reader: Reader,
    ignored: Ignored | None = None,
    baseline: Reader | None = None,
    selectors: Selectors = NO_SELECTORS,
) -> Iterator[Problem]:
    """Errors first, then by kind, target, page and line."""
    with reader.snapshot():
        survey = Survey(reader, selectors)
        problems = [
            Problem(rule.id, rule.severity, f.url, f.page, f.line, f.text, f.detail)
            for rule, f in gather(survey, [rule() for rule in OF_CHECK])
        ]
    # A glob may name a target as the link does, or as it is listed once merged.
    ignored = ignored or Ignored()
    problems = _without(ignored, merged(_without(ignored, problems), survey.aliases))
    if baseline:
        warn_of_other_root(reader, baseline)
        old, new = Identity(baseline, reader), Identity(reader, baseline)
        known = {old(p.problem, p.url, p.page) for p in check(baseline, selectors=selectors)}
        problems = [p for p in problems if new(p.problem, p.url, p.page) not in known]
    order = cache(reader.url_order)
    kinds = [rule.id for rule in OF_CHECK]
    problems.sort(
        key=lambda p: (kinds.index(p.problem), order(p.url), order(p.page or ""), p.line or 0)
    )
    return iter(problems)


def _without(ignored: Ignored, problems: Iterable[Problem]) -> list[Problem]:
    return [each for each in problems if not ignored.covers(each.problem, each.url, each.page)]
