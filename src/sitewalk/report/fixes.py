"""The problems of an earlier crawl that are no longer seen, and whether that shows a fix."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from sitewalk.audit import BY_ID, Identity, Ignored, was_cut
from sitewalk.questions.diff import Comparison
from sitewalk.report.problems import by_problem
from sitewalk.store.fault_table import FaultTable, Ranked
from sitewalk.store.queries import one_url, timings
from sitewalk.store.reader import Reader
from sitewalk.urls.routes import split_place
from sitewalk.web.links import EMBEDS, ONLY_WITH_ASSETS


class Judged(NamedTuple):
    reader: Reader
    faults: FaultTable


class Outcome(Enum):
    REMAINS = auto()
    FIXED = auto()
    GONE_WITH_PAGE = auto()
    UNKNOWN = auto()


class Vanished(NamedTuple):
    first: Ranked
    places: int
    outcome: Outcome


def vanished(
    old: Judged, new: Judged, comparison: Comparison, ignored: Ignored
) -> Iterator[Vanished]:
    remaining = _Remaining(old.reader, new)
    doubts = _Doubts(old.reader, new.reader, comparison)

    def outcome_at(row: Ranked) -> Outcome:
        if remaining.has(row):
            return Outcome.REMAINS
        if remaining.hides(row) or doubts.cover(row):
            return Outcome.UNKNOWN
        page = row.page or row.url
        now = comparison.version_now(page)
        has_gone = old.reader.is_page(page) and not (now and now.is_page)
        return Outcome.GONE_WITH_PAGE if has_gone else Outcome.FIXED

    wanted = (row for row in old.faults.places() if not ignored.covers(row.rule, row.url, row.page))
    for rows in by_problem(wanted):
        first = next(rows)
        outcomes = Counter(map(outcome_at, chain([first], rows)))
        if Outcome.REMAINS not in outcomes:
            yield Vanished(first, outcomes.total(), _overall(outcomes, bool(first.template_pages)))


def login_or_render_differences(old: Reader, new: Reader) -> list[str]:
    """Which of these only one crawl had. Either gives other pages at the same URLs."""
    differs = {
        "credentials": old.meta["credentials"] != new.meta["credentials"],
        "--render": old.plan.settings.render != new.plan.settings.render,
    }
    return [name for name, does in differs.items() if does]


def _overall(outcomes: Counter[Outcome], is_in_template: bool) -> Outcome:
    """One edit mends a template, so there one page that was read again speaks for all."""
    if Outcome.FIXED in outcomes and (is_in_template or Outcome.UNKNOWN not in outcomes):
        return Outcome.FIXED
    return Outcome.UNKNOWN if Outcome.UNKNOWN in outcomes else Outcome.GONE_WITH_PAGE


class _Remaining:
    """The new crawl's faults, to be asked about the old one's."""

    def __init__(self, old: Reader, new: Judged) -> None:
        self._identity, identity = Identity(old, new.reader), Identity(new.reader, old)
        self._keys: set[tuple[str, str]] = set()
        self._failing: set[str] = set()
        for row in new.faults.places():
            self._keys.update(_keys(identity, row))
            if _is_failure(row):
                self._failing.add(identity.path(row.url))

    def has(self, row: Ranked) -> bool:
        return not self._keys.isdisjoint(_keys(self._identity, row))

    def hides(self, row: Ranked) -> bool:
        """A broken link that now loops, or meets a bot wall, has not been shown to work."""
        targets = row.url, split_place(row.url)[0]  # an anchor's whole page may fail now
        return _is_failure(row) and not self._failing.isdisjoint(map(self._identity.path, targets))


def _keys(identity: Identity, row: Ranked) -> Iterable[tuple[str, str]]:
    return {identity(row.rule, target, row.page)[:2] for target in (row.url, row.thing)}


def _is_failure(row: Ranked) -> bool:
    return BY_ID[row.rule].severity == "error" or row.rule in ("blocked", "soft-404")


class _Doubts:
    """Whether the new crawl lacks something by which the old one found a fault."""

    def __init__(self, old: Reader, new: Reader, comparison: Comparison) -> None:
        self._old, self._new, self._comparison = old, new, comparison
        was, now = old.plan.settings, new.plan.settings
        self._sees_other_pages = bool(login_or_render_differences(old, new))
        self._lacks_assets = (was.reads_assets and not now.reads_assets) or was.files > now.files
        self._lacks_sitemaps = was.sitemaps and not now.sitemaps
        self._is_cut = was_cut(new)
        self._is_newly_cut = self._is_cut and not was_cut(old)
        self._has_read_every_file = bool(now.unlinked and new.folders)

    def cover(self, row: Ranked) -> bool:
        rule, page, target = BY_ID[row.rule], row.page or row.url, split_place(row.url)[0]
        if self._sees_other_pages:
            return True
        if rule.needs_whole_answer and self._answered_304(page):
            return True
        if _is_failure(row) and self._now_leads_to_unrequested(target):
            return True
        if rule.compares_pages and (self._is_newly_cut or self._has_missed_a_page):
            return True
        if self._comparison.version_now(page) is None and self._may_still_be_there(page):
            return True
        needed = {page, target, one_url.landing_of(self._old, target)}
        if rule.weighs_assets:
            needed.update(one_url.targets_of(self._old, page, EMBEDS))
        # What the old crawl never requested cannot have shown it a fault.
        requested = {url for url in needed if self._was_requested(url)}
        if self._lacks_assets:  # then a crawl does not even note these links
            assets = one_url.targets_of(self._old, page, ONLY_WITH_ASSETS)
            if any(self._comparison.version_now(url) is None for url in requested & set(assets)):
                return True
        return any(map(self._comparison.may_have_missed, requested))

    def _may_still_be_there(self, unmet: str) -> bool:
        """A page that has lost its last link keeps its faults. A dropped style sheet harms none."""
        if self._old.is_page(unmet):
            return self._is_cut or not self._has_read_every_file
        return self._is_cut or self._lacks_sitemaps or self._lacks_assets

    def _answered_304(self, page: str) -> bool:
        now = self._comparison.version_now(page)
        return now is not None and now.url in self._urls_not_modified

    def _now_leads_to_unrequested(self, target: str) -> bool:
        now = self._comparison.version_now(target)
        if now is None or now.final in (None, now.url):
            return False
        return one_url.fate_of(self._new, now.final).state in ("skipped", "queued")

    def _was_requested(self, url: str) -> bool:
        return one_url.fate_of(self._old, url).state in ("fetched", "failed")

    @cached_property
    def _urls_not_modified(self) -> set[str]:
        return timings.urls_not_modified(self._new)

    @cached_property
    def _has_missed_a_page(self) -> bool:
        return any(self._comparison.may_have_missed(page.url) for page in self._old.pages())
