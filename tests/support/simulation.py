"""The real loop, scheduler and file, with a made-up web for an engine and a fake clock."""

import heapq
import math
import random
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from urllib.parse import urljoin

from sitewalk.crawling.crawler import Crawler
from sitewalk.crawling.planning import make_plan
from sitewalk.parse.page import read_page
from sitewalk.parse.resolver import Resolver
from sitewalk.schedule.messages import Again, Arrived, Outcome
from sitewalk.web.bodies import pack
from sitewalk.web.headers import Headers
from sitewalk.web.links import Links
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Answer, Failure, PageFacts, Want
from tests.support.random_web import origin
from tests.support.running import query
from tests.support.server import Hit, Reply, page

_BUSY = Answer(429, Headers("HTTP/1.1 429\r\nRetry-After: 7\r\n"))
_TROUBLES = [
    *(_BUSY, Answer(502), Answer(503), Again(".")),
    *(Failure(Reason.TIMEOUT, "."), Failure(Reason.CONNECT, ".")),
]


class KilledError(Exception):
    pass


class Simulation:
    """One crawl file. With `trouble`, that share of first attempts fails in one way or another."""

    room = 1000
    longest_wait = math.inf

    def __init__(self, web, seed, *, trouble=0.0):
        self.log, self.pauses, self.time = [], [], 0.0
        in_memory = "/dev/shm" if sys.platform == "linux" else None  # where syncing costs nothing
        self._folder = tempfile.TemporaryDirectory(dir=in_memory)
        self.file = Path(self._folder.name, "simulated.db")
        self._web, self._rng, self._trouble = web, random.Random(seed), trouble
        self._attempts = Counter()
        self._under_way, self._dies_at = [], math.inf

    def __del__(self):
        self._folder.cleanup()

    def run(self, *, killed_after=math.inf, watcher=None, **options):
        """Crawl, or go on crawling. A kill comes after so many requests, and loses what it may."""
        self._dies_at = len(self.log) + killed_after
        plan = make_plan(self._web.starts, options)
        with suppress(KilledError), Crawler(plan, self.file, engine=self, clock=self) as crawler:
            crawler.exhaust(crawler.pages(watcher))
        return self

    @property
    def depths(self):
        pages = "SELECT url, depth FROM url JOIN answer USING (id) WHERE is_page"
        return dict(query(self.file, pages))

    @property
    def bodies(self):
        bodies = "SELECT url FROM url JOIN answer USING (id) WHERE has_body"
        return {url for (url,) in query(self.file, bodies)}

    @property
    def rows(self):
        return query(self.file, "SELECT url, state, status, depth, reason FROM pages ORDER BY 1")

    @property
    def requested(self):
        return Counter(hit.url for hit in self.log if hit.target != "/robots.txt")

    def now(self):
        return self.time

    def send(self, permits):
        for permit in permits:
            seconds = self._web.seconds.get(permit.url) or self._rng.expovariate(1.0)
            ends, site = self.time + seconds, origin(permit.url)
            self.log.append(hit := Hit(site, permit.url.removeprefix(site), {}, self.time, ends))
            result = self._result(hit, permit.want)
            if isinstance(result, Answer) and result.page and self._rng.random() < 0.5:
                self._report_at(ends, Arrived([permit.number]))  # it is read a little later
                ends += self._rng.expovariate(1.0)
            self._report_at(ends, Outcome(permit.number, result))

    def receive(self, timeout):
        if len(self.log) >= self._dies_at:
            raise KilledError
        until = self.time + max(timeout, 0)
        if not self._under_way or self._under_way[0][0] > until:
            assert until < math.inf, "the crawl waits for nothing"
            self.time = max(until, math.nextafter(self.time, math.inf))
            return []
        self.time = max(self.time, self._under_way[0][0])
        return [heapq.heappop(self._under_way)[-1]]

    def under_way(self):
        return []

    def close(self):
        """The requests under way end before the next run begins."""
        self.time = max([self.time, *(at for at, *_ in self._under_way)])
        self._under_way.clear()

    def _report_at(self, time, report):
        heapq.heappush(self._under_way, (time, self._rng.random(), report))

    def _result(self, hit, want):
        self._attempts[hit.url] += 1
        if result := _scripted(self._web, hit):
            if isinstance(result, Answer) and (seconds := result.headers.retry_after(self.time)):
                self.pauses.append((hit, seconds))
            return result
        if self._attempts[hit.url] > 1 or self._rng.random() >= self._trouble:
            return _answer(self._web, hit, want)
        if (result := self._rng.choice(_TROUBLES)) is _BUSY:
            self.pauses.append((hit, 7))
        return result


def _scripted(web, hit):
    """None stands for the usual answer. An origin's results do not cover its robots.txt."""
    results = web.answers.get(hit.url)
    if results is None and hit.target != "/robots.txt":
        results = web.answers.get(hit.origin)
    return results and (results.pop(0) if len(results) > 1 else results[0])


def _read(url, reply):
    if isinstance(reply, Reply):
        location = reply.headers.get("Location")
        return Answer(reply.status, redirect=location and urljoin(url, location))
    facts, links = read_page(url, reply.encode(), Headers(), Resolver(str))
    return Answer(200, content_type="text/html", body=pack(reply.encode()), page=facts, links=links)


def _answer(web, hit, want):
    """As a worker would read it: a body only where one is wanted."""
    url = hit.url
    if hit.target == "/robots.txt":
        return Answer(200, body=pack(web.robots[hit.origin].encode()))
    if hit.origin in web.programs:
        return _read(url, web.programs[hit.origin](hit.target))
    if url in web.redirects:
        return Answer(301, redirect=web.redirects[url])
    if url in web.sitemaps:
        return Answer(200, body=pack(b""), links=[Links.to("listed", web.sitemaps[url])])
    if url in web.files:
        is_wanted = want in (Want.IMAGE, Want.FILE, Want.PAGE_OR_FILE)
        is_read = is_wanted or web.files[url].startswith("image/")
        return Answer(200, content_type=web.files[url], body=pack(b"") if is_read else None)
    if url not in web.links:
        return Answer(404)
    if not want.reads_pages:
        return Answer(200, content_type="text/html")
    links = [Links.to("link", web.links[url]), Links.to("image", web.images.get(url, ()))]
    body = pack(page(*web.links[url], title="Title").encode())
    return Answer(200, content_type="text/html", body=body, page=PageFacts("Title"), links=links)
