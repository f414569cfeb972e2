"""All that the loop talks to: the frontier, the gate, and what stands between them.

One turn of the loop is `messages`, `take_reports`, `take_lookups`, `advance` and `take_changes`.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from sitewalk.plan import Plan
from sitewalk.policy.actions.rules import Actions
from sitewalk.policy.preview import preview_mapper, usual_sitemap
from sitewalk.policy.rules import OriginRules
from sitewalk.policy.scope import Scope
from sitewalk.records import Progress
from sitewalk.schedule import ways
from sitewalk.schedule.documents import Documents
from sitewalk.schedule.entries import State
from sitewalk.schedule.frontier import Frontier
from sitewalk.schedule.gate import Gate
from sitewalk.schedule.messages import Arrived, Ask, Outcome, Report, ToWorker
from sitewalk.schedule.rendering import Rendering
from sitewalk.schedule.requests import QueuedRequest, SingleRequest
from sitewalk.schedule.rows import Changes, Found, Lookups, Saved
from sitewalk.schedule.sessions import Sessions
from sitewalk.urls.parts import host_of_site
from sitewalk.web.results import Answer, Result
from sitewalk.web.runs import RequestRecord

_ESTIMATE_EVERY = 0.5  # seconds, since it looks at every site


class Ending(NamedTuple):
    """How a run ended that had nothing more to do."""

    name: str
    error: str | None
    notices: list[str]


class Scheduler:
    def __init__(self, plan: Plan, saved: Saved, now: float) -> None:
        self._scope = scope = Scope(plan)
        actions = Actions(plan)
        self._gate = Gate(plan, scope, actions, saved, now)
        self._frontier = Frontier(plan, scope, actions, saved)
        self._rendering = Rendering(plan, scope, actions, self._frontier, self._gate)
        self._documents = Documents(self._gate)
        self._sessions = Sessions(plan, scope, saved, self._gate)
        self._plan = plan
        self._settings = plan.settings
        self._to_preview = preview_mapper(plan)
        self._probes = saved.probes
        self._is_crawling = False
        self._remaining: float | None = None
        self._estimate_at = -math.inf

    @contextmanager
    def crawling(self) -> Iterator[None]:
        """Outside this block, no URL leaves the queue."""
        self._is_crawling = True
        try:
            yield
        finally:
            self._is_crawling = False

    # A turn.

    def has_work(self) -> bool:
        if self._gate.idle:
            self._rendering.abandon_waiting()
        self._fill_gate()
        while self._is_idle:
            if not self._frontier.go_on():
                return False
            self._fill_gate()
        return True

    def messages(self, now: float, room: int) -> list[ToWorker]:
        """What the workers are to do now: at most `room` requests."""
        if not room:
            return []
        permits = self._gate.permits(now, room)
        for permit in permits:
            self._frontier.started(permit.url)
        self._fill_gate()
        self._sessions.open_where_needed(now)
        return [*self._rendering.take_messages(), *permits]

    def wake_at(self, *, can_send: bool) -> float:
        """When there will next be something to do, unless a report comes first."""
        needs_file = self._is_crawling and (self._frontier.is_busy or self._rendering.needs_file)
        if needs_file or self._gate.has_settled or (self._gate.idle and self._rendering.idle):
            return -math.inf
        if not can_send:
            return math.inf
        return -math.inf if self._rendering.has_messages else self._gate.wake_at

    def take_reports(self, reports: Iterable[Report], now: float) -> None:
        for report in reports:
            if isinstance(report, Arrived):
                for number in report.numbers:
                    self._gate.arrived(number, now)
            elif isinstance(report, Ask):
                self._rendering.ask(report)
            elif report.number > 0:
                self._gate.complete(report, now)
            elif rendered := self._rendering.finish(report):
                self._frontier.ended(*rendered)
        for url in self._gate.take_postponed():
            self._frontier.postpone(url)
        self._pass_on_results()

    def take_lookups(self) -> Lookups:
        lookups = self._frontier.take_lookups(also=self._rendering.urls_to_look_up())
        lookups.bodies = self._rendering.bodies_to_read()
        return lookups

    def advance(self, found: Found) -> None:
        """Act on all that was reported, now that the file has said what it knows of those URLs."""
        self._frontier.advance(found)
        self._rendering.advance(found)
        for url, answer in self._probes:  # only now is it known which sites are the crawl's own
            self._sessions.remember(url, answer)
        self._probes = []
        for origin in self._frontier.take_start_origins():
            if self._settings.sitemaps:
                self._frontier.add(self._sitemaps_of(origin), ways.SITEMAP)

    def take_changes(self) -> Changes:
        changes = self._frontier.take_changes()
        self._gate.report(changes)
        changes.notices += self._sessions.take_notices()
        return changes

    # How the crawl stands.

    @property
    def requests(self) -> int:
        return self._gate.issued

    @property
    def in_flight(self) -> int:
        return self._gate.in_flight

    def progress(self, now: float, seconds: float) -> Progress:
        pages, states = self._frontier.pages, self._frontier.states
        queued, failed = states[State.QUEUED], states[State.FAILED]
        if now >= self._estimate_at or not self.expects_answers:
            self._remaining, self._estimate_at = self._estimate(now), now + _ESTIMATE_EVERY
        waiting = self._gate.waiting_for(now)
        return Progress(pages, queued, failed, self.requests, seconds, waiting, self._remaining)

    def ending(self, if_unfinished: str) -> Ending:
        name = "stopped" if self._frontier.was_stopped else "done"
        error, notices = None, [f"Left out: {cause}." for cause in self._gate.given_up()]
        for host in self._gate.parked():
            message = f"{host.name} is left for a later run: {host.parked}."
            is_own = self.is_on_site(host.queue[0].url)
            name = "paused" if is_own else name
            if is_own and host.is_down and not error:
                error = f"{message} The queue is kept; run the same command to go on."
            else:
                notices.append(message)
        if self._sessions.failures:
            name, error = "logged-out", "\n".join(self._sessions.failures)
        return Ending(if_unfinished if self.has_work() else name, error, notices)

    def last_records(self, under_way: Iterable[Outcome], now: float) -> list[RequestRecord]:
        return self._gate.log.last_records(under_way, now)

    # What the program that runs the crawl may ask for.

    def follow(self, page: str, urls: Sequence[str]) -> None:
        self._frontier.follow(page, urls)

    def revisit(self, urls: Sequence[str]) -> None:
        self._frontier.add(urls, ways.REVISITED)

    def add_unlinked(self, urls: Sequence[str]) -> None:
        self._frontier.add(urls, ways.LISTED)

    def stop_after(self, page: str, depth: int | None) -> None:
        self._frontier.stop_after(page, depth)

    def exclude(self, globs: Iterable[str]) -> None:
        self._scope.exclude(globs)

    def rules(self, origin: str, now: float) -> OriginRules | None:
        """If they are not known yet, the next step to them is queued."""
        return self._gate.rules(origin, now)

    def fetch(self, request: SingleRequest) -> None:
        request.result = self._scope.refusal(request.url)
        if request.result is None:
            self._gate.enqueue(request, first=True)

    def is_on_site(self, url: str) -> bool:
        return self._scope.home_of(url) is not None

    @property
    def expects_answers(self) -> bool:
        return not self._gate.idle

    @property
    def _is_idle(self) -> bool:
        return self._gate.idle and self._rendering.idle and not self._frontier.is_busy

    def _fill_gate(self) -> None:
        for request in self._frontier.take_requests() if self._is_crawling else ():
            if self._settings.render:
                self._documents.enqueue(request)
            else:
                self._gate.enqueue(request)
        self._pass_on_shared_documents()

    def _pass_on_results(self) -> None:
        for request, result, changed_cookies in self._sessions.screen(self._gate.take_settled()):
            if isinstance(request, SingleRequest):
                request.result = result
            elif not isinstance(request, QueuedRequest):
                self._rendering.fetched(request, result)
            else:
                self._pass_on(request, self._documents.screen(request, result), changed_cookies)
        self._pass_on_shared_documents()
        for request in self._sessions.take_to_redo():
            self._documents.forget(request.url)
            self._frontier.take_back(request.url)

    def _pass_on_shared_documents(self) -> None:
        for request, result in self._documents.take_settled():
            self._pass_on(request, result, changed_cookies=False)

    def _pass_on(self, request: QueuedRequest, result: Result, changed_cookies: bool) -> None:
        if self._settings.render and isinstance(result, Answer) and result.page:
            self._frontier.started(request.url)  # no permit has said so of a route
            self._rendering.begin(request, result)
        else:
            self._frontier.ended(request, result, changed_cookies=changed_cookies)

    def _estimate(self, now: float) -> float | None:
        pages_left = (self._settings.max_pages or math.inf) - self._frontier.pages
        requests = Counter[str]()
        for site, size in self._frontier.queue_sizes():
            if size:
                is_cut = 0 < pages_left < size and self._scope.home_of_site(site)
                requests[host_of_site(site)] += int(pages_left) if is_cut else size
        return self._gate.time_for(requests, now) or None

    def _sitemaps_of(self, origin: str) -> list[str]:
        rules = self._gate.last_known_rules(origin)
        urls = (rules and rules.sitemaps) or [usual_sitemap(self._plan, origin)]
        return [self._to_preview(url) for url in urls]
