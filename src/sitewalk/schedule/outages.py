"""Tells a dead host from a dead network, so that an outage is not blamed on URLs."""

from collections.abc import Iterable

from sitewalk.urls.parts import origin_of
from sitewalk.web.hosts import RobotsFile

_MOST_SILENT_ORIGINS = 10


class Outages:
    def __init__(self, files: Iterable[RobotsFile]) -> None:
        self._reached = {origin_of(file.url): None for file in files if not file.failure}
        self.last_reached = next(reversed(self._reached), None)  # the origin that answered last
        self.held: list[RobotsFile] = []
        self._silent = 0

    def was_reached(self, origin: str) -> bool:
        return origin in self._reached

    def answered(self, origin: str) -> list[RobotsFile]:
        """Note that the network works, and give up the failures that were held in doubt."""
        self._reached[origin] = None
        self.last_reached, self._silent = origin, 0
        held, self.held = self.held, []
        return held

    def holds(self, file: RobotsFile) -> bool:
        """Keep back a new origin's failure to connect if too many came with no answer between."""
        self._silent += 1
        if self.last_reached is None or self._silent <= _MOST_SILENT_ORIGINS:
            return False
        self.held.append(file)
        return True
