"""Whether a URL is work, and if not, why. Each rule that skips a URL is called from here.

The exceptions are those that every request must pass, a page's or not: robots.txt, private
addresses, and URLs that act. The gate applies them, though a URL whose link says that it acts is
skipped here already.
"""

import math

from sitewalk.plan import Plan
from sitewalk.policy.actions.rules import REMEDY, Actions
from sitewalk.policy.cdn import cdn_refusal
from sitewalk.policy.scope import OFF_SITE, Scope
from sitewalk.policy.traps.leads import CUT_IN_FORMAT_1
from sitewalk.policy.traps.rule import Traps
from sitewalk.schedule.entries import Entry, Part, Role
from sitewalk.schedule.ways import MOST_IMPORTS
from sitewalk.web.levels import NO_LEVEL
from sitewalk.web.reasons import Reason
from sitewalk.web.redirects import MOST_REDIRECTS, TOO_MANY
from sitewalk.web.results import Skip

# When a run changes one of these options, the rows that were skipped for its reason are reviewed.
OPTIONS_BY_REASON = {
    Reason.DEPTH: ("depth",),
    Reason.MAX_PAGES: ("max_pages",),
    Reason.EXCLUDED: ("include", "exclude", "under_path", "external"),
    Reason.TRAP: ("follow_traps",),
    Reason.ASSET: ("assets", "images", "files"),
    Reason.OFF_SITE: ("external", "assets", "images", "files"),
    Reason.ROBOTS: ("robots", "ignore_robots", "user_agent"),
    Reason.PRIVATE: ("allow_private",),
    Reason.LIVE_SITE: ("resolve",),
}


_ACTION = Skip(Reason.ACTION, f"a link to it seems to act; {REMEDY}")
_ASSET = Skip(Reason.ASSET, "it is an image, script or style; --assets would get its status")
_VERSION = Skip(Reason.ASSET, "a canonical or hreflang link names it; --assets gets its status")
_NOFOLLOW = Skip(Reason.NOFOLLOW, "only nofollow links lead to it (--obey-nofollow)")
_NOT_FOLLOWED = Skip(Reason.NOT_FOLLOWED, "no link to it matches --follow")
_NOT_FOLLOWED_OR_NOFOLLOW = _NOT_FOLLOWED._replace(
    detail="no link to it matches --follow, unless it is nofollow (--obey-nofollow)"
)
_NOT_CHOSEN = Skip(Reason.EXCLUDED, "the program that ran the crawl did not follow its links")
_IMPORTS = Skip(Reason.IMPORTS, "the imports or redirects that lead to it seem to have no end")
_NO_WAY = Skip(Reason.EXCLUDED, "the present limits leave no way to it")


class Admission:
    def __init__(self, plan: Plan, scope: Scope, actions: Actions, traps: Traps | None) -> None:
        self._settings = settings = plan.settings
        self._scope = scope
        self._actions = actions
        self._traps = traps
        self._unfollowed = _why_unfollowed(plan)
        self._need_as_linked = Part.LINKS | Part.BODY if settings.files else Part.LINKS
        self._most_clicks = math.inf if settings.depth is None else settings.depth
        self._most_pages = settings.max_pages or math.inf
        self._too_deep = Skip(Reason.DEPTH, f"it lies beyond --depth {settings.depth}")
        self._too_late = Skip(Reason.MAX_PAGES, f"--max-pages {settings.max_pages} was reached")

    def judge(self, entry: Entry, pages: int, *, is_leaving_queue: bool = False) -> Part | Skip:
        """What the crawl needs of a URL, or why it needs nothing.

        `pages` is how many the crawl has. A URL is judged whenever something is learnt of it, and
        again as it leaves its queue.
        """
        if Role.ACTS in entry.roles and not self._actions.is_wanted(entry.url):
            return entry.sign or _ACTION
        home = self._scope.home_of(entry.url)
        need = self._need_as_file(entry, is_on_site=home is not None)
        has_plain_link = entry.level != NO_LEVEL or Role.EXTERNAL in entry.roles
        if not (need or has_plain_link) and Role.ACTING_LINK in entry.roles:
            return entry.sign or _ACTION
        if home is None and not need:
            return OFF_SITE
        if not entry.is_start and (skip := self._scope.refusal(entry.url)):
            return skip
        if not entry.is_start and (skip := cdn_refusal(entry.url)):
            return skip
        if entry.hops > MOST_REDIRECTS:
            return TOO_MANY
        if self._settings.files and _is_past_import_limit(entry):
            return _IMPORTS
        if home is None:
            return need
        if skip := self._refusal_as_page(entry, home, pages, is_leaving_queue):
            if skip.reason is Reason.TRAP and not entry.is_file:
                return skip  # it must stay cut, to be found again if its family is revived
            return need or skip  # it may still be needed as an image, an asset or a sitemap
        return need | self._need_as_linked

    def reads_as_style_sheet(self, entry: Entry) -> bool:
        settings = self._settings
        if not (settings.reads_assets and Role.STYLE in entry.roles) or entry.hops > MOST_IMPORTS:
            return False
        return settings.files or self._scope.home_of(entry.url) is not None

    def _need_as_file(self, entry: Entry, *, is_on_site: bool) -> Part:
        settings, roles, need = self._settings, entry.roles, Part.NOTHING
        if roles is Role.PAGE:
            return need
        if settings.images and Role.IMAGE in roles:
            need |= Part.BODY
        is_embedded = Role.IMAGE in roles or Role.ASSET in roles
        if settings.files and is_embedded:
            need |= Part.BODY
        may_ask = is_on_site or settings.external
        if settings.assets and may_ask and is_embedded:
            need |= Part.STATUS
        if self.reads_as_style_sheet(entry):
            need |= Part.BODY
        # No browser requests a version, so naming one does not show that a link to it is harmless.
        if settings.assets and may_ask and Role.VERSION in roles and Role.ACTING_LINK not in roles:
            need |= Part.STATUS
        if settings.external and Role.EXTERNAL in roles:
            need |= Part.STATUS
        if settings.sitemaps and is_on_site and Role.SITEMAP in roles:
            need |= Part.LISTING
        return need

    def _refusal_as_page(
        self, entry: Entry, home: str, pages: int, is_leaving_queue: bool
    ) -> Skip | None:
        if entry.level == NO_LEVEL:
            return self._why_no_level(entry, home)
        if not entry.is_start and (skip := self._out_of_bounds(entry, home, entry.level)):
            return skip
        if Part.LINKS in entry.have:
            return None  # it has proved to be a file, so no page limit or trap concerns it
        traps = None if entry.is_start or Role.REVISITED in entry.roles else self._traps
        if traps and (skip := _earlier_cut(entry)):
            return skip
        if pages >= self._most_pages:
            return self._too_late
        if traps and is_leaving_queue:  # by what the rule has learnt since it joined
            return traps.cut(entry.url, entry.lead, entry.blame)
        return None

    def _out_of_bounds(self, entry: Entry, home: str, level: int) -> Skip | None:
        if skip := self._scope.page_refusal(entry.url, home, from_start=level == 0):
            return skip
        is_too_deep = level > self._most_clicks and Role.LISTED not in entry.roles
        return self._too_deep if is_too_deep else None

    def _why_no_level(self, entry: Entry, home: str) -> Skip:
        if Role.UNFOLLOWED in entry.roles:
            return self._out_of_bounds(entry, home, entry.depth or NO_LEVEL) or self._unfollowed
        if entry.roles & (Role.IMAGE | Role.ASSET | Role.RESOURCE):
            return _ASSET
        return _VERSION if Role.VERSION in entry.roles else _NO_WAY


def _why_unfollowed(plan: Plan) -> Skip:
    if not plan.follows_links:
        return _NOT_CHOSEN
    if not plan.settings.follow:
        return _NOFOLLOW
    return _NOT_FOLLOWED_OR_NOFOLLOW if plan.settings.obey_nofollow else _NOT_FOLLOWED


def _is_past_import_limit(entry: Entry) -> bool:
    return entry.hops > MOST_IMPORTS and Role.STYLE in entry.roles and entry.level == NO_LEVEL


def _earlier_cut(entry: Entry) -> Skip | None:
    """Format 1 kept no samples. What it cut stays cut, or each trap would be entered again."""
    if entry.lead == CUT_IN_FORMAT_1 and entry.verdict and entry.verdict.reason is Reason.TRAP:
        return Skip(*entry.verdict)
    return None
