"""Where an answer leads: the way in which each of its links, and its redirect, meets a URL."""

from collections.abc import Iterator
from typing import NamedTuple

from sitewalk.plan import Plan
from sitewalk.policy.actions.rules import ActingLink, Actions
from sitewalk.policy.scope import Scope
from sitewalk.policy.traps.growth import page_to_blame
from sitewalk.policy.traps.leads import Lead
from sitewalk.policy.traps.rule import Traps
from sitewalk.schedule.entries import Entry, Part, Role
from sitewalk.schedule.rows import Targets
from sitewalk.urls.parts import origin_of, without_numbers
from sitewalk.web.levels import NO_LEVEL, UNCLICKED
from sitewalk.web.links import (
    EMBEDS,
    FURTHER_PICTURES,
    LEADS_TO_PAGE,
    LISTED_PAGE,
    LISTED_SITEMAP,
    VERSIONS,
    Links,
)
from sitewalk.web.redirects import MOST_REDIRECTS
from sitewalk.web.referrers import after_redirect, policies_in, referrer_of
from sitewalk.web.results import Answer, PageFacts, Skip


class Way(NamedTuple):
    """Its fields are those that it would give an `Entry`."""

    roles: Role
    level: int = NO_LEVEL
    hops: int = 0
    depth: int | None = None  # of a link that is not followed, and so gives no level
    lead: Lead | None = None
    blame: str | None = None
    sign: Skip | None = None
    is_sequel: bool = False
    referrer: str | None = None


START = Way(Role.PAGE, level=0)
SITEMAP = Way(Role.SITEMAP)
RESOURCE = Way(Role.RESOURCE)
VARIANT = Way(Role.RESOURCE | Role.VARIANT)
LISTED = Way(Role.LISTED, level=UNCLICKED + 1)
REVISITED = LISTED._replace(roles=Role.LISTED | Role.REVISITED)
_LISTED_ELSEWHERE = Way(Role.LISTED)
_EXTERNAL = Way(Role.EXTERNAL)
_VERSION = Way(Role.VERSION)
_ROLES_OF_EMBEDS = {
    "image": Role.IMAGE,
    "style": Role.ASSET | Role.STYLE,
    **dict.fromkeys(FURTHER_PICTURES, Role.ASSET | Role.PICTURE),
}
_AS_EMBED = Role.IMAGE | Role.ASSET | Role.STYLE | Role.PICTURE | Role.RESOURCE
_AS_FILE = _AS_EMBED | Role.SITEMAP | Role.EXTERNAL | Role.VERSION

MOST_IMPORTS = 8  # in a row
_MOST_IMPORTED = 100  # of one start site, and of all other sites together
_USUAL_IMPORTS = 3  # in a row
_MOST_USUALLY_IMPORTED = 2000

Meetings = Iterator[tuple[Entry, Way]]


class Ways:
    def __init__(self, plan: Plan, scope: Scope, actions: Actions, traps: Traps | None) -> None:
        self._follows_links = plan.follows_links
        self._obeys_nofollow = plan.settings.obey_nofollow
        self._keeps_files = plan.settings.files
        self._scope = scope
        self._actions = actions
        self._traps = traps
        # The sheets that others led to: by home, and by whether the chain of imports was short.
        self._imported: dict[tuple[str | None, bool], set[int]] = {}

    def of_links(
        self, source: Entry, answer: Answer, targets: Targets, *, is_new: bool
    ) -> Meetings:
        """Of a page, a sitemap or a style sheet. Only a new answer teaches the trap rule."""
        if answer.page is None:
            if self._traps and is_new and source.level != NO_LEVEL and Part.LINKS in source.have:
                self._traps.read_other(source.url, source.lead, answer)
            if Role.SITEMAP in source.roles:
                yield from self._of_sitemap(targets)
            yield from self._of_style_sheet(source, answer, targets)
            return
        if source.level == NO_LEVEL:
            return
        leads = self._leads(source, answer, targets) if is_new else None
        acting = self._actions.read_links(source.url, answer)
        for links, entries in targets:
            if acting:
                yield from self._of_acting_links(source, entries, acting)
                entries = [each for each in entries if each.url not in acting]
            if links.kind in EMBEDS:
                yield from self._of_embeds(source, answer.page, links.kind, entries)
            elif links.kind in VERSIONS:
                yield from ((target, _VERSION) for target in entries)
            elif links.kind in LEADS_TO_PAGE:
                followed, unfollowed = self._split(answer.page, links, entries)
                yield from self._of_followed_links(source, followed, leads)
                for target in unfollowed:
                    yield target, Way(Role.UNFOLLOWED, depth=self._depth(source, target))

    def of_chosen_links(self, source: Entry, targets: list[Entry]) -> Meetings:
        """The links that a program chose in place of the page's own. Those that act stay closed."""
        harmless = [
            each
            for each in targets
            if Role.ACTING_LINK not in each.roles or Role.UNFOLLOWED in each.roles
        ]
        return self._of_followed_links(source, harmless, {})

    def of_redirect(self, source: Entry, target: Entry, new_answer: Answer | None) -> Way:
        """A redirect passes on all that its source is wanted for, and costs no click."""
        way = Way(source.roles & _AS_FILE, hops=source.hops + 1)
        way = way._replace(referrer=after_redirect(source.referrer, source.url))
        if source.level == NO_LEVEL:
            return way
        if way.hops > MOST_REDIRECTS:  # with no level, so that any other way is better
            return way._replace(roles=way.roles | Role.PAGE)
        home = self._scope.home_of(target.url)
        if home is None:
            return way._replace(roles=way.roles | Role.EXTERNAL)
        if home != self._scope.home_of(source.url):
            return way._replace(roles=way.roles | Role.PAGE, level=_from_another_site(source))
        lead = target.lead
        if self._traps and new_answer:
            lead = self._traps.read_other(source.url, source.lead, new_answer)
        return way._replace(
            roles=way.roles | (source.roles & (Role.PAGE | Role.LISTED | Role.REVISITED)),
            level=source.level,
            lead=lead,
            blame=source.blame,
        )

    def _split(
        self, page: PageFacts, links: Links, targets: list[Entry]
    ) -> tuple[list[Entry], list[Entry]]:
        """The targets whose links are followed, and the others."""
        if not self._follows_links or (links.nofollow and self._obeys_nofollow):
            return [], targets
        if not page.passed_over:
            return targets, []
        followed = [each for each in targets if each.url not in page.passed_over]
        return followed, [each for each in targets if each.url in page.passed_over]

    def _leads(self, source: Entry, answer: Answer, targets: Targets) -> dict[str, Lead]:
        if self._traps is None:
            return {}
        site = f"{origin_of(source.url)}/"
        unsettled = (
            (each.url, each.level == NO_LEVEL and Role.UNFOLLOWED not in each.roles)
            for links, entries in targets
            if links.kind in LEADS_TO_PAGE
            for each in entries
            if (each.level == NO_LEVEL or each.lead) and each.url.startswith(site)
        )
        return self._traps.read_page(source.url, source.lead, answer, unsettled)

    def _of_followed_links(
        self, source: Entry, targets: list[Entry], leads: dict[str, Lead] | None
    ) -> Meetings:
        """Without `leads`, each target keeps its own."""
        level, own_home = source.level + 1, self._scope.home_of(source.url)
        own_pattern = without_numbers(source.url)
        # Most targets are known already by a shorter way. This is the hot path, so drop them first.
        for target in [each for each in targets if each.level >= level or each.lead]:
            if target.level == level and not (target.hops or target.lead):
                continue  # a way just as good is known
            home = self._scope.home_of(target.url)
            if home is None:
                if target.hops or Role.EXTERNAL not in target.roles:
                    yield target, _EXTERNAL
            elif home != own_home:
                yield target, Way(Role.PAGE, _from_another_site(source))
            else:
                lead = target.lead if leads is None else leads.get(target.url)
                is_sequel = without_numbers(target.url) == own_pattern
                blame = page_to_blame(target.url, source.url, source.blame)
                yield target, Way(Role.PAGE, level, lead=lead, blame=blame, is_sequel=is_sequel)

    def _of_embeds(
        self, source: Entry, page: PageFacts, kind: str, targets: list[Entry]
    ) -> Meetings:
        roles, policies = _ROLES_OF_EMBEDS.get(kind, Role.ASSET), dict(page.referrer_policies)
        for target in [each for each in targets if each.roles is not roles or each.hops]:
            policy = policies.get(target.url) or policies.get("")
            yield target, Way(roles, referrer=referrer_of(source.url, policy))

    def _of_acting_links(
        self, source: Entry, targets: list[Entry], acting: dict[str, ActingLink]
    ) -> Meetings:
        for target in targets:
            if link := acting.get(target.url):
                roles = Role.ACTING_LINK | Role.ACTS if link.is_about_url else Role.ACTING_LINK
                yield target, Way(roles, depth=self._depth(source, target), sign=link.skip)

    def _depth(self, source: Entry, target: Entry) -> int | None:
        is_same_site = self._scope.home_of(source.url) == self._scope.home_of(target.url)
        return source.level + 1 if is_same_site and source.level < UNCLICKED else None

    def _of_style_sheet(self, source: Entry, answer: Answer, targets: Targets) -> Meetings:
        """A browser names the sheet as the referrer, not the page."""
        policy = next(reversed(policies_in(answer.headers)), None)
        referrer = referrer_of(source.url, policy)
        for links, entries in targets:
            roles = _ROLES_OF_EMBEDS.get(links.kind, Role.ASSET)
            for entry in entries if links.kind in EMBEDS else ():
                hops = self._imports_to(source, entry) if links.kind == "style" else 0
                yield entry, Way(roles, hops=hops, referrer=referrer)

    def _imports_to(self, source: Entry, sheet: Entry) -> int:
        """A server may give one sheet at every path and host, so the number is limited too.

        A copy must be whole. So with --files a chain may be of any length, and the short ones that
        real themes have get a far larger allowance.
        """
        hops = source.hops + 1
        is_usual = self._keeps_files and hops <= _USUAL_IMPORTS
        imported = self._imported.setdefault((self._scope.home_of(source.url), is_usual), set())
        if len(imported) < (_MOST_USUALLY_IMPORTED if is_usual else _MOST_IMPORTED):
            imported.add(sheet.id)
        if sheet.id not in imported:
            return MOST_IMPORTS + 1
        return min(hops, _USUAL_IMPORTS + 1) if self._keeps_files else hops

    def _of_sitemap(self, targets: Targets) -> Meetings:
        for links, entries in targets:
            for entry in entries:
                if links.kind == LISTED_SITEMAP:
                    yield entry, SITEMAP
                elif links.kind == LISTED_PAGE:
                    yield entry, LISTED if self._scope.home_of(entry.url) else _LISTED_ELSEWHERE


def _from_another_site(source: Entry) -> int:
    """Only a site's own clicks give depth. So the level is past them, and past the source's."""
    return max(source.level, LISTED.level) + 1
