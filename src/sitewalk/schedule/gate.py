"""The one gate that every request passes.

Invariants:

1. Nothing is requested from an origin before its robots.txt is known, nor anything it forbids.
2. No URL that acts is requested. The login that the user named is the exception to these two,
   and its form is sent at most once for each `SessionRequest`.
3. A permit is issued only when its host is due and has a connection free.
4. A permit is one attempt. A retry or a hop of robots.txt is a permit of its own, and any other
   redirect goes back to the caller, who may bring a new request.
5. Each request is settled once, or is still in the queue of a host that was parked or is held.
6. A permit for a URL in a folder names that folder, and so is never taken to the network.
7. A permit's URL has no route: the rules judge the route, and the server is asked for its document.
"""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sitewalk.plan import Plan
from sitewalk.policy import retries
from sitewalk.policy.access import AccessPolicy
from sitewalk.policy.actions.rules import Actions
from sitewalk.policy.pace import LONGEST_PAUSE, Pace
from sitewalk.policy.rules import OriginRules
from sitewalk.policy.scope import Scope
from sitewalk.schedule.backoff import Backoff
from sitewalk.schedule.browser_headers import BrowserHeaders
from sitewalk.schedule.cookies import Cookies
from sitewalk.schedule.handshakes import Handshakes
from sitewalk.schedule.hosts import Host, HostSchedule
from sitewalk.schedule.messages import Again, Outcome, Permit
from sitewalk.schedule.outages import Outages
from sitewalk.schedule.patience import Patience
from sitewalk.schedule.request_log import Flight, RequestLog
from sitewalk.schedule.requests import QueuedRequest, Request, SessionRequest
from sitewalk.schedule.robots_cache import RobotsCache, robots_file
from sitewalk.schedule.rows import Changes, Saved
from sitewalk.urls.parts import origin_of
from sitewalk.urls.roots import is_folder_name
from sitewalk.urls.routes import document_of
from sitewalk.web.cookies import Cookie
from sitewalk.web.hosts import HostRecord, RobotsFile
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Answer, Failure, Result, Skip, Want

_STRAIN_TO_DOUBT = 8
_PRIVATE = Skip(Reason.PRIVATE, "it is a private address; --allow-private would request it")


class Settled(NamedTuple):
    request: Request
    result: Result
    changed_cookies: bool = False


# A build's robots.txt may allow more than the published one does.
_INTO_FOLDER = Failure(Reason.ROBOTS, "it redirects into the folder, which cannot speak for it")


class Gate:
    def __init__(
        self, plan: Plan, scope: Scope, actions: Actions, saved: Saved, now: float
    ) -> None:
        self._settings = plan.settings
        self._scope = scope
        self._roots = plan.roots
        self._actions = actions
        self._browser_headers = BrowserHeaders(plan, scope)
        self._access = AccessPolicy(plan, scope)
        self._cookies = Cookies(plan.access.cookies, saved.hosts_with_cookies)
        self._robots = RobotsCache(plan.settings, saved.robots)
        self._outages = Outages(each for each in saved.robots if not plan.roots.root_of(each.url))
        self._schedule = HostSchedule()
        self._backoff = Backoff(plan, self._schedule)
        self._patience = Patience(plan, scope)
        self._handshakes = Handshakes()
        self._hosts: dict[str, Host] = {}
        self._records = {record.host: record for record in saved.hosts}
        # An earlier run may have been killed with a request under way.
        self._quiet_since = now if saved.resumed else -math.inf
        self.issued = 0
        self.log = RequestLog()
        self._awaiting_robots: dict[str, dict[Host, None]] = {}
        self._settled: list[Settled] = []
        self._touched: set[Host] = set()
        self._new_robots: list[RobotsFile] = []
        self._paused = False
        self._held: set[str] = set()  # hosts, without any `www.`
        self._waiting: dict[str, None] = {}  # held hosts with a request ready, in order
        for record in saved.hosts:
            if record.address:
                self._access.locate(record.host, record.address)

    def enqueue(self, request: Request, *, first: bool = False) -> None:
        host = self._host(request.url)
        host.add(request, first=first)
        self._schedule.wake(host)

    def rules(self, origin: str, now: float) -> OriginRules | None:
        """The origin's rules. If they are not yet known, the next step to them is queued."""
        rules = self._robots.look_up(origin, now)
        if isinstance(rules, OriginRules):
            return rules
        self._patience.note_robots(rules, origin)
        if rules not in self._awaiting_robots:
            self._awaiting_robots[rules] = {}
            self.enqueue(Request(rules, Want.ROBOTS))
        self._awaiting_robots[rules][self._host(f"{origin}/")] = None
        return None

    def refusal(self, request: Request) -> Skip | None:
        """For a route whose document has passed already, and so needs no permit."""
        return self._refusal(self._host(request.url), request)

    def last_known_rules(self, origin: str) -> OriginRules | None:
        return self._robots.last_known(origin)

    def take_settled(self) -> list[Settled]:
        settled, self._settled = self._settled, []
        return settled

    def take_postponed(self) -> list[str]:
        return self._backoff.take_postponed()

    def hold(self, hosts: Iterable[str]) -> None:
        """Until `release`, these hosts and their `www.` twins serve only their session."""
        self._held.update(hosts)

    def release(self, hosts: Iterable[str]) -> None:
        self._held.difference_update(hosts)
        for host in self._with_twins(hosts):
            self._schedule.wake(host)

    def take_waiting(self) -> list[str]:
        """The held hosts at which a request could otherwise be made."""
        waiting, self._waiting = self._waiting, {}
        return list(waiting)

    def is_quiet(self, hosts: Iterable[str]) -> bool:
        return not any(host.queue or host.unanswered for host in self._with_twins(hosts))

    def cookies_for(self, url: str) -> frozenset[Cookie]:
        return self._cookies.of_start_site(url)

    def report(self, changes: Changes) -> None:
        """Move what the file must learn into `changes`."""
        changes.hosts = [host.pace.record for host in self._touched]
        changes.robots = self._new_robots
        changes.requests = self.log.take_records()
        changes.urgent = self._paused or any(file.body for file in self._new_robots)
        changes.hosts_with_cookies = self._cookies.take_hosts()
        changes.notices += self._cookies.take_notices()
        self._touched, self._new_robots, self._paused = set(), [], False

    @property
    def in_flight(self) -> int:
        return len(self.log.in_flight)

    @property
    def idle(self) -> bool:
        return not (self.log.in_flight or self._schedule or self._settled)

    @property
    def has_settled(self) -> bool:
        return bool(self._settled)

    @property
    def wake_at(self) -> float:
        return self._schedule.next_alarm

    def waiting_for(self, now: float) -> str | None:
        return None if self.log.in_flight else self._schedule.explain(now)

    def time_for(self, requests: Mapping[str, int], now: float) -> float:
        """About how long so many requests to each host will take. Hosts go side by side."""
        hosts = (self._hosts[name] for name in requests if name in self._hosts)
        times = (host.pace.time_for(requests[host.name], now) for host in hosts if not host.parked)
        return max(times, default=0.0)

    def parked(self) -> list[Host]:
        return [host for host in self._hosts.values() if host.parked and host.queue]

    def given_up(self) -> list[str]:
        """Why other sites' hosts were not waited for."""
        return list(self._patience.causes.values())

    # Issuing permits.

    def permits(self, now: float, room: int) -> list[Permit]:
        """Up to `room` requests that may be made now."""
        permits: list[Permit] = []
        while len(permits) < room and (host := self._schedule.next_ready(now)):
            if host.parked or not host.pace.has_room or not self._head_is_allowed(host, now):
                continue
            if self._waits_for_session(host):
                continue
            pause = host.pace.record.paused_until - now
            if pause > LONGEST_PAUSE and not self._patience.is_outside(host.queue[0]):
                host.parked = f"it asked for a pause, which ends in {math.ceil(pause / 60):,} min"
            elif host.pace.due > now:
                self._schedule.snooze(host, self._patience.next_look(host, now))
            else:
                permits.append(self._issue(host, now))
                self._schedule.wake(host)
        return permits

    def _waits_for_session(self, host: Host) -> bool:
        want = host.queue[0].want
        if want is Want.SESSION:
            # An earlier request could still overwrite the new cookies, or bring a suspect answer
            # that this probe would then seem to clear.
            return host.unanswered > 0
        if want is Want.ROBOTS or host.bare_name not in self._held:
            return False
        self._waiting[host.bare_name] = None
        return True

    def _head_is_allowed(self, host: Host, now: float) -> bool:
        """Settle refused requests, which need not wait their turn, until one may go."""
        while queue := host.queue:
            request = queue[0]
            refusal: Failure | Skip | None = self._refusal(host, request)
            if refusal is None and request.want is not Want.ROBOTS:
                rules = self.rules(self._roots.origin_of(request.url), now)
                if rules is None:
                    if host.queue is queue:
                        return False
                    continue  # the request for that robots.txt is now first in this queue
                refusal = self._apply(rules, host, request)
            if refusal is None:
                was_tried = request.want is not Want.ROBOTS and self._backoff.was_tried(request)
                refusal = self._patience.refusal(host, request, now, was_tried=was_tried)
            if refusal is None:
                return True
            self._settle(queue.popleft(), refusal, now)
        return False

    def _refusal(self, host: Host, request: Request) -> Skip | None:
        """What stands against a request whatever robots.txt says."""
        if host.has_private_name and self._access.public_only(host.name):
            return _PRIVATE
        if skip := self._access.refusal(request.url):
            return skip
        if _is_login(request):
            return None
        is_filtered = isinstance(request, QueuedRequest) and not request.is_start
        if is_filtered and (skip := self._scope.refusal(request.url)):
            return skip  # it was excluded while it waited here
        is_trusted = self._access.trusts(request.url)
        return self._actions.refusal(request.url, is_trusted=is_trusted, want=request.want)

    def _apply(self, rules: OriginRules, host: Host, request: Request) -> Failure | Skip | None:
        if skip := self._patience.refusal_by_rules(host, request, rules):
            return skip
        url = request.url
        ignored = self._ignores_robots(url)
        is_unpaced = ignored or is_folder_name(host.name)  # a disk needs no Crawl-delay
        host.pace.obey(rules.origin, 0.0 if is_unpaced else rules.crawl_delay or 0.0)
        return None if ignored or _is_login(request) else rules.refusal(url)

    def _ignores_robots(self, url: str) -> bool:
        return self._settings.ignore_robots and self._scope.is_start_site(self._roots.site_of(url))

    def _issue(self, host: Host, now: float) -> Permit:
        request = host.queue.popleft()
        self.issued += 1
        url, trusted = document_of(request.url), self._access.trusts(request.url)
        address = self._access.address(url)
        headers = self._access.headers(url) if trusted else ()
        form = None
        if isinstance(request, SessionRequest) and trusted:
            form, headers = request.form, headers + request.headers
        headers = self._browser_headers.add_to(headers, request)
        permit = Permit(
            self.issued,
            url,
            request.want,
            self._cookies.add_to(headers, url, now, is_trusted=trusted),
            self._access.certificate(url) if trusted else None,
            address,
            self._access.proxy(url),
            public_only=self._access.public_only(host.name) and not address,
            is_retry=self._backoff.was_tried(request),
            form=form,
            handshake=self._handshakes.take(request),
            root=self._roots.root_of(url) or "",
        )
        host.unanswered += 1
        self.log.in_flight[permit.number] = self._flight(permit, request, host, now)
        host.pace.started(now)
        self._touched.add(host)
        return permit

    def _flight(self, permit: Permit, request: Request, host: Host, now: float) -> Flight:
        """It keeps what robots.txt says now, since a newer one may take its place."""
        url = request.url
        is_ruled = request.want is not Want.ROBOTS and not permit.root
        rules = self.rules(origin_of(url), now) if is_ruled else None
        waived = rules if self._ignores_robots(url) or _is_login(request) else None
        return Flight(permit, request, host, now, waived, rules.crawl_delay if rules else None)

    # Taking outcomes back.

    def arrived(self, number: int, now: float) -> None:
        """The request is over, so its connection is free, though its page is yet to be read."""
        self._hang_up(self.log.in_flight[number], now)

    def complete(self, outcome: Outcome, now: float) -> None:
        flight, record = self.log.finish(outcome, now)
        permit, request, host = flight.permit, flight.request, flight.host
        result, may_repeat = outcome.result, permit.form is None
        host.unanswered -= 1
        self._hang_up(flight, now, rest=result.rest if isinstance(result, Again) else 0.0)
        self._account(host, outcome)
        is_trusted = self._access.trusts(permit.url)
        changed_cookies = self._cookies.update(permit, outcome, is_trusted=is_trusted)
        if isinstance(result, Answer):
            result = result._replace(seconds=record.seconds)
        if isinstance(result, Again):
            self._handshakes.require(request, result.handshake)
            if may_repeat and self._backoff.retry_for_free(host, request):
                return
            result = Failure(Reason.CONNECTION, result.detail)
        if permit.root:  # a disk says nothing of the network, and would answer the same again
            self._patience.note_result(host, request, result, now)
            self._settle(request, result, now)
            return
        origin = origin_of(request.url)
        self._watch_health(host, origin, request, result, now)
        self._patience.note_result(host, request, result, now)
        if not (may_repeat and retries.may_pass(result)) or not self._backoff.retry(
            host, request, result, now, was_reached=self._outages.was_reached(origin)
        ):
            result = self._patience.final_result(host, request, result)
            self._settle(request, result, now, changed_cookies=changed_cookies)

    def _hang_up(self, flight: Flight, now: float, rest: float = 0.0) -> None:
        if flight.ended_at is None:
            flight.ended_at = now
            flight.host.pace.finished(now + rest, now - flight.began_at)
        self._schedule.wake(flight.host)

    def _account(self, host: Host, outcome: Outcome) -> None:
        record = host.pace.record
        record.received += outcome.received
        if outcome.address and not record.address:
            record.address = outcome.address
            self._access.locate(host.name, outcome.address)
        self._touched.add(host)

    def _watch_health(
        self, host: Host, origin: str, request: Request, result: Result, now: float
    ) -> None:
        """Go easy on a host in trouble, and ask whether it is there at all."""
        if isinstance(result, Answer):
            for file in self._outages.answered():
                self._publish(file)
        if not retries.shows_strain(result):
            host.strained = 0
            host.pace.recover()
            if isinstance(result, Answer) and not retries.may_pass(result):
                self._outages.note_reached(origin)
            return
        self._backoff.ease_off(host, request, result, now)
        self._paused |= retries.asks_for_pause(result)
        doubtful = retries.never_connected(result) or host.strained >= _STRAIN_TO_DOUBT
        if doubtful and request.want is not Want.ROBOTS and self._outages.was_reached(origin):
            self._robots.forget(origin)  # robots.txt is the one URL that any live host answers

    def _settle(
        self, request: Request, result: Result, now: float, *, changed_cookies: bool = False
    ) -> None:
        self._backoff.forget(request)
        if request.want is Want.ROBOTS:
            self._settle_robots(request, result, now)
        else:
            self._settled.append(Settled(request, result, changed_cookies))

    def _settle_robots(self, request: Request, result: Result, now: float) -> None:
        file = robots_file(request.url, result, now)
        if self._roots.root_of(file.url):
            self._publish(file)
            return
        if file.redirect and self._roots.root_of(file.redirect):
            self._publish(robots_file(file.url, _INTO_FOLDER, now))
            return
        is_given_up = isinstance(result, Skip) and result.reason is Reason.BUSY
        if file.failure and not is_given_up and self._outages.was_reached(origin_of(file.url)):
            host = self._host(file.url)
            host.parked = f"it stopped answering ({file.failure.detail})"
            host.is_down = True
            host.add(request)
        elif not (retries.never_connected(result) and self._outages.holds(file)):
            self._publish(file)
        if file.failure:
            self._outages.note_failure(origin_of(file.url))
        if origin := self._outages.next_to_test(lambda each: self._host(f"{each}/").wait(now)):
            self._robots.forget(origin)
            self.rules(origin, now)

    def _publish(self, file: RobotsFile) -> None:
        self._robots.add(file)
        self._new_robots.append(file)
        for host in self._awaiting_robots.pop(file.url):
            self._schedule.wake(host)

    def _with_twins(self, names: Iterable[str]) -> list[Host]:
        spellings = (each for name in names for each in (name, f"www.{name}"))
        return [self._hosts[each] for each in spellings if each in self._hosts]

    def _host(self, url: str) -> Host:
        name = self._roots.host_of(url)
        host = self._hosts.get(name)
        if host is None:
            record = self._records.get(name) or HostRecord(name)
            host = self._hosts[name] = Host(name, Pace(record, self._settings, self._quiet_since))
        return host


def _is_login(request: Request) -> bool:
    return isinstance(request, SessionRequest) and request.is_login
