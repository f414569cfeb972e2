"""Per-host queues. A host is ready, busy, snoozed until a known time, or parked for this run."""

import heapq
import itertools
import math
from collections import deque
from dataclasses import dataclass
from typing import Protocol

from sitewalk.policy.pace import Pace
from sitewalk.urls.addresses import is_private
from sitewalk.urls.parts import origin_of
from sitewalk.web.results import Want


class Ticket(Protocol):
    """A wish to have one URL fetched. Tickets are told apart by identity."""

    @property
    def url(self) -> str: ...
    @property
    def want(self) -> Want: ...


@dataclass(slots=True, eq=False)
class Request:
    """The plainest ticket."""

    url: str
    want: Want


@dataclass(slots=True, eq=False)
class SessionRequest:
    """A step in opening or testing a session. It goes first, and alone."""

    url: str
    is_login: bool = False  # the user named it, so neither robots.txt nor a sign of acting bars it
    form: bytes | None = None
    form_page: str | None = None
    want: Want = Want.SESSION

    @property
    def headers(self) -> tuple[str, ...]:
        """Sites check that a form comes from their own page."""
        page = self.form_page
        return (f"Origin: {origin_of(page)}", f"Referer: {page}") if page else ()


class Host:
    def __init__(self, name: str, pace: Pace) -> None:
        self.name = name
        self.pace = pace
        self.has_private_name = is_private(name)
        self.parked: str | None = None  # why nothing more is asked of it in this run
        self.is_down = False
        self.bare_name = name.removeprefix("www.")
        self.unanswered = 0  # permits whose outcome has not come
        self.strained = 0  # first attempts in a row that met trouble
        self.alarm = -math.inf
        self._robots: deque[Ticket] = deque()
        self._session: deque[Ticket] = deque()
        self._others: deque[Ticket] = deque()

    @property
    def queue(self) -> deque[Ticket]:
        """The tickets to serve next. Nothing can stand in front of a robots.txt."""
        return self._robots or self._session or self._others

    def add(self, ticket: Ticket, *, first: bool = False) -> None:
        queue = self._others
        if ticket.want is Want.ROBOTS:
            queue = self._robots
        elif ticket.want is Want.SESSION:
            queue = self._session
        if first:
            queue.appendleft(ticket)
        else:
            queue.append(ticket)


class Agenda:
    """Which hosts need a look, now or later. A waiting host costs nothing until it is due."""

    def __init__(self) -> None:
        self._ready: deque[Host] = deque()
        self._is_ready: set[Host] = set()
        self._alarms: list[tuple[float, int, Host, Ticket | None]] = []
        self._order = itertools.count()

    def __bool__(self) -> bool:
        return bool(self._ready or self._alarms)

    def stir(self, host: Host) -> None:
        if host not in self._is_ready:
            self._is_ready.add(host)
            self._ready.append(host)

    def snooze(self, host: Host, until: float) -> None:
        if host.alarm != until:
            host.alarm = until
            heapq.heappush(self._alarms, (until, next(self._order), host, None))

    def defer(self, host: Host, ticket: Ticket, until: float) -> None:
        """Put `ticket` back at the head of its host's queue later."""
        heapq.heappush(self._alarms, (until, next(self._order), host, ticket))

    def next_ready(self, now: float) -> Host | None:
        while self._alarms and self._alarms[0][0] <= now:
            _, _, host, ticket = heapq.heappop(self._alarms)
            if ticket is not None:
                host.add(ticket, first=True)
            self.stir(host)
        if not self._ready:
            return None
        host = self._ready.popleft()
        self._is_ready.remove(host)
        return host

    @property
    def next_alarm(self) -> float:
        if self._ready:
            return -math.inf
        return self._alarms[0][0] if self._alarms else math.inf

    def explain(self, now: float) -> str | None:
        """What the next alarm waits for, in words."""
        if not self._alarms:
            return None
        due, _, host, ticket = self._alarms[0]
        cause = host.pace.explain(now) if ticket is None else "a retry"
        return f"waiting {math.ceil(max(due - now, 0))} s for {host.name}: {cause}"
