"""The crawl's loop: the only place where the scheduler, the network and the file meet."""

import logging
import math
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from sitewalk.crawling.clock import Clock
from sitewalk.crawling.earlier import EarlierCrawl, check_since
from sitewalk.crawling.exchange import Exchange
from sitewalk.crawling.interrupts import Interrupts
from sitewalk.crawling.lookups import FileLookups
from sitewalk.crawling.opening import holds_crawl, inherit, open_for_run
from sitewalk.crawling.page_hints import PageHints
from sitewalk.crawling.revisits import Revisits
from sitewalk.crawling.single_requests import SingleRequests
from sitewalk.crawling.unlinked import unlinked_pages
from sitewalk.engines.choice import engine_for
from sitewalk.engines.engine import Engine
from sitewalk.errors import CrawlError, CrawlFileError
from sitewalk.files.outputs import check_crawl_output
from sitewalk.plan import Plan
from sitewalk.records import Progress
from sitewalk.schedule.scheduler import Scheduler
from sitewalk.store.lock import WriterLock
from sitewalk.store.queries import one_url
from sitewalk.store.reader import Reader
from sitewalk.system.processes import rare_collections
from sitewalk.web.headers import Headers
from sitewalk.web.results import NO_SITEMAP

log = logging.getLogger("sitewalk")

Watcher = Callable[[Progress], None]

_GRACE = 3.0  # for requests under way, once the crawl has been told to stop


class Fetched(NamedTuple):
    """A page of this run."""

    url: str
    depth: int | None  # by the shortest way known so far
    title: str | None
    headers: Headers
    packed_body: bytes


class Crawler:
    """One run on one file. Use it as a context manager."""

    def __init__(
        self, plan: Plan, path: Path, *, engine: Engine | None = None, clock: Clock | None = None
    ) -> None:
        self.path = path
        self._clock = clock = clock or Clock()
        with ExitStack() as stack:
            check_since(plan.settings.since, path)
            check_crawl_output(path)
            stack.callback(WriterLock(path).release)
            self.plan = plan = inherit(plan, path) if holds_crawl(path) else plan
            earlier = None
            if since := plan.settings.since:
                earlier = EarlierCrawl(Path(since), plan)
                stack.callback(earlier.close)
            self._revisits = Revisits(plan, path)
            engine = stack.enter_context(closing(engine or engine_for(plan)))
            self._writer, saved = open_for_run(plan, path, clock.now())
            stack.callback(self._writer.close)
            self._lookups = FileLookups(self._writer, plan)
            saved.probes = self._lookups.probes() if plan.watches_session else []
            self._scheduler = Scheduler(plan, saved, clock.now())
            self._ended = "closed"  # how this run would end now
            stack.callback(self._end_run, engine)
            self._cleanup = stack.pop_all()
        self._exchange = Exchange(self._scheduler, engine, self._writer, clock, earlier)
        self.single = SingleRequests(self._scheduler, self._turn_aside, clock)
        self._hints = PageHints(plan)
        self._interrupts = Interrupts()
        self._reader = self.reader()
        self._unyielded = deque(_left_unyielded(self._reader))
        self._began, self._stop_at = 0.0, math.inf
        self._seeks_unlinked = plan.settings.unlinked and bool(plan.folders)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._interrupts.counting():  # a further signal must not cut the tidying short
            self._cleanup.close()

    @property
    def requests(self) -> int:
        """How many this run has made."""
        return self._scheduler.requests

    @property
    def keeps_old_crawl(self) -> bool:
        """Whether the file still holds the crawl that this one was to replace."""
        return self._writer.is_staging

    def reader(self) -> Reader:
        """This run's crawl. It closes with the crawler."""
        return Reader(self.path, self._writer.database)

    def exclude(self, globs: Iterable[str]) -> None:
        """Add to `--exclude`, for this run."""
        self._scheduler.exclude(globs)
        self._writer.commit(steered=True)

    def follow(self, page: str, urls: Sequence[str]) -> None:
        self._scheduler.follow(page, urls)
        self._settle()  # before the next URL leaves the queue

    def stop_after(self, page: str, depth: int | None) -> None:
        self._scheduler.stop_after(page, depth)

    def pages(self, watcher: Watcher | None = None) -> Generator[Fetched, None, None]:
        """Crawl, and yield each page once it is committed. No request begins during a yield.

        It ends when nothing is left, when time is up, or at Ctrl-C, which is raised again.
        """
        self._began, limit = self._clock.now(), self.plan.settings.max_time
        self._stop_at = math.inf if limit is None else self._began + limit
        self._ended = "error"  # unless it comes to `_finish`
        while self._crawl_until_commit(watcher):
            try:
                for _ in range(len(self._unyielded)):  # those that join meanwhile are not committed
                    yield self._unyielded.popleft()
            except GeneratorExit:
                self._finish("interrupted")
                raise
        error = self._finish("interrupted" if self._interrupts.count else "max-time")
        if self._interrupts.count:
            raise KeyboardInterrupt
        try:
            while self._unyielded:
                yield self._unyielded.popleft()
        finally:
            self._commit_unyielded()
        if error:
            raise CrawlError(error)

    def exhaust(self, pages: Iterable[Fetched]) -> None:
        """Run to the end with nobody looking, so that Ctrl-C is counted between pages too."""
        with self._interrupts.counting(), rare_collections():
            for _ in pages:
                pass

    def _crawl_until_commit(self, watcher: Watcher | None) -> bool:
        """Crawl until a commit has pages. False if the run is over first."""
        with self._interrupts.counting(), rare_collections(), self._scheduler.crawling():
            while not (self._unyielded and self._writer.has_committed_all):
                if not self._goes_on():
                    return False
                is_stopping = self._clock.now() >= self._stop_at
                self._exchange.turn(may_request=not is_stopping)
                self._settle()
                self._revisits.feed(self._scheduler, self._reader)
                if watcher:
                    watcher(self._progress(is_stopping))
        return True

    def _turn_aside(self) -> None:
        """For a single request. A pause that it is asked for binds later runs too."""
        self._exchange.turn()
        self._writer.write(self._scheduler.take_changes(), self._clock.now())

    def _goes_on(self) -> bool:
        now = self._clock.now()
        if self._interrupts.count:
            self._stop_at = min(self._stop_at, now)
        is_late = now >= self._stop_at + (_GRACE if self._scheduler.in_flight else 0)
        return not is_late and self._interrupts.count < 2 and self._has_work()

    def _has_work(self) -> bool:
        """Only when the links have run out is it known which files they do not lead to."""
        if self._scheduler.has_work():
            return True
        if not self._seeks_unlinked:
            return False
        self._seeks_unlinked = False
        self._settle()
        self._scheduler.add_unlinked(unlinked_pages(self.plan, self.reader()))
        self._settle()
        return self._scheduler.has_work()

    def _settle(self) -> None:
        """Let the scheduler act on what was reported, and write what it changed."""
        self._scheduler.advance(self._lookups.find(self._scheduler.take_lookups()))
        changes = self._scheduler.take_changes()
        for entry, (answer, _, _) in changes.answers.items():
            if answer.page:
                assert answer.body is not None
                title, headers = answer.page.title, answer.headers
                self._unyielded.append(Fetched(entry.url, entry.depth, title, headers, answer.body))
                changes.urgent |= self.plan.in_order
                self._hints.note(entry.url, entry.depth, answer)
            elif answer.warning and answer.warning.startswith(NO_SITEMAP):
                log.warning(f"{entry.url}: {answer.warning}.")
        self._writer.write(changes, self._clock.now())
        for notice in changes.notices:
            log.warning(notice)

    def _progress(self, is_stopping: bool) -> Progress:
        now = self._clock.now()
        progress = self._scheduler.progress(now, now - self._began)
        if is_stopping:
            return replace(progress, waiting="finishing the requests under way")
        return progress

    def _finish(self, if_unfinished: str) -> str | None:
        """Returns why the crawl could not go on, if it could not."""
        with self._interrupts.counting(), self._scheduler.crawling():
            with suppress(CrawlError):  # the run ends anyway, and must still commit
                self._exchange.collect()  # an answer that is already here may ask for a pause
            self._settle()
            self._has_work()  # a run is not done while unlinked pages are yet to be queued
            ending = self._scheduler.ending(if_unfinished)
            self._writer.write(self._scheduler.take_changes(), self._clock.now())
            self._commit_unyielded(ended=ending.name, ended_at=self._clock.now())
            self._ended = ending.name
        self._hints.finish()
        for notice in ending.notices:
            log.warning(notice)
        return ending.error

    def _end_run(self, engine: Engine) -> None:
        now = self._clock.now()
        last_requests = self._scheduler.last_records(engine.under_way(), now)
        with suppress(CrawlFileError):  # on a full disk the run has no recorded end
            self._writer.end_run(now, self._ended, last_requests)
            self._writer.sweep()

    def _commit_unyielded(self, **meta: object) -> None:
        """The next run yields these first, so that a program that stops and goes on misses none."""
        self._writer.commit(unyielded=[page.url for page in self._unyielded], **meta)


def _left_unyielded(reader: Reader) -> Iterator[Fetched]:
    for url in reader.meta.get("unyielded", ()):
        id = reader.id_of(url)
        if id and reader.is_page(url) and (answer := one_url.successful_answer(reader, url)):
            assert answer.body is not None
            title = one_url.title_of(reader, id)
            yield Fetched(url, reader.depth_of(id), title, answer.headers, answer.body)
