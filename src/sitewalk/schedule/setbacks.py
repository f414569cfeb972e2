"""What trouble costs: a host is paused or slowed down, and a ticket is tried again."""

from collections import Counter

from sitewalk.policy import retries
from sitewalk.policy.pace import LONGEST_PAUSE
from sitewalk.schedule.hosts import Agenda, Host, Ticket
from sitewalk.web.results import Answer, Result, Want

_MOST_EXCUSES = 8  # attempts that do not count against a URL
_STRAIN_TO_SLOW_DOWN = 3
_EXTRA_PATIENCE = 3  # further retries before a host that used to answer is given up


class Setbacks:
    def __init__(self, allowed_retries: int, agenda: Agenda) -> None:
        self._allowed_retries = allowed_retries
        self._agenda = agenda
        self._failures: Counter[Ticket] = Counter()
        self._excuses: Counter[Ticket] = Counter()

    def was_tried(self, ticket: Ticket) -> bool:
        return ticket in self._failures or ticket in self._excuses

    def forget(self, ticket: Ticket) -> None:
        self._failures.pop(ticket, None)
        self._excuses.pop(ticket, None)

    def ease_off(self, host: Host, ticket: Ticket, result: Result, now: float) -> None:
        """For a result that shows strain."""
        first_attempt = ticket not in self._failures
        host.strained += first_attempt
        if isinstance(result, Answer) and retries.asks_for_pause(result):
            asked = result.headers.retry_after(now)
            unasked = 2 * retries.backoff(self._failures[ticket] + 1)
            host.pace.pause(now, unasked if asked is None else asked)
            host.pace.slow_down()
        elif first_attempt and host.strained >= _STRAIN_TO_SLOW_DOWN:
            host.pace.slow_down()

    def retry(
        self, host: Host, ticket: Ticket, result: Result, now: float, *, was_reached: bool
    ) -> bool:
        """Queue the ticket again after trouble that may pass, unless its retries are spent."""
        allowed = self._allowed_retries
        if ticket.want is Want.ROBOTS:
            allowed += _EXTRA_PATIENCE if was_reached else 0
        elif was_reached and retries.never_connected(result) and self.excuse(host, ticket, 1):
            return True
        if retries.asks_for_pause(result) and host.pace.due - now > LONGEST_PAUSE:
            host.add(ticket, first=True)  # it stays queued for a later run
            return True
        if self._failures[ticket] >= allowed:
            return False
        self._failures[ticket] += 1
        wait = 0.0 if retries.asks_for_pause(result) else retries.backoff(self._failures[ticket])
        self._agenda.defer(host, ticket, now + wait)
        return True

    def excuse(self, host: Host, ticket: Ticket, most: int = _MOST_EXCUSES) -> bool:
        """Queue the ticket again without spending a retry, unless that has happened too often."""
        if self._excuses[ticket] >= most:
            return False
        self._excuses[ticket] += 1
        host.add(ticket, first=True)
        return True
