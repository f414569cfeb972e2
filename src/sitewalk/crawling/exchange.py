"""Carries the scheduler's messages to the engine and its reports back, by one clock.

The pieces of large files go straight to the writer.
"""

from sitewalk.crawling.clock import Clock
from sitewalk.crawling.earlier import EarlierCrawl
from sitewalk.engines.engine import Engine
from sitewalk.schedule.messages import Outcome, Report
from sitewalk.schedule.scheduler import Scheduler
from sitewalk.store.writer import Writer
from sitewalk.web.bodies import Piece


class Exchange:
    def __init__(
        self,
        scheduler: Scheduler,
        engine: Engine,
        writer: Writer,
        clock: Clock,
        earlier: EarlierCrawl | None,
    ) -> None:
        self._scheduler = scheduler
        self._engine = engine
        self._writer = writer
        self._clock = clock
        self._earlier = earlier

    def turn(self, *, may_request: bool = True) -> None:
        """Hand out the messages that are due, and take back the reports that have come."""
        self._send(may_request)
        wake_at = self._scheduler.wake_at(can_send=may_request and self._engine.room > 0)
        reports = self._receive(min(wake_at - self._clock.now(), self._clock.longest_wait))
        self._scheduler.take_reports(reports, self._clock.now())
        self._send(may_request)  # so that the workers are busy while the caller settles and writes

    def collect(self) -> None:
        """Take back the reports that have come, with no wait and no new message."""
        while reports := self._receive(0.0):
            self._scheduler.take_reports(reports, self._clock.now())

    def _receive(self, timeout: float) -> list[Report]:
        reports = []
        for message in self._engine.receive(timeout):
            if isinstance(message, Piece):
                self._writer.add_piece(message, self._clock.now())
                continue
            if self._earlier and isinstance(message, Outcome):
                for piece in self._earlier.pieces_for(message):
                    self._writer.add_piece(piece, self._clock.now())
            reports.append(message)
        return reports

    def _send(self, may_request: bool) -> None:
        room = self._engine.room if may_request else 0
        if messages := self._scheduler.messages(self._clock.now(), room):
            self._engine.send([*map(self._earlier.attach, messages)] if self._earlier else messages)
