"""Pages that are in a browser, and the gate's second customer: what their scripts ask for.

A page's permit has ended before it is rendered, so its scripts can get permits of their own. What
they fetch is recorded like any other URL, and so is fetched once in a crawl.
"""

import itertools
from dataclasses import dataclass

from sitewalk.errors import CrawlError
from sitewalk.plan import Plan
from sitewalk.policy.scope import Scope
from sitewalk.schedule.entries import Entry, Part, State
from sitewalk.schedule.frontier import Frontier
from sitewalk.schedule.gate import Gate
from sitewalk.schedule.messages import Again, Ask, Outcome, Render, Supply, ToWorker
from sitewalk.schedule.requests import QueuedRequest, Request
from sitewalk.schedule.rows import Found
from sitewalk.web.reasons import Reason
from sitewalk.web.referrers import referrer_of
from sitewalk.web.results import NOT_RENDERED, Answer, Failure, Result, Want

_ATTEMPTS = 3


@dataclass
class _Page:
    request: QueuedRequest
    answer: Answer
    attempts: int = 0


class Rendering:
    def __init__(self, plan: Plan, scope: Scope, frontier: Frontier, gate: Gate) -> None:
        self._keeps_files = plan.settings.files
        self._scope = scope
        self._frontier = frontier
        self._gate = gate
        self._numbers = itertools.count(-1, -1)  # permits have the positive ones
        self._pages: dict[int, _Page] = {}
        self._new: list[Ask] = []  # until their URLs have been looked up
        self._stored: list[tuple[Ask, Entry]] = []  # until their bodies have been read
        self._waiting: dict[str, list[Ask]] = {}  # until their requests have ended
        self._too_large: set[str] = set()  # for a script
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

    def begin(self, request: QueuedRequest, answer: Answer) -> None:
        self._send(_Page(request, answer))

    def ask(self, ask: Ask) -> None:
        self._new.append(ask)

    @property
    def needs_file(self) -> bool:
        return bool(self._new or self._stored)

    def urls_to_look_up(self) -> list[str]:
        return [ask.url for ask in self._new]

    def bodies_to_read(self) -> list[Entry]:
        return [entry for _, entry in self._stored]

    def advance(self, found: Found) -> None:
        """Call after the frontier's own `advance`."""
        stored, self._stored = self._stored, []
        for ask, entry in stored:
            self._supply(ask, found.bodies[entry])
        new, self._new = self._new, []
        for ask in new:
            self._serve(ask, self._frontier.meet_resource(ask.url))

    def _serve(self, ask: Ask, entry: Entry) -> None:
        if ask.url in self._waiting:
            self._waiting[ask.url].append(ask)
        elif entry.state is State.FETCHED and Part.BODY in entry.have:
            self._stored.append((ask, entry))
        elif (
            entry.state is State.FAILED
            or ask.url in self._too_large
            or entry.is_known_to_act
            or self._scope.refusal(ask.url)
        ):
            self._supply(ask, None)
        else:
            self._waiting[ask.url] = [ask]
            request = Request(ask.url, Want.RESOURCE, referrer=self._referrer(ask))
            self._gate.enqueue(request, first=True)

    def _referrer(self, ask: Ask) -> str | None:
        page = self._pages.get(ask.render)
        if page is None or page.answer.page is None:
            return None
        policies = dict(page.answer.page.referrer_policies)
        return referrer_of(page.request.url, policies.get(ask.url) or policies.get(""))

    def fetched(self, request: Request, result: Result) -> None:
        for ask in self._waiting.pop(request.url, ()):
            self._supply(ask, result if isinstance(result, Answer) else None)
        if self._keeps_files and isinstance(result, Failure) and result.reason is Reason.TOO_LARGE:
            self._too_large.add(request.url)  # a page may embed it too, under the limit for files
        else:
            self._frontier.ended(request, result)

    def _supply(self, ask: Ask, answer: Answer | None) -> None:
        self._outbox.append(Supply(ask.render, ask.number, answer))

    def abandon_waiting(self) -> None:
        """Call when the gate is idle. A page that waits on a parked host is queued last."""
        while self._waiting:
            for ask in self._waiting.popitem()[1]:
                if page := self._pages.pop(ask.render, None):
                    self._frontier.postpone(page.request.url)
                self._supply(ask, None)

    def finish(self, outcome: Outcome) -> tuple[QueuedRequest, Result] | None:
        """The page's request and its result, unless it gets another try."""
        page, result = self._pages.pop(outcome.number, None), outcome.result
        if isinstance(result, Failure) and result.reason == Reason.BROWSER:
            raise CrawlError(result.detail)
        if page is None:
            return None
        if not isinstance(result, Again):
            return page.request, result
        if page.attempts < _ATTEMPTS:
            self._send(page)
            return None
        warning = f"{NOT_RENDERED} ({result.detail})"
        return page.request, page.answer._replace(warning=warning)

    def _send(self, page: _Page) -> None:
        page.attempts += 1
        number = next(self._numbers)
        self._pages[number] = page
        self._outbox.append(Render(number, page.request.url, page.answer._replace(links=())))
