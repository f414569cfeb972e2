"""Carries the scheduler's messages to the engine and its reports back, by one clock."""

from sitewalk.crawling.clock import Clock
from sitewalk.crawling.earlier import EarlierCrawl
from sitewalk.engines.engine import Engine
from sitewalk.plan import Plan
from sitewalk.schedule.entries import Memory
from sitewalk.schedule.scheduler import Scheduler


class Exchange:
    def __init__(
        self, plan: Plan, memory: Memory, engine: Engine, clock: Clock, earlier: EarlierCrawl | None
    ) -> None:
        self.now = clock.now
        self._longest_wait = clock.longest_wait
        self._engine = engine
        self._earlier = earlier
        self.scheduler = Scheduler(plan, memory, self.now())

    def turn(self, *, may_request: bool = True) -> None:
        """Hand out the messages that are due, and take back the reports that have come."""
        scheduler, engine = self.scheduler, self._engine
        self._send(may_request)
        is_held_up = not ((may_request and engine.room) or scheduler.gate.idle)
        wait = (
            self._longest_wait
            if is_held_up
            else min(scheduler.wake_at() - self.now(), self._longest_wait)
        )
        for report in engine.receive(wait):
            scheduler.take_report(report, self.now())
        self._send(may_request)  # so that the workers are busy while the caller settles and writes

    def _send(self, may_request: bool) -> None:
        room = self._engine.room if may_request else 0
        if messages := self.scheduler.messages(self.now(), room):
            self._engine.send([*map(self._earlier.attach, messages)] if self._earlier else messages)
