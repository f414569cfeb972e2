"""Carries the scheduler's messages to the engine and its reports back, by one clock."""

import time

from sitewalk.crawling.earlier import EarlierCrawl
from sitewalk.engines.engine import Engine
from sitewalk.plan import Plan
from sitewalk.schedule.entries import Memory
from sitewalk.schedule.scheduler import Scheduler

_TICK = 0.1  # the longest that a turn waits


class Exchange:
    def __init__(
        self, plan: Plan, memory: Memory, engine: Engine, earlier: EarlierCrawl | None
    ) -> None:
        # Wall time, so that a pause outlasts the run; but steady, whatever the system's clock does.
        self._epoch = time.time() - time.monotonic()
        self._engine = engine
        self._earlier = earlier
        self.scheduler = Scheduler(plan, memory, self.now())

    def now(self) -> float:
        return self._epoch + time.monotonic()

    def turn(self, *, may_request: bool = True) -> None:
        """Hand out the messages that are due, and take back the reports that have come."""
        scheduler, engine = self.scheduler, self._engine
        self._send(may_request)
        is_held_up = not ((may_request and engine.room) or scheduler.gate.idle)
        wait = _TICK if is_held_up else min(scheduler.wake_at() - self.now(), _TICK)
        for report in engine.receive(wait):
            scheduler.take_report(report, self.now())
        self._send(may_request)  # so that the workers are busy while the caller settles and writes

    def _send(self, may_request: bool) -> None:
        room = self._engine.room if may_request else 0
        if messages := self.scheduler.messages(self.now(), room):
            self._engine.send([*map(self._earlier.attach, messages)] if self._earlier else messages)
