"""What is new, what was fixed and what changed, since an earlier crawl."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from typing import NamedTuple

from sitewalk.audit import BY_ID, Ignored, options_only_in, was_cut
from sitewalk.content.selection import Selectors
from sitewalk.questions.diff import Comparison
from sitewalk.records import Change
from sitewalk.report.fixes import Judged, Outcome, Vanished, login_or_render_differences, vanished
from sitewalk.report.naming import Naming
from sitewalk.report.overview import crawl_date
from sitewalk.report.problems import Problem, Problems
from sitewalk.settings import CHANGE_KINDS
from sitewalk.store.reader import Reader

MOST_OF_A_GROUP = 20_000

NEW, FIXED, UNKNOWN, CHANGED = "new", "fixed", "unknown", "changed"

_WIDENING_OPTIONS = ("sitemaps", "assets", "external", "files")
_TITLES = {
    "misdirected": "Page redirects to other content",
    "removed": "Page removed or no longer linked",
    "status": "Status changed",
    "indexing": "Indexing changed",
    "canonical": "Canonical link changed",
    "redirect": "Redirect changed",
    "moved": "Page moved",
    "added": "Page added",
    "title": "Title changed",
    "description": "Description changed",
    "content": "Text changed",
    "lists": "Lists changed",
    "template": "Menus or footer changed",
}


class Entry(NamedTuple):
    group: str
    kind: str  # a rule's id, or one of `diff`'s changes
    title: str
    url: str
    is_old_url: bool = False  # it goes by the earlier crawl's address
    severity: str | None = None
    before: str | None = None
    after: str | None = None
    places: int | None = None
    page: str | None = None  # that of its first place


class Since(NamedTuple):
    naming: Naming  # of the earlier crawl
    date: datetime | None
    counts: Counter[str]  # by group, with the entries that found no room
    entries: list[Entry]
    caveats: list[str]


def since(
    old: Judged, new: Judged, problems: Problems, ignored: Ignored, selectors: Selectors
) -> Since:
    comparison = Comparison(old.reader, new.reader, selectors)
    changes = sorted(comparison.changes(), key=lambda each: CHANGE_KINDS.index(each.change))
    found = chain(
        (_new(each) for each in problems.listed if each.new),
        map(_vanished, vanished(old, new, comparison, ignored)),
        (_change(each, new.reader) for each in changes),
    )
    counts, entries = Counter[str](), []
    for entry in found:
        counts[entry.group] += 1
        if counts[entry.group] <= MOST_OF_A_GROUP:
            entries.append(entry)
    counts[NEW] = problems.new
    caveats = list(_caveats(old.reader, new.reader))
    return Since(Naming(old.reader), crawl_date(old.reader), counts, entries, caveats)


def _new(problem: Problem) -> Entry:
    """As with `audit --baseline`, an old problem is new where it has spread to another page."""
    rule = problem.rule
    return Entry(
        NEW,
        rule.id,
        rule.title,
        problem.url,
        severity=rule.severity,
        after=problem.detail,
        places=problem.new,
        page=next((place.page for place in problem.places if place.is_new), None),
    )


def _vanished(problem: Vanished) -> Entry:
    rule = BY_ID[problem.first.rule]
    return Entry(
        UNKNOWN if problem.outcome is Outcome.UNKNOWN else FIXED,
        rule.id,
        rule.title,
        problem.first.listed_under,
        is_old_url=True,
        severity=rule.severity,
        before=problem.first.detail,
        after="its page has gone" if problem.outcome is Outcome.GONE_WITH_PAGE else None,
        places=problem.places,
        page=problem.first.found_on,
    )


def _change(change: Change, new: Reader) -> Entry:
    after = change.new
    if change.suggestion:
        after = "; ".join(filter(None, [after, f"the most similar page is {change.suggestion}"]))
    return Entry(
        CHANGED,
        change.change,
        _TITLES[change.change],
        change.url,
        is_old_url=new.id_of(change.url) is None,
        before=change.old,
        after=after,
    )


def _caveats(old: Reader, new: Reader) -> Iterator[str]:
    old_date, new_date = crawl_date(old), crawl_date(new)
    if old_date and new_date and old_date > new_date:
        yield "The crawl given as the earlier one was made later. Were the files swapped?"
    if (name := Naming(old).name) != Naming(new).name:
        yield f"The earlier crawl is of {name}."
    if was_cut(old):
        yield "The earlier crawl read only a part of the site, so old problems may seem new."
    if was_cut(new):
        yield "This crawl read only a part of the site, so not all was checked again."
    if means := " or ".join(login_or_render_differences(old, new)):
        yield f"Only one of the crawls was made with {means}, so no problem is called fixed."
    if options := " and ".join(options_only_in(new, old, _WIDENING_OPTIONS)):
        yield f"The earlier crawl was made without {options}, so old problems may seem new."
    if options := " and ".join(options_only_in(old, new, _WIDENING_OPTIONS)):
        yield f"This crawl was made without {options}, so not all was checked again."
