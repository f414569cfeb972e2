"""Pages that are in a browser, and the gate's second customer: what their scripts ask for.

A page's permit has ended before it is rendered, so its scripts can get permits of their own. What
they fetch is recorded like any other URL, and so is fetched once in a crawl.
"""

import itertools
from collections import deque
from dataclasses import dataclass

from sitewalk.errors import CrawlError
from sitewalk.policy.scope import Scope
from sitewalk.schedule.entries import FAILED, UNPLACED, Entry, Holding
from sitewalk.schedule.gate import Gate
from sitewalk.schedule.hosts import Request
from sitewalk.schedule.ladder import Job
from sitewalk.schedule.ledger import Ledger
from sitewalk.schedule.messages import Again, Ask, Order, Outcome, Render, Supply
from sitewalk.web.results import Answer, Failure, Result, Want

_ATTEMPTS = 3


@dataclass
class _Page:
    job: Job
    answer: Answer
    attempts: int = 0


class Rendering:
    def __init__(self, scope: Scope, ledger: Ledger, gate: Gate) -> None:
        self.recalls: deque[tuple[Ask, Entry]] = deque()  # what the file can answer
        self._scope = scope
        self._ledger = ledger
        self._gate = gate
        self._numbers = itertools.count(-1, -1)  # permits have the positive ones
        self._pages: dict[int, _Page] = {}
        self._waiting: dict[str, list[Ask]] = {}
        self._orders: list[Order] = []

    @property
    def idle(self) -> bool:
        return not self._pages

    @property
    def has_orders(self) -> bool:
        return bool(self._orders)

    def take_orders(self) -> list[Order]:
        orders, self._orders = self._orders, []
        return orders

    def begin(self, job: Job, answer: Answer) -> None:
        self._order(_Page(job, answer))

    def ask(self, ask: Ask) -> None:
        entry = self._ledger.entry(ask.url)
        if ask.url in self._waiting:
            self._waiting[ask.url].append(ask)
        elif entry.holding and entry.holding.serves(Want.RESOURCE):
            self.recalls.append((ask, entry))
        elif refusal := self._scope.refusal(ask.url):
            self._ledger.decline(entry, refusal)
            self.supply(ask, None)
        elif entry.state == FAILED:
            self.supply(ask, None)
        else:
            self._waiting[ask.url] = [ask]
            self._gate.request(Request(ask.url, Want.RESOURCE), first=True)

    def fetched(self, url: str, result: Result) -> None:
        entry = self._ledger.entry(url)
        # A page keeps its own record.
        if entry.level == UNPLACED and entry.holding is not Holding.PAGE:
            self._ledger.accept(entry, entry.depth)
            self._ledger.record(entry, result, [])
        for ask in self._waiting.pop(url, ()):
            self.supply(ask, result if isinstance(result, Answer) else None)

    def supply(self, ask: Ask, answer: Answer | None) -> None:
        self._orders.append(Supply(ask.render, ask.number, answer))

    def abandon_waiting(self) -> None:
        """Call when the gate is idle. A page that waits on a parked host stays queued."""
        while self._waiting:
            for ask in self._waiting.popitem()[1]:
                self._pages.pop(ask.render, None)
                self.supply(ask, None)

    def finish(self, outcome: Outcome) -> tuple[Job, Result] | None:
        """The page's job and its result, unless it gets another try."""
        page, result = self._pages.pop(outcome.number, None), outcome.result
        if isinstance(result, Failure) and result.reason == "browser":
            raise CrawlError(result.detail)
        if page is None:
            return None
        if not isinstance(result, Again):
            return page.job, result
        if page.attempts < _ATTEMPTS:
            self._order(page)
            return None
        warning = f"it is stored as received, since it could not be rendered ({result.detail})"
        return page.job, page.answer._replace(warning=warning)

    def _order(self, page: _Page) -> None:
        page.attempts += 1
        number = next(self._numbers)
        self._pages[number] = page
        self._orders.append(Render(number, page.job.url, page.answer._replace(links=())))
