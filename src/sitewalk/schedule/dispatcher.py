"""Hands each site's work to the gate: wave by wave, and within the page limit.

Invariants:

1. Pages fetched, plus page requests under way, never exceed the page limit.
2. A resumed crawl is the same crawl played again: whatever the file has already answered is
   recalled from it, and only the rest goes to the gate.
"""

import math
from collections import deque

from sitewalk.plan import Plan
from sitewalk.policy.preview import preview_mapper
from sitewalk.policy.scope import OFF_SITE, Scope
from sitewalk.policy.traps import repeated_segment
from sitewalk.schedule.entries import FAILED, FETCHED, UNPLACED, Entry
from sitewalk.schedule.gate import Gate
from sitewalk.schedule.ladder import Job, Ladder
from sitewalk.schedule.ledger import Ledger
from sitewalk.urls.parts import path_of
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Skip, Want

_WINDOW = 20_000  # a site's jobs at the gate; the rest of a wave waits in less memory
_RENDER_WINDOW = 16  # or fetched pages would pile up in front of the browser
_LONGEST_SORTED = 20_000  # a longer wave goes by row id: scattered rows double a commit's cost
_ASSET = Skip(Reason.ASSET, "it is an image, script or style; --assets would get its status")


class Dispatcher:
    def __init__(self, plan: Plan, scope: Scope, ledger: Ledger, gate: Gate) -> None:
        self.ladders: dict[str, Ladder] = {}
        self.recalls: deque[Job] = deque()
        self._settings = settings = plan.settings
        self._scope = scope
        self._ledger = ledger
        self._gate = gate
        self._to_preview = preview_mapper(plan)
        self._window = 1 if plan.in_order else _RENDER_WINDOW if settings.render else _WINDOW
        order_matters = plan.in_order or settings.max_pages is not None
        self._longest_sorted = math.inf if order_matters else _LONGEST_SORTED
        self._over_limit: Skip | None = None
        self._last_level: dict[Ladder, int] = {}  # set when a visitor has seen enough
        self._sitemaps: set[Entry] = set()

    def next_round(self) -> bool:
        """Call when nothing is under way. Returns whether there may be more to do.

        What is left of the page limit is shared evenly among the sites that are waiting for it,
        so each can use its share at its own speed and the outcome is still the same every time.
        """
        waiting = [each for each in self.ladders.values() if each.wave and self._may_go(each)]
        waiting = [each for each in waiting if not each.pending]
        if not waiting:
            return False
        left = (self._settings.max_pages or math.inf) - self._ledger.pages
        if left <= 0:
            self._over_limit = Skip(
                Reason.MAX_PAGES, f"--max-pages {self._settings.max_pages} was reached"
            )
            left = math.inf  # what the file holds is still recalled, and the rest is skipped
        for ladder in self.ladders.values():
            ladder.allowance = 0
            left -= ladder.pending  # at a parked host
        if left <= 0:
            return False
        for rank, ladder in enumerate(waiting):
            ladder.allowance = left if left == math.inf else -((rank - left) // len(waiting))
            self.advance(ladder)
        return True

    def stop_after(self, job: Job) -> None:
        """End this site here, and the others at this level, where a page as near may yet be."""
        assert job.ladder is not None
        for ladder in self.ladders.values():
            last = -1 if ladder is job.ladder else job.ladder.level
            self._last_level[ladder] = min(last, self._last_level.get(ladder, last))

    @property
    def was_stopped(self) -> bool:
        return bool(self._last_level)

    def _may_go(self, ladder: Ladder) -> bool:
        return ladder.level <= self._last_level.get(ladder, UNPLACED)

    def advance(self, ladder: Ladder) -> None:
        while self._may_go(ladder):
            while ladder.wave and ladder.pending < min(self._window, ladder.allowance):
                self.dispatch(ladder.wave.popleft(), Want.PAGE, ladder)
            if ladder.wave or ladder.pending:
                return
            if ladder.climb():
                self._cut_traps(ladder)
                if len(ladder.wave) > self._longest_sorted:
                    ladder.wave = deque(sorted(ladder.wave, key=lambda entry: entry.id))
            elif self._settings.sitemaps and ladder.sitemap_origins:
                self._ask_for_sitemaps(ladder)
            elif ladder.errands:
                errands, ladder.errands = ladder.errands, []
                for entry in errands:
                    if entry.level == UNPLACED and entry.errand is not None:
                        self.dispatch(entry, entry.errand, ladder)
            else:
                return

    def dispatch(self, entry: Entry, want: Want, ladder: Ladder | None) -> None:
        if entry.state == FAILED:
            return
        job = Job(entry.url, want, entry, ladder)
        if entry.state == FETCHED and entry.holding and entry.holding.serves(want):
            self.recalls.append(job)
        elif want is Want.PAGE and self._over_limit:
            self._ledger.skip(entry, self._over_limit)
            return
        else:
            self._gate.enqueue(job)
        if ladder:
            ladder.pending += 1

    def offer_errand(self, entry: Entry, want: Want, *, allowed: bool) -> None:
        """Fetch a URL for its own sake, and not for its links."""
        if entry.level != UNPLACED or (entry.judged and not allowed):
            return
        if entry.errand is not None:
            entry.errand = max(entry.errand, want)
            return
        home = self._scope.home_of(entry.url)
        if home is None and not (allowed and (want is Want.IMAGE or self._settings.external)):
            self._ledger.decline(entry, OFF_SITE)
        elif skip := self._scope.refusal(entry.url) or (None if allowed else _ASSET):
            self._ledger.decline(entry, skip)
        else:
            entry.errand = want
            self._ledger.accept(entry, entry.depth if entry.judged else None)
            if home is None:
                self.dispatch(entry, want, None)
            else:
                ladder = self.ladders[home]
                ladder.errands.append(entry)
                if not ladder.pending:
                    self.advance(ladder)

    def offer_sitemap(self, entry: Entry, ladder: Ladder) -> None:
        if entry in self._sitemaps:
            return
        self._sitemaps.add(entry)
        on_site = self._scope.home_of(entry.url) is not None
        if skip := self._scope.refusal(entry.url) if on_site else OFF_SITE:
            self._ledger.decline(entry, skip)
        else:
            self._ledger.accept(entry, entry.depth if entry.judged else None)
            self.dispatch(entry, Want.SITEMAP, ladder)

    def _cut_traps(self, ladder: Ladder) -> None:
        if ladder.traps is None:
            return
        for _ in range(len(ladder.wave)):
            entry = ladder.wave.popleft()
            family = ladder.families.get(entry) or ladder.traps.family_of(entry.url, ladder.level)
            ladder.families[entry] = family
            if skip := ladder.traps.admit(entry.url, family, ladder.level):
                self._ledger.skip(entry, _with_culprit(skip, entry))
            else:
                ladder.wave.append(entry)

    def _ask_for_sitemaps(self, ladder: Ladder) -> None:
        origins, ladder.sitemap_origins = ladder.sitemap_origins, {}
        for origin in origins:
            rules = self._gate.last_known_rules(origin)
            for url in (rules and rules.sitemaps) or [f"{origin}/sitemap.xml"]:
                self.offer_sitemap(self._ledger.entry(self._to_preview(url)), ladder)


def _with_culprit(skip: Skip, entry: Entry) -> Skip:
    """A growing path is one bad relative link: name the page where it first stands."""
    segment, page = repeated_segment(entry.url), entry.parent
    if segment is None or page is None:
        return skip
    while page.parent and f"/{segment}" in path_of(page.url):
        page = page.parent
    return Skip(skip.reason, f"{skip.detail}. The first page with that link is {page.url}")
