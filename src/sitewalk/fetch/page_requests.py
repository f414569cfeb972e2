"""Answers what one page in the browser requests: from the gate, or with a refusal."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Awaitable, Callable

from sitewalk.fetch.browser import Request, Response
from sitewalk.fetch.page_headers import page_headers, preflight_fields
from sitewalk.parse.document import in_html_syntax
from sitewalk.schedule.messages import Ask, Render
from sitewalk.urls.resolving import try_resolve
from sitewalk.urls.routes import with_route_of
from sitewalk.web.bodies import unpack
from sitewalk.web.headers import TRANSFER_FIELDS
from sitewalk.web.results import Answer, StoredPage

# For the load, and again for each scroll or press.
_MOST_REQUESTS = 500
_MOST_PER_PATH = 100
# For the whole page. One that gets the same answer from a path more often is polling.
_MOST_REPEATS = 25
_MOST_IN_ALL = 5000

_FOR_DATA = frozenset({"XHR", "Fetch"})
_ALLOWED = _FOR_DATA | {"Script", "Stylesheet", "Other"}
_COUNTERS = "analytics|telemetry|doubleclick|sentry|plausible|matomo|piwik"
_FOR_STATISTICS = re.compile(  # by the host, or by the last word of the path
    rf"://[^/]*(?:{_COUNTERS})|[/_](?:{_COUNTERS}|beacon|collect|event|hit|log|metrics|pageview"
    r"|ping|rum|track|tracking|vitals)(?:\.\w+)?/?$",
    re.IGNORECASE,
)


class PageRequests:
    def __init__(self, render: Render, ask: Callable[[Ask], Awaitable[Answer | None]]) -> None:
        self.destinations: list[str] = []  # where the page tried to go by itself
        self.statuses: list[tuple[str, int]] = []
        self.limit_note: str | None = None
        self.missing_script: str | None = None  # a clause on the first that the gate did not bring
        self.total = 0
        self.waiting = 0
        self.has_pressed = False
        # Since the last scroll or press began:
        self.denial: str | None = None  # of the first request that may have been for content
        self.has_tried_to_leave = False
        self._in_step: Counter[str] = Counter()
        self._of_this_step: set[str] = set()  # URLs
        self._of_earlier_steps: set[str] = set()
        self._polled: set[str] = set()  # paths that stay closed for all later steps
        self._render = render
        self._ask = ask
        self._has_page = False
        self._answers: set[tuple[str, int]] = set()
        self._repeats: Counter[str] = Counter()

    def begin_step(self) -> None:
        self.denial, self.has_tried_to_leave = None, False
        self._in_step.clear()
        self._of_earlier_steps |= self._of_this_step
        self._of_this_step.clear()

    async def respond(self, request: Request) -> Response | None:
        sent, kind = request["request"], request["resourceType"]
        method, fields, url = sent["method"], sent["headers"], try_resolve(sent["url"])
        if url is None:
            return None
        if method == "OPTIONS" and "Access-Control-Request-Method" in fields:
            return _fulfilled(204, preflight_fields(fields), b"")
        path = url.partition("?")[0]
        if method != "GET":
            self._note_denial(
                kind, path, f"a {method} to {path} was refused, since only GET is sent"
            )
            return None
        if kind == "Document":
            return self._navigate(with_route_of(sent.get("urlFragment", ""), url))
        # An icon and an endless event stream come under allowed kinds.
        is_unwanted = fields.get("Accept", "").startswith(("image/", "text/event-stream"))
        if kind not in _ALLOWED or is_unwanted or self._hits_a_limit(path):
            return None
        answer = await self._fetch(url, fields, is_for_data=kind in _FOR_DATA)
        if answer is None:
            self._note_denial(kind, path, f"its request for {path} was skipped or failed")
        elif answer.status >= 500 or answer.status in (401, 403, 429):
            self._note_denial(kind, path, f"{path} answered {answer.status}")
        return answer and _response(answer)

    def _navigate(self, url: str) -> Response | None:
        if not self._has_page:
            self._has_page = True
            return _response(self._render.answer)
        self.has_tried_to_leave = True
        # That is another page, for the crawl to judge. But a press may have sent a form there.
        if not self.has_pressed:
            self.destinations.append(url)
        return None

    async def _fetch(self, url: str, fields: dict[str, str], *, is_for_data: bool) -> Answer | None:
        path = url.partition("?")[0]
        headers = page_headers(fields, url, is_for_data=is_for_data)
        needs_fresh_answer = (
            is_for_data and url in self._of_earlier_steps and url not in self._of_this_step
        )
        ask = Ask(self._render.number, 0, url, headers, self.has_pressed, needs_fresh_answer)
        self._of_this_step.add(url)
        self.total += 1
        self._in_step[path] += 1
        self.waiting += 1
        try:
            answer = await self._ask(ask)
        finally:
            self.waiting -= 1
        mark = path, hash(answer and answer.body)
        if mark in self._answers:
            self._repeats[path] += 1
        self._answers.add(mark)
        if answer:
            self.statuses.append((url, answer.status))
        return answer

    def _hits_a_limit(self, path: str) -> bool:
        if self.total >= _MOST_IN_ALL:
            limit = f"{_MOST_IN_ALL:,} requests"
        elif self._in_step.total() >= _MOST_REQUESTS:
            limit = f"{_MOST_REQUESTS} requests in one go"
        elif path in self._polled or self._in_step[path] >= _MOST_PER_PATH:
            self._polled.add(path)
            limit = f"{_MOST_PER_PATH} requests for {path} in one go"
        elif self._repeats[path] >= _MOST_REPEATS:
            limit = f"{_MOST_REPEATS} requests for {path} that brought nothing new"
        else:
            return False
        if not _FOR_STATISTICS.search(path):
            self.limit_note = self.limit_note or f"its scripts were stopped after {limit}"
        return True

    def _note_denial(self, kind: str, path: str, clause: str) -> None:
        if _FOR_STATISTICS.search(path):
            return
        if kind == "Script":
            self.missing_script = self.missing_script or clause
        elif kind in _FOR_DATA or kind == "Document":
            self.denial = self.denial or clause


def _response(answer: Answer) -> Response:
    fields = [(k, v) for k, v in answer.headers.fields() if k.lower() not in TRANSFER_FIELDS]
    body = unpack(answer.body) if answer.body else b""
    if answer.page:  # its DOM is stored as HTML, so the browser must build it as HTML
        html = in_html_syntax(StoredPage.of("", body, answer.headers))
        body, charset = html.body, f"; charset={html.charset}" if html.charset else ""
        fields = [(k, v) for k, v in fields if k.lower() != "content-type"]
        fields.append(("Content-Type", f"text/html{charset}"))
    fields = [(k, v) for k, v in fields if k.lower() != "content-disposition"]
    return _fulfilled(answer.status, fields, body)


def _fulfilled(status: int, fields: list[tuple[str, str]], body: bytes) -> Response:
    block = "\0".join(f"{name}: {value}" for name, value in fields).encode("latin-1")
    return {
        "responseCode": status,
        "responsePhrase": "OK",
        "binaryResponseHeaders": b64encode(block).decode(),
        "body": b64encode(body).decode(),
    }
