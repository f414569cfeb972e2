"""Chains of redirects: how long they are, and whether they loop."""

from sitewalk.schedule.entries import Entry
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Failure, Skip

MOST_REDIRECTS = 20
TEMPORARY_REDIRECTS = (302, 303, 307)
TOO_MANY = Skip(Reason.REDIRECT_LOOP, f"more than {MOST_REDIRECTS} redirects in a row lead here")


class Redirects:
    def __init__(self) -> None:
        self._next: dict[Entry, Entry] = {}
        self._hops: dict[Entry, int] = {}
        self._set_cookies: set[Entry] = set()
        self._asked_again: set[Entry] = set()

    def add(self, source: Entry, target: Entry, *, set_cookies: bool) -> list[Entry]:
        """Note a hop. Returns the loop that it closes, beginning with `target`, or nothing."""
        self._next[source] = target
        hops = self._hops.get(source, 0) + 1
        self._hops[target] = min(hops, self._hops.get(target, hops))
        if set_cookies:
            self._set_cookies.add(source)
        chain = [target]
        while chain[-1] is not source:
            if chain[-1] not in self._next or len(chain) > MOST_REDIRECTS:
                return []
            chain.append(self._next[chain[-1]])
        return chain

    def forget(self, source: Entry) -> None:
        self._next.pop(source, None)

    def is_too_far(self, entry: Entry) -> bool:
        return self._hops.get(entry, 0) > MOST_REDIRECTS

    def may_open(self, loop: list[Entry]) -> bool:
        """A loop that set a cookie may be only a test for cookies, so it gets one more round."""
        if self._set_cookies.isdisjoint(loop) or not self._asked_again.isdisjoint(loop):
            return False
        self._asked_again.add(loop[0])
        del self._next[loop[0]]
        return True


def loop_verdict(loop: list[Entry], member: Entry) -> Failure:
    start = loop.index(member)
    chain = [*loop[start:], *loop[: start + 1]]
    return Failure(Reason.REDIRECT_LOOP, " → ".join(entry.url for entry in chain))
