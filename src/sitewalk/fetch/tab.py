"""One page in the browser, from its first byte to its settled DOM."""

import asyncio
import time
from base64 import b64encode
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from playwright import async_api as playwright

from sitewalk.fetch.browser import Browser, Request, Response
from sitewalk.fetch.dom import Dom
from sitewalk.parse.document import in_html_syntax
from sitewalk.schedule.messages import Render
from sitewalk.urls.resolving import try_resolve
from sitewalk.web.bodies import unpack
from sitewalk.web.headers import TRANSFER_FIELDS
from sitewalk.web.results import Answer, StoredPage

LONGEST_RENDER = 10.0
_QUIET = 0.3
_LOOK_EVERY = 0.05
_ALLOWED = frozenset({"Script", "Stylesheet", "XHR", "Fetch", "Other"})
_MOST_REQUESTS = 500
_MOST_PER_PATH = 25  # a page that asks for more is polling, and would never end


class Tab:
    def __init__(self, render: Render, ask: Callable[[str], Awaitable[Answer | None]]) -> None:
        self.destinations: list[str] = []  # where the page tried to go
        self._render = render
        self._ask = ask
        self._has_page = False
        self._asked: Counter[str] = Counter()
        self._waiting = 0

    async def render(self, browser: Browser, patience: float) -> Dom:
        """The markup after the scripts have run. Raises TimeoutError if the page will not yield."""
        context, frame = await browser.new_context(), None
        try:
            await context.add_init_script(path=Path(__file__).with_name("in_page.js"))
            page = await context.new_page()
            session = await context.new_cdp_session(page)
            frame = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
            browser.frames[frame] = self._respond
            await page.goto(self._render.url, wait_until="commit")
            await self._settle(page, min(patience, LONGEST_RENDER))
            markup = await self._markup(page, session)
            return Dom(self._render, markup, self.destinations, page.url)
        finally:
            browser.frames.pop(frame or "", None)
            with suppress(playwright.Error, TimeoutError):
                await asyncio.wait_for(context.close(), LONGEST_RENDER)

    async def _settle(self, page: playwright.Page, time_left: float) -> None:
        """Until nothing has happened for a moment, or time is up. Waits for answers are free."""
        state: object = None
        quiet_since = time.monotonic()
        while time_left > 0:
            began, was_waiting = time.monotonic(), self._waiting
            await asyncio.sleep(_LOOK_EVERY)
            try:
                activity = await asyncio.wait_for(page.evaluate("sitewalk.activity()"), 1.0)
            except TimeoutError:  # a script is running, or is blocked on a request
                activity = None
            now, previous, state = time.monotonic(), state, (activity, self._asked.total())
            if not was_waiting:
                time_left -= now - began
            if self._waiting or was_waiting or activity is None or state != previous:
                quiet_since = now
            elif now - quiet_since >= _QUIET:
                return

    async def _markup(self, page: playwright.Page, session: playwright.CDPSession) -> str:
        reading = asyncio.ensure_future(
            page.evaluate("url => sitewalk.markup(url)", self._render.url)
        )
        done, _ = await asyncio.wait([reading], timeout=2.0)
        try:
            if not done:  # a script is in an endless loop
                await asyncio.wait_for(session.send("Runtime.terminateExecution"), 2.0)
            return str(await asyncio.wait_for(reading, LONGEST_RENDER))
        finally:
            reading.cancel()

    async def _respond(self, request: Request) -> Response | None:
        url, kind = try_resolve(request["request"]["url"]), request["resourceType"]
        if url is None or request["request"]["method"] != "GET":
            return None
        if kind == "Document":
            if self._has_page:
                self.destinations.append(url)  # that is another page, for the crawl to judge
                return None
            self._has_page = True
            return _response(self._render.answer)
        path = url.partition("?")[0]
        # An icon and an endless event stream come under allowed kinds.
        is_unwanted = (
            request["request"]["headers"]
            .get("Accept", "")
            .startswith(("image/", "text/event-stream"))
        )
        is_spent = self._asked.total() >= _MOST_REQUESTS or self._asked[path] >= _MOST_PER_PATH
        if kind not in _ALLOWED or is_unwanted or is_spent:
            return None
        self._asked[path] += 1
        self._waiting += 1
        try:
            answer = await self._ask(url)
        finally:
            self._waiting -= 1
        return answer and _response(answer)


def _response(answer: Answer) -> Response:
    fields = [(k, v) for k, v in answer.headers.fields() if k.lower() not in TRANSFER_FIELDS]
    body = unpack(answer.body) if answer.body else b""
    if answer.page:  # its DOM is stored as HTML, so the browser must build it as HTML
        html = in_html_syntax(StoredPage.of("", body, answer.headers))
        body, charset = html.body, f"; charset={html.charset}" if html.charset else ""
        fields = [(k, v) for k, v in fields if k.lower() != "content-type"]
        fields.append(("Content-Type", f"text/html{charset}"))
    fields = [(k, v) for k, v in fields if k.lower() != "content-disposition"]
    block = "\0".join(f"{name}: {value}" for name, value in fields).encode("latin-1")
    return {
        "responseCode": answer.status,
        "responsePhrase": "OK",
        "binaryResponseHeaders": b64encode(block).decode(),
        "body": b64encode(body).decode(),
    }
