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
from sitewalk.schedule.ladder import Job
from sitewalk.schedule.ledger import Ledger
from sitewalk.schedule.messages import Again, Ask, Outcome, Render, Supply, ToWorker
from sitewalk.schedule.requests import Request
from sitewalk.web.reasons import Reason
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
        self._outbox: list[ToWorker] = []

    @property
    def idle(self) -> bool:
        return not self._pages

    @property
    def has_messages(self) -> bool:
        return bool(self._outbox)

    def take_messages(self) -> list[ToWorker]:
        messages, self._outbox = self._outbox, []
        return messages

    def begin(self, job: Job, answer: Answer) -> None:
        self._send(_Page(job, answer))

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
            self._gate.enqueue(Request(ask.url, Want.RESOURCE), first=True)

    def fetched(self, url: str, result: Result) -> None:
        entry = self._ledger.entry(url)
        # A page keeps its own record.
        if entry.level == UNPLACED and entry.holding is not Holding.PAGE:
            self._ledger.accept(entry, entry.depth)
            self._ledger.record(entry, result, [])
        for ask in self._waiting.pop(url, ()):
            self.supply(ask, result if isinstance(result, Answer) else None)

    def supply(self, ask: Ask, answer: Answer | None) -> None:
        self._outbox.append(Supply(ask.render, ask.number, answer))

    def abandon_waiting(self) -> None:
        """Call when the gate is idle. A page that waits on a parked host stays queued."""
        while self._waiting:
            for ask in self._waiting.popitem()[1]:
                self._pages.pop(ask.render, None)
                self.supply(ask, None)

    def finish(self, outcome: Outcome) -> tuple[Job, Result] | None:
        """The page's job and its result, unless it gets another try."""
        page, result = self._pages.pop(outcome.number, None), outcome.result
        if isinstance(result, Failure) and result.reason == Reason.BROWSER:
            raise CrawlError(result.detail)
        if page is None:
            return None
        if not isinstance(result, Again):
            return page.job, result
        if page.attempts < _ATTEMPTS:
            self._send(page)
            return None
        warning = f"it is stored as received, since it could not be rendered ({result.detail})"
        return page.job, page.answer._replace(warning=warning)

    def _send(self, page: _Page) -> None:
        page.attempts += 1
        number = next(self._numbers)
        self._pages[number] = page
        self._outbox.append(Render(number, page.job.url, page.answer._replace(links=())))
