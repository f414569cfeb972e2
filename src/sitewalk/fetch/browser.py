"""Chromium, shut off from the network: each of its requests is answered by us, or fails."""

import asyncio
import os
import shutil
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from playwright import async_api as playwright

from sitewalk.errors import CrawlError
from sitewalk.settings import Settings

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "chrome")
# Interception misses WebSockets, WebRTC and speculative loads. With no names, they go nowhere.
_NO_NETWORK = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
]

Request = dict[str, Any]  # the DevTools event `Fetch.requestPaused`
Response = dict[str, Any]  # the parameters of `Fetch.fulfillRequest`


class Browser:
    """Starts on first use, and again after a crash."""

    def __init__(self, settings: Settings) -> None:
        self.frames: dict[str, Callable[[Request], Awaitable[Response | None]]] = {}
        self._settings = settings
        self._driver: playwright.Playwright | None = None
        self._browser: playwright.Browser | None = None
        self._starting = asyncio.Lock()

    async def new_context(self) -> playwright.BrowserContext:
        """Each page gets its own, so that no page's result depends on those before it."""
        async with self._starting:
            if self._browser is None or not self._browser.is_connected():
                self._browser = await self._launch()
        return await self._browser.new_context(
            user_agent=self._settings.user_agent, service_workers="block", accept_downloads=False
        )

    async def close(self) -> None:
        if self._driver:
            await self._driver.stop()

    async def _launch(self) -> playwright.Browser:
        self._driver = self._driver or await _start_driver()
        named = self._settings.browser or os.environ.get("SITEWALK_BROWSER")
        found = next(filter(None, map(shutil.which, [named] if named else _PROGRAMS)), named)
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # the sandbox refuses root
        try:
            browser = await self._driver.chromium.launch(
                executable_path=found,
                args=_NO_NETWORK,
                chromium_sandbox=not (is_root or os.environ.get("SITEWALK_NO_SANDBOX")),
                handle_sigint=False,
            )
        except playwright.Error as error:
            raise CrawlError(_launch_advice(found, str(error))) from None
        # Only the browser's own session sees every request, and every hop of a redirect.
        session = await browser.new_browser_cdp_session()
        session.on("Fetch.requestPaused", lambda request: self._answer(session, request))
        await session.send("Fetch.enable")
        return browser

    async def _answer(self, session: playwright.CDPSession, request: Request) -> None:
        respond = self.frames.get(request.get("frameId", ""))
        response = await respond(request) if respond else None
        with suppress(playwright.Error):  # the page may have gone meanwhile
            await session.send(
                "Fetch.fulfillRequest" if response else "Fetch.failRequest",
                {"requestId": request["requestId"], **(response or {"errorReason": "Aborted"})},
            )


async def _start_driver() -> playwright.Playwright:
    try:
        return await playwright.async_playwright().start()
    except Exception:  # Playwright raises this very class when its Node.js ends
        raise CrawlError(
            "Playwright, which drives the browser, could not be started. If a library is named "
            "above, install that; on Debian, libatomic.so.1 is in libatomic1."
        ) from None


def _launch_advice(program: str | None, error: str) -> str:
    if "sandbox" in error.lower().replace("--no-sandbox", ""):
        return "Chromium's sandbox does not work here. SITEWALK_NO_SANDBOX=1 does without it."
    cause = f"{program} could not be started" if program else "There is no Chromium on PATH"
    return f"{cause}. Install one with `python -m playwright install chromium`, or see --browser."
