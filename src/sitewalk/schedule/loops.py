"""Redirects that lead back to themselves."""

from collections import deque

from sitewalk.schedule.entries import Entry
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Failure

_MOST_REMEMBERED = 10_000


class CookieTests:
    """A loop that set a cookie may be only a test for cookies, so it gets one more round."""

    def __init__(self) -> None:
        self._changed_cookies: deque[int] = deque(maxlen=_MOST_REMEMBERED)
        self._asked_again: set[int] = set()

    def note_cookie(self, redirect: Entry) -> None:
        self._changed_cookies.append(redirect.id)

    def deserves_a_retry(self, loop: list[Entry]) -> bool:
        """It is true only once for a loop."""
        ids = {entry.id for entry in loop}
        if ids.isdisjoint(self._changed_cookies) or not ids.isdisjoint(self._asked_again):
            return False
        self._asked_again.add(loop[0].id)
        return True


def loop_verdict(loop: list[Entry], member: Entry) -> Failure:
    start = loop.index(member)
    chain = [*loop[start:], *loop[: start + 1]]
    return Failure(Reason.REDIRECT_LOOP, " → ".join(entry.url for entry in chain))
