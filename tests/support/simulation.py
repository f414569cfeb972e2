"""Random sites, and the real scheduler crawling them on a fake clock."""

import heapq
import random
from collections import Counter, deque
from dataclasses import dataclass, field

from sitewalk.crawling.planning import make_plan
from sitewalk.schedule.entries import Holding, Memory
from sitewalk.schedule.messages import Again, Arrived, Outcome
from sitewalk.schedule.scheduler import Scheduler
from sitewalk.web.bodies import pack
from sitewalk.web.headers import Headers
from sitewalk.web.links import Links
from sitewalk.web.results import Answer, Failure, PageFacts
from tests.support.server import Hit


@dataclass
class Web:
    starts: list = field(default_factory=list)
    robots: dict = field(default_factory=dict)
    links: dict = field(default_factory=dict)
    redirects: dict = field(default_factory=dict)

    def answer(self, url):
        origin, _, path = url.partition(".test")
        if path == "/robots.txt":
            return Answer(200, body=pack(self.robots[f"{origin}.test"].encode()))
        if url in self.redirects:
            return Answer(301, redirect=self.redirects[url])
        if url not in self.links:
            return Answer(404)
        links = [Links.to("link", self.links[url])]
        return Answer(200, content_type="text/html", body=b"", page=PageFacts("Title"), links=links)


def random_web(seed):
    rng, web = random.Random(seed), Web()
    for number in range(rng.randint(1, 3)):
        origin = f"https://site{number}.test"
        crawl_delay = rng.choice(["", "", "Crawl-delay: 3\n"])
        web.robots[origin] = f"User-agent: *\nDisallow: /private\n{crawl_delay}"
        urls = [
            f"{origin}/{rng.choice(['p'] * 8 + ['private'])}{n}" for n in range(rng.randint(2, 40))
        ]
        targets = [*urls, f"{origin}/", "https://stranger.test/x"]
        web.starts.append(f"{origin}/")
        web.links[f"{origin}/"] = rng.choices(urls, k=3)
        for url in urls:
            if (luck := rng.random()) < 0.2:
                web.redirects[url] = rng.choice(targets)
            elif luck < 0.92:
                web.links[url] = rng.choices(targets, k=rng.randint(0, 5))
    return web


def true_depths(web, limit=None):
    """Each page's fewest clicks, by a breadth-first search in which a redirect costs nothing."""
    depths, queue = {}, deque((url, 0) for url in web.starts)
    while queue:
        url, depth = queue.popleft()
        if (
            url in depths
            or "private" in url
            or "stranger" in url
            or (limit is not None and depth > limit)
        ):
            continue
        depths[url] = depth
        if url in web.redirects:
            queue.appendleft((web.redirects[url], depth))
        queue.extend((target, depth + 1) for target in web.links.get(url, ()))
    return {url: depth for url, depth in depths.items() if url in web.links}


class Simulation:
    """With `trouble`, that share of first attempts fails in one way or another."""

    def __init__(self, web, seed, *, trouble=0.0, **options):
        self.log, self.pauses, self.now = [], [], 0.0
        self._web, self._rng, self._trouble = web, random.Random(seed), trouble
        self._attempts = Counter()
        self._memory = Memory()
        self._run(Scheduler(make_plan(web.starts, options), self._memory, self.now))

    @property
    def depths(self):
        return {
            url: e.depth for url, e in self._memory.entries.items() if e.holding is Holding.PAGE
        }

    @property
    def rows(self):
        return {url: (e.state, e.depth, e.verdict) for url, e in self._memory.entries.items()}

    def _run(self, scheduler):
        gate, under_way = scheduler.gate, []
        while scheduler.has_work():
            for permit in gate.permits(self.now, room=1000):
                origin, _, path = permit.url.partition(".test")
                ends = self.now + self._rng.expovariate(1.0)
                self.log.append(hit := Hit(f"{origin}.test", path, {}, self.now, ends))
                result = self._result(hit)
                if isinstance(result, Answer) and result.page and self._rng.random() < 0.5:
                    heapq.heappush(under_way, (ends, permit.number, None))  # it is read later
                    ends += self._rng.expovariate(1.0)
                heapq.heappush(under_way, (ends, permit.number, result))
            if under_way and under_way[0][0] <= gate.wake_at:
                self.now, number, result = heapq.heappop(under_way)
                report = Outcome(number, result) if result else Arrived([number])
                scheduler.take_report(report, self.now)
            elif not gate.has_settled and not gate.idle:
                self.now = max(self.now, gate.wake_at)
            for job, result, _ in gate.take_settled():
                scheduler.frontier.settle(job, result)

    def _result(self, hit):
        self._attempts[hit.url] += 1
        if self._attempts[hit.url] > 1 or self._rng.random() >= self._trouble:
            return self._web.answer(hit.url)
        busy = Answer(429, Headers("HTTP/1.1 429\r\nRetry-After: 7\r\n"))
        result = self._rng.choice(
            [
                busy,
                Answer(502),
                Answer(503),
                Failure("timeout", "."),
                Failure("connect", "."),
                Again("."),
            ]
        )
        if result is busy:
            self.pauses.append((hit, 7))
        return result
