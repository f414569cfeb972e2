"""A worker's browser. Playwright needs an event loop, so it lives in a thread of its own."""

import asyncio
import itertools
import socket
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from sitewalk.errors import CrawlError
from sitewalk.fetch.browser import Browser
from sitewalk.fetch.dom import Dom
from sitewalk.fetch.tab import Tab
from sitewalk.schedule.messages import Again, Ask, Outcome, Render, Supply
from sitewalk.settings import Settings
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Answer, Failure

_TABS = 4


class Renderer:
    def __init__(self, settings: Settings) -> None:
        self.bell, self._rope = socket.socketpair()  # readable when there is something to take
        self.bell.setblocking(False)
        self._settings = settings
        self._browser = Browser(settings)
        self._tabs = asyncio.Semaphore(_TABS)
        self._asks: dict[int, asyncio.Future[Answer | None]] = {}
        self._numbers = itertools.count()
        self._reports: deque[Ask | Outcome | Dom] = deque()
        self._loop = asyncio.new_event_loop()
        # What a closed page leaves undone is of no interest, and must not be printed.
        self._loop.set_exception_handler(lambda *_: None)
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def accept(self, message: Render | Supply) -> None:
        work = self._render(message) if isinstance(message, Render) else self._supply(message)
        asyncio.run_coroutine_threadsafe(work, self._loop)

    def take(self) -> Iterator[Ask | Outcome | Dom]:
        with suppress(BlockingIOError):
            self.bell.recv(4096)
        while self._reports:
            yield self._reports.popleft()

    def close(self) -> None:
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(self._shut_down(), self._loop).result(10)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self.bell.close()
        self._rope.close()

    async def _shut_down(self) -> None:
        await self._browser.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _render(self, render: Render) -> None:
        tab = Tab(render, self._ask)
        try:
            async with self._tabs:
                dom = await tab.render(self._browser, self._settings)
        except CrawlError as error:
            self._report(Outcome(render.number, Failure(Reason.BROWSER, str(error))))
        except Exception as error:  # one bad page must never end a crawl
            cause = str(error).partition("\n")[0] or "it never yielded"
            self._report(Outcome(render.number, Again(cause)))
        else:
            self._report(dom)

    async def _ask(self, ask: Ask) -> Answer | None:
        number = next(self._numbers)
        self._asks[number] = self._loop.create_future()
        self._report(ask._replace(number=number))
        return await self._asks[number]

    async def _supply(self, supply: Supply) -> None:
        self._asks.pop(supply.ask).set_result(supply.answer)

    def _report(self, report: Ask | Outcome | Dom) -> None:
        self._reports.append(report)
        self._rope.send(b".")
