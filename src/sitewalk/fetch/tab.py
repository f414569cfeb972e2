"""One page in the browser, from its first byte to its settled DOM."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from playwright import async_api as playwright

from sitewalk.fetch.browser import Browser
from sitewalk.fetch.dom import Dom
from sitewalk.fetch.more_content import MoreContent
from sitewalk.fetch.page_requests import PageRequests
from sitewalk.fetch.settling import LONGEST_RENDER, Watch
from sitewalk.schedule.messages import Ask, Render
from sitewalk.settings import Settings
from sitewalk.web.results import Answer

_FOLDER = Path(__file__).parent


class Tab:
    def __init__(self, render: Render, ask: Callable[[Ask], Awaitable[Answer | None]]) -> None:
        self._render = render
        self._requests = PageRequests(render, ask)

    async def render(self, browser: Browser, settings: Settings) -> Dom:
        """The page after its scripts have run. Raises TimeoutError if it will not yield."""
        context, frame = await browser.new_context(), None
        try:
            await context.add_init_script(path=_FOLDER / "in_page.js")
            if settings.wait or settings.click or settings.scroll:
                await context.add_init_script(path=_FOLDER / "in_page_more.js")
            page = await context.new_page()
            session = await context.new_cdp_session(page)
            frame = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
            browser.frames[frame] = self._requests.respond
            await page.goto(self._render.url, wait_until="commit")
            return await self._read(page, session, settings)
        finally:
            browser.frames.pop(frame or "", None)
            with suppress(playwright.Error, TimeoutError):
                await asyncio.wait_for(context.close(), LONGEST_RENDER)

    async def _read(
        self, page: playwright.Page, session: playwright.CDPSession, settings: Settings
    ) -> Dom:
        requests = self._requests
        watch = Watch(page, requests, settings.timeout)
        more = MoreContent(watch, requests, settings)
        await watch.settle()
        try:
            await more.wait()
            location, denial = page.url, requests.denial or requests.missing_script
            await more.load()
        except TimeoutError:
            location, denial = page.url, None
            more.gaps.append("a script kept it too busy to scroll, press or wait")
        script = "sitewalkMore.markupBeforePress()" if more.was_replaced else "sitewalk.markup(url)"
        markup = await self._markup(page, session, f"url => {script}")
        gaps = [each for each in (requests.limit_note, *more.gaps, watch.timeout_note) if each]
        return Dom(
            self._render,
            markup,
            requests.destinations,
            location,
            requests.statuses,
            gaps,
            denial,
            more.had_button,
        )

    async def _markup(
        self, page: playwright.Page, session: playwright.CDPSession, script: str
    ) -> str:
        reading = asyncio.ensure_future(page.evaluate(script, self._render.url))
        done, _ = await asyncio.wait([reading], timeout=2.0)
        try:
            if not done:  # a script is in an endless loop
                await asyncio.wait_for(session.send("Runtime.terminateExecution"), 2.0)
            return str(await asyncio.wait_for(reading, LONGEST_RENDER))
        finally:
            reading.cancel()
