"""What to fetch, and in which order. The gate decides when, and whether robots.txt agrees.

Invariants:

1. A URL is placed on its site's ladder once, at the lowest level that leads to it.
2. Nothing that decides a URL's fate depends on the order in which answers arrive.
3. Pages fetched, plus page requests under way, never exceed the page limit.
4. A resumed crawl is the same crawl played again: whatever the file has already answered is
   recalled from it, and only the rest goes to the gate.
"""

import math
from collections import deque

from sitewalk.model.entries import FAILED, FETCHED, UNPLACED, Entry
from sitewalk.model.outcomes import (
    EMBEDS,
    LEADS_TO_PAGE,
    LISTED_PAGE,
    LISTED_SITEMAP,
    Answer,
    Result,
    Skip,
    Want,
)
from sitewalk.model.plan import Plan
from sitewalk.model.urls import origin_of, path_of, site_of
from sitewalk.policy.preview import preview_mapper
from sitewalk.policy.scope import OFF_SITE, Scope
from sitewalk.policy.traps import Family, Traps, repeated_segment
from sitewalk.schedule.gate import Gate
from sitewalk.schedule.ladder import Job, Ladder
from sitewalk.schedule.ledger import Ledger
from sitewalk.schedule.redirects import TOO_MANY, Redirects, loop_verdict

_WINDOW = 20_000  # a site's jobs at the gate; the rest of a wave waits in less memory
_RENDER_WINDOW = 16  # or fetched pages would pile up in front of the browser
_ASSET = Skip("asset", "it is an image, script or style; --assets would get its status")
_NOFOLLOW = Skip("nofollow", "only nofollow links lead to it (--obey-nofollow)")


class Frontier:
    def __init__(self, plan: Plan, scope: Scope, ledger: Ledger, gate: Gate) -> None:
        self._settings = settings = plan.settings
        self._scope = scope
        self._ledger = ledger
        self._gate = gate
        self._to_preview = preview_mapper(plan)
        self._window = 1 if plan.in_order else _RENDER_WINDOW if settings.render else _WINDOW
        self._too_deep = Skip("depth", f"it lies beyond --depth {settings.depth}")
        self._over_limit: Skip | None = None
        self._last_level: dict[Ladder, int] = {}  # set when a visitor has seen enough
        self._ladders: dict[str, Ladder] = {}
        self._redirects = Redirects()
        self._from_start: set[Entry] = set()
        self._strays: dict[Entry, Ladder] = {}  # linked from another start site
        self._sitemaps: set[Entry] = set()
        self.recalls: deque[Job] = deque()
        self.notices: list[str] = []
        for url in plan.starts:
            home = scope.home_of(url)
            assert home is not None
            if home not in self._ladders:
                self._ladders[home] = Ladder(home, None if settings.follow_traps else Traps())
            ladder, entry = self._ladders[home], ledger.entry(url)
            self._place(entry, ladder, 0)
            self._from_start.add(entry)
            ladder.wave.append(entry)
            ladder.sitemap_origins[origin_of(url)] = None

    # Handing out work.

    def next_round(self) -> bool:
        """Call when nothing is under way. Returns whether there may be more to do.

        What is left of the page limit is shared evenly among the sites that are waiting for it,
        so each can use its share at its own speed and the outcome is still the same every time.
        """
        waiting = [each for each in self._ladders.values() if each.wave and self._may_go(each)]
        waiting = [each for each in waiting if not each.pending]
        if not waiting:
            return self._release_strays()
        left = (self._settings.max_pages or math.inf) - self._ledger.pages
        if left <= 0:
            self._over_limit = Skip(
                "max-pages", f"--max-pages {self._settings.max_pages} was reached"
            )
            left = math.inf  # what the file holds is still recalled, and the rest is skipped
        for ladder in self._ladders.values():
            ladder.allowance = 0
            left -= ladder.pending  # at a parked host
        if left <= 0:
            return False
        for rank, ladder in enumerate(waiting):
            ladder.allowance = left if left == math.inf else -((rank - left) // len(waiting))
            self._advance(ladder)
        return True

    def _release_strays(self) -> bool:
        strays, self._strays = self._strays, {}
        for entry, ladder in strays.items():
            if entry.level == UNPLACED and not ladder.by_clicks:
                self._offer_page(entry, ladder, ladder.level + 1)
        for ladder in dict.fromkeys(strays.values()):
            self._advance(ladder)
        return bool(strays)

    def stop_after(self, job: Job) -> None:
        """End this site here, and the others at this level, where a page as near may yet be."""
        assert job.ladder is not None
        for ladder in self._ladders.values():
            last = -1 if ladder is job.ladder else job.ladder.level
            self._last_level[ladder] = min(last, self._last_level.get(ladder, last))

    @property
    def was_stopped(self) -> bool:
        return bool(self._last_level)

    def _may_go(self, ladder: Ladder) -> bool:
        return ladder.level <= self._last_level.get(ladder, UNPLACED)

    def _advance(self, ladder: Ladder) -> None:
        while self._may_go(ladder):
            while ladder.wave and ladder.pending < min(self._window, ladder.allowance):
                self._dispatch(ladder.wave.popleft(), Want.PAGE, ladder)
            if ladder.wave or ladder.pending:
                return
            if ladder.climb():
                self._cut_traps(ladder)
            elif self._settings.sitemaps and ladder.sitemap_origins:
                self._ask_for_sitemaps(ladder)
            elif ladder.errands:
                errands, ladder.errands = ladder.errands, []
                for entry in errands:
                    if entry.level == UNPLACED and entry.errand is not None:
                        self._dispatch(entry, entry.errand, ladder)
            else:
                return

    def _dispatch(self, entry: Entry, want: Want, ladder: Ladder | None) -> None:
        if entry.state == FAILED:
            return
        job = Job(entry.url, want, entry, ladder)
        if entry.state == FETCHED and entry.holding and entry.holding.serves(want):
            self.recalls.append(job)
        elif want is Want.PAGE and self._over_limit:
            self._ledger.skip(entry, self._over_limit)
            return
        else:
            self._gate.request(job)
        if ladder:
            ladder.pending += 1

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
                self._offer_sitemap(self._ledger.entry(self._to_preview(url)), ladder)

    # Taking results back.

    def settle(
        self, job: Job, result: Result, *, recalled: bool = False, set_cookies: bool = False
    ) -> None:
        ladder = job.ladder
        targets = self._ledger.targets(result) if isinstance(result, Answer) else []
        if not recalled:
            self._ledger.record(job.entry, result, targets)
        if isinstance(result, Answer):
            if result.redirect:
                self._follow_redirect(job, self._ledger.entry(result.redirect), set_cookies)
            elif ladder and job.want is Want.SITEMAP:
                self._follow_sitemap(ladder, result, targets)
            elif ladder and job.want is Want.PAGE and result.page:
                ladder.allowance -= not recalled
                self._follow_links(job.entry, ladder, result, targets)
        if ladder:
            ladder.pending -= 1
            self._advance(ladder)

    def _follow_links(
        self, source: Entry, ladder: Ladder, answer: Answer, targets: list[Entry]
    ) -> None:
        level, traps, upcoming = ladder.level, ladder.traps, ladder.upcoming
        # A page with a title of its own vouches for its links; others must lead somewhere new.
        stale = ladder.families.get(source)
        if traps and answer.page:
            family = stale or traps.family_of(source.url, level)
            stale = None if traps.saw_title(family, answer.page.title, level) else family
        for target, (_, kind, _, _, nofollow) in zip(targets, answer.links, strict=True):
            if target.level <= level:
                continue
            if kind in EMBEDS:
                self._offer_embed(target, kind)
            elif kind not in LEADS_TO_PAGE:
                continue
            elif target not in upcoming:
                self._offer_link(target, source, ladder, stale, nofollow)
            elif not (nofollow and self._settings.obey_nofollow):
                if target.parent and source.url < target.parent.url:
                    target.parent = source
                if traps and stale and stale.fruitful_level != level:
                    self._trap_verdict(target, ladder, stale)

    def _offer_link(
        self, target: Entry, source: Entry, ladder: Ladder, stale: Family | None, nofollow: int
    ) -> None:
        unwanted = _NOFOLLOW if nofollow and self._settings.obey_nofollow else None
        home, level, limit = self._scope.home_of(target.url), ladder.level + 1, self._settings.depth
        if home != ladder.home:
            if unwanted and home:
                self._ledger.decline(target, unwanted)
            else:
                self._offer_elsewhere(target, home, probe=not unwanted)
            return
        skip = self._scope.page_refusal(target.url, home)
        if limit is not None and (level > limit or not ladder.by_clicks):
            skip = skip or self._too_deep
        skip = skip or unwanted
        family = None
        if not skip and ladder.traps:
            family = ladder.traps.family_of(target.url, level)
            skip = ladder.traps.cut(stale, family, ladder.level) if stale else None
        if skip:
            self._ledger.decline(target, skip, ladder.depth_at(level))
        else:
            self._place(target, ladder, level)
            target.parent, ladder.upcoming[target] = source, family

    def _trap_verdict(self, target: Entry, ladder: Ladder, stale: Family) -> None:
        """Let a link that came second bear the same fruit as the one that came first."""
        if ladder.traps and (family := ladder.upcoming[target]):
            ladder.traps.cut(stale, family, ladder.level)

    def _offer_page(self, entry: Entry, ladder: Ladder, level: int) -> None:
        """Place a page that no link of its own site led to, at this level or the next."""
        from_start = entry in self._from_start
        if skip := self._scope.page_refusal(entry.url, ladder.home, from_start=from_start):
            self._ledger.decline(entry, skip, ladder.depth_at(level))
            return
        self._place(entry, ladder, level)
        if level > ladder.level:
            ladder.upcoming[entry] = None
        else:
            ladder.upcoming.pop(entry, None)
            ladder.redirected.append(entry)

    def _place(self, entry: Entry, ladder: Ladder, level: int) -> None:
        entry.level = level
        self._ledger.accept(entry, ladder.depth_at(level))

    def _offer_elsewhere(self, target: Entry, home: str | None, *, probe: bool = True) -> None:
        """A page led off its own site: to another start site, or to a stranger."""
        if home is None:
            self._offer_errand(target, Want.STATUS, allowed=probe and self._settings.external)
        elif self._settings.depth is not None:
            self._ledger.decline(target, self._too_deep)
        elif target.level == UNPLACED:
            self._strays[target] = self._ladders[home]

    def _offer_embed(self, target: Entry, kind: str) -> None:
        settings = self._settings
        if kind == "image" and settings.images:
            self._offer_errand(target, Want.IMAGE, allowed=True)
        else:
            self._offer_errand(target, Want.STATUS, allowed=settings.assets)

    def _offer_errand(self, entry: Entry, want: Want, *, allowed: bool) -> None:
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
                self._dispatch(entry, want, None)
            else:
                ladder = self._ladders[home]
                ladder.errands.append(entry)
                if not ladder.pending:
                    self._advance(ladder)

    def _follow_sitemap(self, ladder: Ladder, answer: Answer, targets: list[Entry]) -> None:
        for target, (_, kind, *_) in zip(targets, answer.links, strict=True):
            home = self._scope.home_of(target.url)
            if kind == LISTED_SITEMAP:
                self._offer_sitemap(target, ladder)
            elif kind != LISTED_PAGE or target.level != UNPLACED:
                continue
            elif home == ladder.home:
                self._offer_page(target, ladder, ladder.level + 1)
            else:
                self._offer_elsewhere(target, home, probe=False)

    def _offer_sitemap(self, entry: Entry, ladder: Ladder) -> None:
        if entry in self._sitemaps:
            return
        self._sitemaps.add(entry)
        on_site = self._scope.home_of(entry.url) is not None
        if skip := self._scope.refusal(entry.url) if on_site else OFF_SITE:
            self._ledger.decline(entry, skip)
        else:
            self._ledger.accept(entry, entry.depth if entry.judged else None)
            self._dispatch(entry, Want.SITEMAP, ladder)

    def _follow_redirect(self, job: Job, target: Entry, set_cookies: bool) -> None:
        if loop := self._redirects.add(job.entry, target, set_cookies=set_cookies):
            self._close_loop(job, loop)
        elif self._redirects.is_too_far(target) and not target.judged:
            self._ledger.decline(target, TOO_MANY)
        elif job.ladder and job.want is Want.PAGE:
            self._redirect_page(job.entry, target, job.ladder)
        elif job.ladder and job.want is Want.SITEMAP:
            self._offer_sitemap(target, job.ladder)
        else:
            self._offer_errand(target, job.want, allowed=True)

    def _redirect_page(self, source: Entry, target: Entry, ladder: Ladder) -> None:
        if source in self._from_start:
            self._from_start.add(target)
            if self._scope.adopt_twin(source.url, target.url):
                self.notices.append(
                    f"{source.url} redirects to {target.url}, so {site_of(target.url)} is crawled."
                )
        home = self._scope.home_of(target.url)
        if home != ladder.home:
            self._offer_elsewhere(target, home)
        elif target.level > ladder.level:  # a redirect costs no click
            target.parent = source
            self._offer_page(target, ladder, ladder.level)
            if source in self._from_start and target.level != UNPLACED:
                ladder.sitemap_origins[origin_of(target.url)] = None

    def _close_loop(self, job: Job, loop: list[Entry]) -> None:
        if not self._redirects.may_open(loop):
            for member in loop:
                self._ledger.set_state(member, FETCHED, loop_verdict(loop, member))
            return
        self._ledger.reopen(loop[0])
        if job.ladder and job.want is Want.PAGE:
            job.ladder.redirected.append(loop[0])
        else:
            self._dispatch(loop[0], job.want, job.ladder)


def _with_culprit(skip: Skip, entry: Entry) -> Skip:
    """A growing path is one bad relative link: name the page where it first stands."""
    segment, page = repeated_segment(entry.url), entry.parent
    if segment is None or page is None:
        return skip
    while page.parent and f"/{segment}" in path_of(page.url):
        page = page.parent
    return Skip(skip.reason, f"{skip.detail}. The first page with that link is {page.url}")
