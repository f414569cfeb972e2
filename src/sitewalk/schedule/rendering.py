"""Pages that are in a browser, and the requests that their scripts make through the gate.

A page's permit has ended before it is rendered, so its scripts can get permits of their own. What
they fetch is recorded like any other URL, and so is fetched once in a crawl. But the file has
one answer for each URL, so one that a page's own headers may have shaped is shared only in memory,
and only with requests that have the same.
"""

import itertools
import re
from dataclasses import dataclass

from sitewalk.errors import CrawlError
from sitewalk.plan import Plan
from sitewalk.policy.actions.rules import Actions
from sitewalk.policy.scope import Scope
from sitewalk.schedule import ways
from sitewalk.schedule.entries import Entry, Part, Role, State
from sitewalk.schedule.frontier import Frontier
from sitewalk.schedule.gate import Gate
from sitewalk.schedule.messages import Again, Ask, Outcome, Render, Supply, ToWorker
from sitewalk.schedule.recent_answers import RecentAnswers
from sitewalk.schedule.requests import QueuedRequest, Request
from sitewalk.schedule.rows import Found
from sitewalk.web.reasons import Reason
from sitewalk.web.referrers import referrer_of
from sitewalk.web.results import NOT_RENDERED, Answer, Failure, Result, Want

_ATTEMPTS = 3
_CREDENTIAL = re.compile(r"[^:]*(?:auth|key|token|secret|session|[cx]srf)", re.IGNORECASE)

_Variant = tuple[str, tuple[str, ...]]  # a URL, and the headers that a page gave for it


@dataclass
class _Page:
    request: QueuedRequest
    answer: Answer
    attempts: int = 0


class Rendering:
    def __init__(
        self, plan: Plan, scope: Scope, actions: Actions, frontier: Frontier, gate: Gate
    ) -> None:
        self._keeps_files = plan.settings.files
        self._scope = scope
        self._actions = actions
        self._frontier = frontier
        self._gate = gate
        self._numbers = itertools.count(-1, -1)  # permits have the positive ones
        self._pages: dict[int, _Page] = {}
        self._new: list[Ask] = []  # until their URLs have been looked up
        self._stored: list[tuple[Ask, Entry]] = []  # until their bodies have been read
        self._waiting: dict[_Variant, list[Ask]] = {}  # until their requests have ended
        self._recent = RecentAnswers[_Variant]()
        self._too_large: set[str] = set()  # URLs whose bodies are over the limit for scripts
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
            way = ways.VARIANT if ask.headers else ways.RESOURCE
            self._serve(ask, self._frontier.meet_resource(ask.url, way))

    def _serve(self, ask: Ask, entry: Entry) -> None:
        variant, has_variants = (ask.url, ask.headers), Role.VARIANT in entry.roles
        if variant in self._waiting:
            self._waiting[variant].append(ask)
        elif ask.needs_fresh_answer and entry.state is State.FETCHED:
            self._request(ask)  # a server may give a list's next items under the same URL
        elif isinstance(answer := self._recent.get(variant), Answer):
            self._supply(ask, answer)
        elif entry.state is State.FETCHED and Part.BODY in entry.have and not has_variants:
            self._stored.append((ask, entry))
        elif (
            entry.state is State.FAILED
            or ask.url in self._too_large
            or entry.is_known_to_act
            or self._scope.refusal(ask.url)
        ):
            self._supply(ask, None)
        else:
            self._request(ask)

    def _request(self, ask: Ask) -> None:
        self._waiting[ask.url, ask.headers] = [ask]
        want = Want.VARIANT if ask.headers else Want.RESOURCE
        request = Request(ask.url, want, referrer=self._referrer(ask), page_headers=ask.headers)
        may_act = ask.follows_press or any(map(_CREDENTIAL.match, ask.headers))
        if skip := self._actions.refusal_for_script(ask.url, may_act=may_act):
            self.fetched(request, skip)
        else:
            self._gate.enqueue(request, first=True)

    def _referrer(self, ask: Ask) -> str | None:
        page = self._pages.get(ask.render)
        if page is None or page.answer.page is None:
            return None
        policies = dict(page.answer.page.referrer_policies)
        return referrer_of(page.request.url, policies.get(ask.url) or policies.get(""))

    def fetched(self, request: Request, result: Result) -> None:
        variant = request.url, request.page_headers
        if isinstance(result, Answer):
            self._recent.put(variant, result)
        for ask in self._waiting.pop(variant, ()):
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
