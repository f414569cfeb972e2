"""`--wait`, `--click` and `--scroll`: what a visitor does to see all of a page."""

import time
from enum import Enum, auto

from sitewalk.errors import CrawlError
from sitewalk.fetch.page_requests import PageRequests
from sitewalk.fetch.settling import LONGEST_RENDER, QUIET, Watch
from sitewalk.settings import MOST_STEPS, Settings

_MOST_SECONDS = 120.0  # for all of a page's scrolls and presses, beside its waits for the gate
_FRUITLESS_PRESSES = 3  # in a row, each of another button
_LONGEST_IDLE = 3.0  # seconds in which a page has done nothing, and has planned nothing
_LONG_QUIET = 1.2  # seconds, for a button that fades in or a list that checks once a second
_SHORT_QUIET = 0.05  # enough rest before the next step, once this one has brought more
_COUNT_ELEMENTS = "sitewalk.size()"  # a ticking clock on the page does not change it


class Step(Enum):
    GREW = auto()
    NOTHING = auto()
    REPLACED = auto()  # a press took away what was there


class MoreContent:
    def __init__(self, watch: Watch, requests: PageRequests, settings: Settings) -> None:
        self.gaps: list[str] = []  # why the page may have more
        self.was_replaced = False
        self.had_button = False
        self._stalls: list[str] = []  # why the latest step brought nothing
        self._watch = watch
        self._requests = requests
        self._settings = settings

    async def wait(self) -> None:
        if (selector := self._settings.wait) is None or await self._has("--wait", selector):
            return
        script, patience = "css => sitewalkMore.outlook(css)", self._settings.timeout
        active_at, how_long = time.monotonic(), f"within {patience:g} s (--timeout)"
        async for outlook in self._watch.poll(script, patience, selector):
            if outlook == "found":
                await self._watch.settle()
                return
            # Most pages have an interval that ticks for ever, and brings nothing.
            is_ticking_in_vain = outlook == "ticking" and self._watch.seconds > LONGEST_RENDER
            if outlook != "idle" and not is_ticking_in_vain:
                active_at = time.monotonic()
            elif time.monotonic() - active_at > _LONGEST_IDLE:
                how_long = "before its scripts came to rest"
                break
        cause = f", and {self._requests.denial}" if self._requests.denial else ""
        self.gaps.append(f"nothing matched --wait {selector} {how_long}{cause}")

    async def load(self) -> None:
        """Press and scroll by turns, since either may bring up more for the other."""
        click, scroll = self._settings.click, self._settings.scroll
        if not (click or scroll):
            return
        if click:
            self.had_button = await self._has("--click", click)
        await self._watch.run("sitewalkMore.begin()")
        self.gaps += await self._take_steps(click, scroll)
        if not self.was_replaced and await self._watch.run("sitewalkMore.hasDropped()"):
            self.gaps.append("it drops earlier rows as later ones come, and only the last are kept")

    async def _take_steps(self, click: str | None, scroll: bool) -> list[str]:
        """Returns why the page may have more."""
        deadline = self._watch.seconds + _MOST_SECONDS
        for _ in range(MOST_STEPS):
            self._stalls = []
            step = await self._press(click) if click else Step.NOTHING
            if step is Step.NOTHING and scroll:
                step = await self._scroll()
            if step is Step.NOTHING and not self._stalls:
                step = await self._wait_for_late_content(click, scroll)
            if step is not Step.GREW:
                return self._stalls
            if self._watch.seconds > deadline:
                return [f"it was still growing after {_MOST_SECONDS:g} s of scrolls or presses"]
        return [f"it was still growing after {MOST_STEPS} scrolls or presses"]

    async def _has(self, option: str, selector: str) -> bool:
        found = await self._watch.run("css => sitewalkMore.has(css)", selector)
        if found is None:
            raise CrawlError(f"The browser does not know the selector of {option} {selector}.")
        return bool(found)

    async def _press(self, selector: str) -> Step:
        requests = self._requests
        for _ in range(_FRUITLESS_PRESSES):
            if not await self._watch.run("css => sitewalkMore.chooseButton(css)", selector):
                break
            requests.begin_step()
            requests.has_pressed = self.had_button = True
            await self._watch.run("sitewalkMore.press()")
            step = await self._outcome()
            if step is Step.REPLACED:
                self.was_replaced = True
                self._stalls.append(
                    "--click replaced its content, so it is kept as it was before that"
                )
            if step is not Step.NOTHING:
                return step
            if requests.denial:
                self._stalls.append(f"--click brought nothing: {requests.denial}")
            elif requests.has_tried_to_leave or await self._watch.run(
                "sitewalkMore.wasKeptFromLeaving()"
            ):
                self._stalls.append(
                    "--click may not leave the page or send a form; --follow takes links"
                )
        return Step.NOTHING

    async def _scroll(self) -> Step:
        self._requests.begin_step()
        is_at_end = await self._watch.run("sitewalkMore.scroll()")
        if await self._outcome() is not Step.NOTHING or not is_at_end:
            return Step.GREW
        if self._requests.denial:
            self._stalls.append(f"--scroll brought nothing: {self._requests.denial}")
        return Step.NOTHING

    async def _wait_for_late_content(self, click: str | None, scroll: bool) -> Step:
        """Only where more may come: a button is left, the list has grown, or an interval runs."""
        if not await self._watch.run("how => sitewalkMore.mayGoOn(...how)", [click, scroll]):
            return Step.NOTHING
        if scroll:
            await self._watch.run("sitewalkMore.scroll({ fromFarBack: true })")
        await self._watch.settle(_COUNT_ELEMENTS, _LONG_QUIET)
        if await self._watch.run("sitewalkMore.outcome()") == Step.GREW.name:
            return Step.GREW
        if click is None:
            return Step.NOTHING
        step = await self._press(click)
        is_there = await self._watch.run("css => sitewalkMore.showsButton(css)", click)
        if step is Step.NOTHING and is_there and not self._stalls:
            self._stalls.append(f"--click {click} is still there, but brings nothing")
        return step

    async def _outcome(self) -> Step:
        """Only a longer rest shows that nothing more will come."""
        step = Step.NOTHING
        for quiet in (_SHORT_QUIET, QUIET):
            await self._watch.settle(_COUNT_ELEMENTS, quiet)
            step = Step[await self._watch.run("sitewalkMore.outcome()")]
            if step is Step.GREW:
                break
        return step
