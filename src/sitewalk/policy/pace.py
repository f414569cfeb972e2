"""How soon, and how many at once: the pace towards one host."""

import math

from sitewalk.settings import Settings
from sitewalk.urls.addresses import is_loopback
from sitewalk.urls.roots import is_folder_name
from sitewalk.web.hosts import HostRecord

DEFAULT_DELAY = 1.0
LOOPBACK_CONNECTIONS = 16
LONGEST_PAUSE = 600.0
SHORTEST_AUTO_DELAY = 0.1

_DECAY = 0.95  # of the moving average of answer times
_LIGHTEST_BRAKE = 0.1
_HARDEST_BRAKE = 5.0
_RECOVERY = 0.8  # each good answer leaves this much of the brake


def connections_for(host: str, settings: Settings) -> int:
    if settings.delay == "auto":
        return 1
    return settings.connections or (LOOPBACK_CONNECTIONS if _may_hurry(host, settings) else 1)


def _may_hurry(host: str, settings: Settings) -> bool:
    return settings.delay is None and (is_loopback(host) or is_folder_name(host))


class Pace:
    """A request is due one gap after the last answer and the last request, and after any pause."""

    def __init__(self, record: HostRecord, settings: Settings, quiet_since: float) -> None:
        self.record = record
        self.in_flight = 0
        self._crawl_delays: dict[str, float] = {}  # by origin
        self._brake = 0.0  # added to the gap while the host struggles
        self._last_event = quiet_since
        self._last_answer = -math.inf
        self._total_seconds = self._answers = 0.0  # both fade, so that late answers count most
        default_delay = 0.0 if _may_hurry(record.host, settings) else DEFAULT_DELAY
        self._chosen_delay = default_delay if settings.delay is None else settings.delay
        self._connections = connections_for(record.host, settings)

    @property
    def has_room(self) -> bool:
        return self.in_flight < self._at_once

    @property
    def _at_once(self) -> int:
        return 1 if self.record.crawl_delay or self._brake else self._connections

    @property
    def _delay(self) -> float:
        return self._delay_after(self.record.last_seconds)

    def _delay_after(self, seconds: float) -> float:
        """After an answer that took so long."""
        if self._chosen_delay == "auto":
            return max(seconds, SHORTEST_AUTO_DELAY)
        return self._chosen_delay

    @property
    def gap(self) -> float:
        return max(self._delay, self.record.crawl_delay) + self._brake

    @property
    def due(self) -> float:
        return max(self._last_event + self.gap, self.record.paused_until)

    def asked_wait(self, since: float) -> float:
        """How long past that time, and past our own delay, the host wants us to wait."""
        record = self.record
        asked_until = max(self._last_event + record.crawl_delay, record.paused_until)
        return max(asked_until - max(since, self._last_event + self._delay), 0.0)

    def time_for(self, requests: int, now: float) -> float:
        """About how long so many more requests will take."""
        seconds = self._total_seconds / self._answers if self._answers else self.record.last_seconds
        gap = max(self._delay_after(seconds), self.record.crawl_delay) + self._brake
        each = max(gap, (gap + seconds) / self._at_once)
        return max(self.record.paused_until - now, 0.0) + requests * each

    def explain(self, now: float) -> str:
        """Why the next request is not yet due."""
        if self.record.paused_until > now:
            return "it asked for a pause"
        if self._brake:
            return "it is struggling"
        return (
            "its Crawl-delay"
            if self.record.crawl_delay > self._delay
            else "the delay between requests"
        )

    def obey(self, origin: str, crawl_delay: float) -> None:
        """Until robots.txt has been read in this run, the last run's Crawl-delay holds."""
        if self._crawl_delays.get(origin) != crawl_delay:
            self._crawl_delays[origin] = crawl_delay
            self.record.crawl_delay = max(self._crawl_delays.values())

    def started(self, now: float) -> None:
        gap = 0.0 if self.in_flight else now - self._last_answer
        record = self.record
        if math.isfinite(gap) and (record.smallest_gap is None or gap < record.smallest_gap):
            record.smallest_gap = gap
        record.requests += 1
        self.in_flight += 1
        self._last_event = max(self._last_event, now)

    def finished(self, at: float, seconds: float) -> None:
        self.in_flight -= 1
        self.record.last_seconds = seconds
        self._total_seconds = _DECAY * self._total_seconds + seconds
        self._answers = _DECAY * self._answers + 1
        self._last_answer = self._last_event = max(self._last_event, at)

    def pause(self, now: float, seconds: float) -> None:
        record = self.record
        record.pauses += 1
        record.paused_seconds += max(0.0, now + seconds - max(now, record.paused_until))
        record.paused_until = max(record.paused_until, now + seconds)

    def slow_down(self) -> None:
        # Requests that were in flight together fail together: that is one signal, not many.
        if not self._brake or not self.in_flight:
            usual = max(self._delay, self.record.crawl_delay)
            self._brake = min(
                max(2 * self._brake, usual, _LIGHTEST_BRAKE), max(_HARDEST_BRAKE, 8 * usual)
            )

    def recover(self) -> None:
        self._brake = self._brake * _RECOVERY if self._brake > _LIGHTEST_BRAKE / 10 else 0.0
