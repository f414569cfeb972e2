"""How long another site may hold up a crawl. We never hurry it: its URLs are left unchecked.

Waiting is free while the crawl's own sites are still at work. After that, a host's pauses and
Crawl-delay may add up to `--max-wait`. That limit is for link checks. A request for a body is
given up only for one very long wait, or with a host that refuses everything.
"""

import math
from collections import defaultdict
from dataclasses import dataclass

from sitewalk.plan import Plan
from sitewalk.policy import retries
from sitewalk.policy.pace import LONGEST_PAUSE
from sitewalk.policy.rules import OriginRules
from sitewalk.policy.scope import Scope
from sitewalk.policy.walls import is_from_wall
from sitewalk.schedule.hosts import Host
from sitewalk.schedule.requests import Request
from sitewalk.urls.parts import host_of
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Answer, Failure, Result, Skip, Want

_FURTHER_REFUSALS = 2  # after all the attempts at one URL, before the host is left in peace
_FEWEST_REFUSALS = 5
_SLACK = 1.0  # seconds for the crawl's own next request to begin
_WAS_TRIED = "it was tried, but "


def was_turned_away(verdict: Failure | Skip | None) -> bool:
    """Whether the URL's own request brought on the wait, and so may do it again."""
    return verdict is not None and verdict.detail.startswith(_WAS_TRIED)


@dataclass(slots=True)
class _Account:
    waited: float = 0.0
    counted_until: float = -math.inf
    refusals: int = 0  # attempts in a row
    last_refusal: str = ""
    has_only_refused: bool = True


class Patience:
    def __init__(self, plan: Plan, scope: Scope) -> None:
        self._scope = scope
        self._start_hosts = {host_of(url) for url in plan.web_starts}
        self._max_wait = plan.settings.max_wait
        self._most_refusals = max(plan.settings.retries + 1 + _FURTHER_REFUSALS, _FEWEST_REFUSALS)
        self._only_for_checks = {Want.STATUS, Want.ROBOTS} if plan.settings.external else set()
        self._accounts: defaultdict[Host, _Account] = defaultdict(_Account)
        self._own_robots: set[str] = set()
        self._free_until = -math.inf
        self.causes: dict[str, str] = {}  # why each host was given up

    def note_robots(self, url: str, origin: str) -> None:
        """A robots.txt may redirect anywhere, and is ours if the origin that needs it is."""
        if self._scope.home_of(f"{origin}/"):
            self._own_robots.add(url)

    def note_result(self, host: Host, request: Request, result: Result, now: float) -> None:
        if not self.is_outside(request):
            turn = host.pace.gap + host.pace.record.last_seconds
            self._free_until = max(self._free_until, now + min(turn, self._max_wait) + _SLACK)
        elif request.want is not Want.ROBOTS:  # which many hosts serve while they refuse all else
            account = self._accounts[host]
            if not (refusal := retries.turns_away(result)):
                account.refusals, account.has_only_refused = 0, False
            elif not host.unanswered:  # requests that were under way together count once
                account.refusals += 1
                account.last_refusal = refusal

    def final_result(self, host: Host, request: Request, result: Result) -> Result:
        """Where a host answers only 429, a link that was tried is as unchecked as the rest."""
        if not isinstance(result, Answer) or result.status != 429:
            return result
        if request.want is not Want.STATUS or not self.is_outside(request):
            return result
        account = self._accounts[host]
        refuses_all = account.has_only_refused and account.refusals > 1
        if not refuses_all or is_from_wall(result.status, result.headers):
            return result
        return self._skip(host, "answered 429 at each attempt", was_tried=True)

    def refusal(self, host: Host, request: Request, now: float, *, was_tried: bool) -> Skip | None:
        """Why the request is given up. Otherwise the wait for it counts as spent."""
        cause = self._cause(host, request, now) if self.is_outside(request) else None
        return self._skip(host, cause, was_tried=was_tried) if cause else None

    def refusal_by_rules(self, host: Host, request: Request, rules: OriginRules) -> Skip | None:
        """Call before the rules' Crawl-delay is taken on."""
        status, delay = rules.file.status, rules.crawl_delay or 0.0
        if status in retries.ASKS_FOR_PAUSE and self.is_outside(request):
            return self._skip(
                host, f"answered {status} for its robots.txt; --retry-failed asks again"
            )
        # Ports share one pace, so to take on this delay would hold up the crawl's own site.
        if delay > self._max_wait and host.name in self._start_hosts and self.is_outside(request):
            return self._skip(host, _describe_crawl_delay(delay))
        return None

    def next_look(self, host: Host, now: float) -> float:
        """When a host is due, or sooner if its wait may cease to be free."""
        due = host.pace.due
        is_free = now < self._free_until < due and self.is_outside(host.queue[0])
        return self._free_until if is_free else due

    def is_outside(self, request: Request) -> bool:
        if request.want is Want.ROBOTS:
            return request.url not in self._own_robots
        return request.want is not Want.SESSION and self._scope.home_of(request.url) is None

    def _cause(self, host: Host, request: Request, now: float) -> str | None:
        account, pace = self._accounts[host], host.pace
        if account.refusals >= self._most_refusals:
            return f"{account.last_refusal}, {self._most_refusals} times in a row"
        if pace.asked_wait(now) > max(LONGEST_PAUSE, self._max_wait):
            return _describe_wait(host, now)
        if request.want not in self._only_for_checks or now < self._free_until:
            return None
        wait = pace.asked_wait(max(now, account.counted_until))
        if account.waited + wait > self._max_wait:
            return _describe_wait(host, now)
        if wait:
            account.waited, account.counted_until = account.waited + wait, pace.due
        return None

    def _skip(self, host: Host, cause: str, *, was_tried: bool = False) -> Skip:
        detail = f"{host.name} {cause}"
        self.causes.setdefault(host.name, detail)
        return Skip(Reason.BUSY, _WAS_TRIED + detail if was_tried else detail)


def _describe_wait(host: Host, now: float) -> str:
    record = host.pace.record
    if (pause := record.paused_until - now) > record.crawl_delay:
        return (
            f"asked for a pause, with {math.ceil(pause):,} s to go; a longer --max-wait would wait"
        )
    return _describe_crawl_delay(record.crawl_delay)


def _describe_crawl_delay(seconds: float) -> str:
    return f"has a Crawl-delay of {seconds:,g} s; a longer --max-wait would wait"
