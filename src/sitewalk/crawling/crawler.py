"""The crawl's loop: the only place where the scheduler, the network and the file meet."""

import logging
import math
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Self

from sitewalk.crawling.clock import Clock
from sitewalk.crawling.earlier import EarlierCrawl
from sitewalk.crawling.exchange import Exchange
from sitewalk.crawling.interrupts import Interrupts
from sitewalk.crawling.opening import holds_crawl, inherit, open_for_run
from sitewalk.crawling.single_requests import SingleRequests
from sitewalk.crawling.stored_answers import StoredAnswers
from sitewalk.crawling.visits import Visit, Visitor
from sitewalk.engines.choice import engine_for
from sitewalk.engines.engine import Engine
from sitewalk.errors import CrawlError
from sitewalk.files.outputs import check_crawl_output
from sitewalk.plan import Plan
from sitewalk.records import Progress
from sitewalk.schedule.entries import FAILED, QUEUED
from sitewalk.schedule.ladder import Job
from sitewalk.store.lock import WriterLock
from sitewalk.store.reader import Reader
from sitewalk.system.processes import rare_collections
from sitewalk.urls.parts import origin_of
from sitewalk.web.bodies import unpack
from sitewalk.web.links import Links
from sitewalk.web.results import Answer, StoredPage

log = logging.getLogger("sitewalk")

_GRACE = 3.0  # for requests under way, once the crawl has been told to stop
_RECALLS_AT_ONCE = 200


class Crawler:
    """One run on one file. Use it as a context manager."""

    def __init__(
        self, plan: Plan, path: Path, *, engine: Engine | None = None, clock: Clock | None = None
    ) -> None:
        self.path = path
        with ExitStack() as stack:
            earlier = None
            if since := plan.settings.since:
                earlier = stack.enter_context(closing(EarlierCrawl(Path(since), path)))
            check_crawl_output(path)
            stack.callback(WriterLock(path).release)
            self.plan = plan = inherit(plan, path) if holds_crawl(path) else plan
            engine = stack.enter_context(closing(engine or engine_for(plan)))
            self._writer, memory = open_for_run(plan, path)
            stack.callback(self._writer.close)
            self._exchange = exchange = Exchange(plan, memory, engine, clock or Clock(), earlier)
            self._cleanup = stack.pop_all()
        self._scheduler, self._gate = exchange.scheduler, exchange.scheduler.gate
        self._stored = StoredAnswers(self._writer.database, plan, self._scheduler.scope)
        self._now = exchange.now
        self.single = SingleRequests(exchange)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with Interrupts().counting():  # a further signal must not cut the tidying short
            self._cleanup.close()

    @property
    def requests(self) -> int:
        """How many this run has made."""
        return self._gate.issued

    @property
    def keeps_old_crawl(self) -> bool:
        """Whether the file still holds the crawl that this one was to replace."""
        return self._writer.is_staging

    def reader(self) -> Reader:
        """This run's crawl. It closes with the crawler."""
        return Reader(self.path, self._writer.database)

    def exclude(self, globs: Iterable[str]) -> None:
        """Add to `--exclude`, for this run."""
        self._scheduler.scope.exclude(globs)

    def run(
        self, visitor: Visitor | None = None, watcher: Callable[[Progress], None] | None = None
    ) -> None:
        """Crawl until nothing is left, time is up, or Ctrl-C is pressed, which is raised again."""
        began, limit = self._now(), self.plan.settings.max_time
        stop_at = math.inf if limit is None else began + limit
        interrupts = Interrupts()
        with interrupts.counting(), rare_collections():
            while self._scheduler.has_work() and interrupts.count < 2:
                now = self._now()
                if interrupts.count:
                    stop_at = min(stop_at, now)
                if now >= stop_at + (_GRACE if self._gate.in_flight else 0):
                    break
                self._exchange.turn(may_request=now < stop_at)
                self._settle(visitor)
                self._writer.write(self._scheduler.take_changes(), self._now())
                self._recall()
                if watcher:
                    watcher(self._progress(began, stopping=now >= stop_at))
            self._finish("interrupted" if interrupts.count else "max-time")
        if interrupts.count:
            raise KeyboardInterrupt

    def _settle(self, visitor: Visitor | None) -> None:
        frontier, renders = self._scheduler.frontier, self.plan.settings.render
        for job, result, set_cookies in self._scheduler.results():
            if isinstance(result, Answer) and result.page:
                if result.page.script_shell and job.entry.depth == 0 and not renders:
                    log.warning(f"{job.url} has little but scripts. --render would run them.")
                result = self._visit(visitor, job, result) if visitor else result
            frontier.settle(job, result, set_cookies=set_cookies)
        for notice in self._scheduler.take_notices():
            log.warning(notice)

    def _visit(self, visitor: Visitor, job: Job, answer: Answer) -> Answer:
        assert answer.body is not None
        allows = partial(self._allows, origin_of(job.url))
        page = StoredPage(job.url, unpack(answer.body), answer.headers.charset)
        advice = visitor(Visit(page, job.entry.depth, allows))
        if advice.stop:
            self._scheduler.dispatcher.stop_after(job)
        if advice.links is None:
            return answer
        return answer._replace(links=[Links.to("link", advice.links)])

    def _allows(self, home_origin: str, url: str) -> bool:
        known = self._gate.last_known_rules
        rules = known(origin_of(url)) or known(home_origin)
        return rules is not None and rules.decide(url).allowed

    def _recall(self) -> None:
        """Answer from the file, which at this point has all that the scheduler knows."""
        jobs = self._scheduler.dispatcher.recalls
        for _ in range(min(len(jobs), _RECALLS_AT_ONCE)):
            job = jobs.popleft()
            self._scheduler.settle_recalled(job, self._stored.answer(job.entry.id, job.url))
        rendering = self._scheduler.rendering
        while rendering.recalls:
            ask, entry = rendering.recalls.popleft()
            rendering.supply(ask, self._stored.response(entry.id))

    def _progress(self, began: float, *, stopping: bool) -> Progress:
        ledger, now = self._scheduler.ledger, self._now()
        waiting = "finishing the requests under way" if stopping else self._gate.waiting_for(now)
        states = ledger.states
        return Progress(
            ledger.pages, states[QUEUED], states[FAILED], self.requests, now - began, waiting
        )

    def _finish(self, if_unfinished: str) -> None:
        scheduler, parked = self._scheduler, self._gate.parked()
        failures = scheduler.sessions.failures
        if scheduler.has_work():
            ended = if_unfinished
        elif failures:
            ended = "logged-out"
        elif any(scheduler.scope.home_of(host.queue[0].url) for host in parked):
            ended = "paused"
        else:
            ended = "stopped" if scheduler.dispatcher.was_stopped else "done"
        self._writer.write(scheduler.take_changes(), self._now())
        if ended == "done" and not parked:
            self._writer.skip_unreached()
        self._writer.commit(ended=ended, ended_at=self._now())
        if failures:
            raise CrawlError("\n".join(failures))
        for host in parked:
            message = f"{host.name} is left for a later run: {host.parked}."
            if host.is_down and scheduler.scope.home_of(host.queue[0].url):
                raise CrawlError(f"{message} The queue is kept; run the same command to go on.")
            log.warning(message)
