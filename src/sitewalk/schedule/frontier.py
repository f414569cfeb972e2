"""Where each answer leads: which URLs to want, and at which level.

Invariants:

1. A URL is placed on its site's ladder once, at the lowest level that leads to it.
2. Nothing that decides a URL's fate depends on the order in which answers arrive.
"""

from sitewalk.plan import Plan
from sitewalk.policy.actions.rules import Actions
from sitewalk.policy.scope import Scope
from sitewalk.policy.traps import Family, Traps
from sitewalk.schedule.dispatcher import Dispatcher
from sitewalk.schedule.entries import FETCHED, UNPLACED, Entry
from sitewalk.schedule.ladder import Job, Ladder
from sitewalk.schedule.ledger import Ledger, Targets
from sitewalk.schedule.redirects import TOO_MANY, Redirects, loop_verdict
from sitewalk.urls.parts import origin_of
from sitewalk.web.links import EMBEDS, LEADS_TO_PAGE, LISTED_PAGE, LISTED_SITEMAP
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Answer, PageFacts, Result, Skip, Want

_NOFOLLOW = Skip(Reason.NOFOLLOW, "only nofollow links lead to it (--obey-nofollow)")


class Frontier:
    def __init__(
        self, plan: Plan, scope: Scope, actions: Actions, ledger: Ledger, dispatcher: Dispatcher
    ) -> None:
        self.notices: list[str] = []
        self._settings = settings = plan.settings
        self._scope = scope
        self._actions = actions
        self._ledger = ledger
        self._dispatcher = dispatcher
        self._ladders = dispatcher.ladders
        self._too_deep = Skip(Reason.DEPTH, f"it lies beyond --depth {settings.depth}")
        self._redirects = Redirects()
        self._from_start: set[Entry] = set()
        self._strays: dict[Entry, Ladder] = {}  # linked from another start site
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

    def release_strays(self) -> bool:
        """Call when all else is done, so that no site's depths hang on another's speed."""
        strays, self._strays = self._strays, {}
        for entry, ladder in strays.items():
            if entry.level == UNPLACED and not ladder.by_clicks:
                self._offer_page(entry, ladder, ladder.level + 1)
        for ladder in dict.fromkeys(strays.values()):
            self._dispatcher.advance(ladder)
        return bool(strays)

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
                self._follow_sitemap(ladder, targets)
            elif ladder and job.want is Want.PAGE and result.page:
                ladder.allowance -= not recalled
                if acting := self._actions.read_links(job.url, result):
                    targets = self._without_actions(targets, acting, ladder)
                self._follow_page(job.entry, ladder, result.page, targets)
        if ladder:
            ladder.pending -= 1
            self._dispatcher.advance(ladder)

    def redo(self, job: Job) -> None:
        """Forget a redirect that was settled, and ask for its URL again."""
        self._ledger.reopen(job.entry)
        self._redirects.forget(job.entry)
        if job.ladder and job.want is Want.PAGE:
            job.ladder.wave.appendleft(job.entry)
            self._dispatcher.advance(job.ladder)
        else:
            self._dispatcher.dispatch(job.entry, job.want, job.ladder)

    def _without_actions(
        self, targets: Targets, acting: dict[str, Skip], ladder: Ladder
    ) -> Targets:
        for url, skip in acting.items():
            is_on_site = self._scope.home_of(url) == ladder.home
            depth = ladder.depth_at(ladder.level + 1) if is_on_site else None
            self._ledger.decline(self._ledger.entry(url), skip, depth)
        return [
            (links, [entry for entry in entries if entry.url not in acting])
            for links, entries in targets
        ]

    def _follow_page(
        self, source: Entry, ladder: Ladder, page: PageFacts, targets: Targets
    ) -> None:
        level, traps = ladder.level, ladder.traps
        # A page with a title of its own vouches for its links; others must lead somewhere new.
        stale = None
        if traps:
            own = ladder.families.get(source) or traps.family_of(source.url, level)
            stale = None if traps.saw_title(own, page.title, level) else own
        for links, entries in targets:
            ahead = [entry for entry in entries if entry.level > level]
            if links.kind in EMBEDS:
                self._offer_embeds(ahead, links.kind)
            elif links.kind in LEADS_TO_PAGE:
                unwanted = _NOFOLLOW if links.nofollow and self._settings.obey_nofollow else None
                self._follow_links(ahead, source, ladder, stale, unwanted)

    def _follow_links(
        self,
        targets: list[Entry],
        source: Entry,
        ladder: Ladder,
        stale: Family | None,
        unwanted: Skip | None,
    ) -> None:
        upcoming = ladder.upcoming
        for target in targets:
            if target not in upcoming:
                self._offer_link(target, source, ladder, stale, unwanted)
            elif not unwanted:
                if target.parent and source.url < target.parent.url:
                    target.parent = source
                if stale and ladder.traps and (family := upcoming[target]):
                    ladder.traps.cut(stale, family, ladder.level)  # a later link bears fruit too

    def _offer_link(
        self,
        target: Entry,
        source: Entry,
        ladder: Ladder,
        stale: Family | None,
        unwanted: Skip | None,
    ) -> None:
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
            self._dispatcher.offer_errand(
                target, Want.STATUS, allowed=probe and self._settings.external
            )
        elif self._settings.depth is not None:
            self._ledger.decline(target, self._too_deep)
        elif target.level == UNPLACED:
            self._strays[target] = self._ladders[home]

    def _offer_embeds(self, targets: list[Entry], kind: str) -> None:
        is_kept = kind == "image" and self._settings.images
        want, allowed = (Want.IMAGE, True) if is_kept else (Want.STATUS, self._settings.assets)
        for target in targets:
            self._dispatcher.offer_errand(target, want, allowed=allowed)

    def _follow_sitemap(self, ladder: Ladder, targets: Targets) -> None:
        for kind, target in ((links.kind, each) for links, entries in targets for each in entries):
            home = self._scope.home_of(target.url)
            if kind == LISTED_SITEMAP:
                self._dispatcher.offer_sitemap(target, ladder)
            elif kind != LISTED_PAGE or target.level != UNPLACED:
                continue
            elif home == ladder.home:
                self._offer_page(target, ladder, ladder.level + 1)
            else:
                self._offer_elsewhere(target, home, probe=False)

    def _follow_redirect(self, job: Job, target: Entry, set_cookies: bool) -> None:
        if loop := self._redirects.add(job.entry, target, set_cookies=set_cookies):
            self._close_loop(job, loop)
        elif self._redirects.is_too_far(target) and not target.judged:
            self._ledger.decline(target, TOO_MANY)
        elif job.ladder and job.want is Want.PAGE:
            self._redirect_page(job.entry, target, job.ladder)
        elif job.ladder and job.want is Want.SITEMAP:
            self._dispatcher.offer_sitemap(target, job.ladder)
        else:
            self._dispatcher.offer_errand(target, job.want, allowed=True)

    def _redirect_page(self, source: Entry, target: Entry, ladder: Ladder) -> None:
        if source in self._from_start:
            self._from_start.add(target)
            if self._scope.adopt_twin(source.url, target.url):
                self.notices.append(
                    f"{source.url} redirects to {target.url}, so that site is crawled."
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
            self._dispatcher.dispatch(loop[0], job.want, job.ladder)
