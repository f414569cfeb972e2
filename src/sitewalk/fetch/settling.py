"""Waits for a page in the browser to come to rest. Waits for the gate cost it no time."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Any

from playwright import async_api as playwright

from sitewalk.fetch.page_requests import PageRequests

LONGEST_RENDER = 10.0
QUIET = 0.3
_LOOK_EVERY = 0.05
_RECENT = 2.0  # a page that made a request so lately is still loading, and not merely animated


class Watch:
    def __init__(self, page: playwright.Page, requests: PageRequests, patience: float) -> None:
        self.timeout_note: str | None = None
        self.seconds = 0.0  # that the page has had so far
        self._page = page
        self._requests = requests
        self._limit = min(patience, LONGEST_RENDER)

    async def settle(self, activity: str = "sitewalk.activity()", quiet: float = QUIET) -> None:
        """Until the value of `activity` has stayed the same for a moment, or time is up."""
        state, asked = None, self._requests.total
        quiet_since, asked_at = time.monotonic(), None
        async for value in self.poll(activity, self._limit):
            now = time.monotonic()
            if asked != self._requests.total:
                asked, asked_at = self._requests.total, now
                value = None  # a new request is activity too
            if value is None or value != state:
                state, quiet_since = value, now
            elif now - quiet_since >= quiet:
                return
        if asked_at and time.monotonic() - asked_at < _RECENT:
            self.timeout_note = f"its scripts were still loading after {self._limit:g} s"

    async def poll(self, script: str, seconds: float, argument: Any = None) -> AsyncIterator[Any]:
        """The script's value again and again. It is None while the page is busy, or waits."""
        deadline = self.seconds + seconds
        while self.seconds < deadline:
            began, was_waiting = time.monotonic(), self._requests.waiting
            await asyncio.sleep(_LOOK_EVERY)
            try:
                value = await asyncio.wait_for(self._page.evaluate(script, argument), 1.0)
            except TimeoutError:  # a script is running, or is blocked on a request
                value = None
            if not was_waiting:
                self.seconds += time.monotonic() - began
            yield None if was_waiting or self._requests.waiting else value

    async def run(self, script: str, argument: Any = None) -> Any:
        """Raises TimeoutError if the page will not yield."""
        began, asked = time.monotonic(), self._requests.total
        running = asyncio.ensure_future(self._page.evaluate(script, argument))
        try:
            while not (await asyncio.wait([running], timeout=LONGEST_RENDER))[0]:
                if not self._requests.waiting:
                    raise TimeoutError
            if self._requests.total == asked:  # or it may have waited for the gate
                self.seconds += time.monotonic() - began
            return running.result()
        finally:
            running.cancel()
