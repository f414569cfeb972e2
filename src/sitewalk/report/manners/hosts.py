"""What one run asked of one host, added up from its requests."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from sitewalk.policy.retries import ASKS_FOR_PAUSE
from sitewalk.store.queries.runs import Logged
from sitewalk.web.runs import Delivery

_ROUNDING = 1e-6  # seconds, by which the difference of two times may be off


@dataclass(slots=True)
class HostAccount:
    host: str
    requests: int = 0  # that its server got, with the `unsure` ones
    unsure: int = 0
    from_disk: int = 0
    statuses: Counter[int] = field(default_factory=Counter)
    unanswered: Counter[str] = field(default_factory=Counter)  # by failure
    unsent: Counter[str] = field(default_factory=Counter)  # the same, and not among `requests`
    received: int = 0
    smallest_gap: float | None = None  # from an answer to the next request; 0 if any overlapped
    most_at_once: int = 0
    crawl_delay: float = 0.0
    was_hurried: bool = False  # a request came sooner than the Crawl-delay known by then
    longest_pause: float = 0.0  # that a Retry-After asked for

    @property
    def pauses(self) -> int:
        return sum(self.statuses[status] for status in ASKS_FOR_PAUSE)


def accounts_by_run(requests: Iterable[Logged]) -> dict[int, list[HostAccount]]:
    accounts = defaultdict(list)
    for (run, host), rows in groupby(requests, itemgetter(0, 1)):
        accounts[run].append(_account(host, rows))
    return accounts


def _account(host: str, requests: Iterable[Logged]) -> HostAccount:
    account = HostAccount(host)
    open_until: list[float] = []  # a heap, with the end of each request that is under way
    for _, _, began, ended, delivery, status, failure, received, crawl_delay, pause in requests:
        if delivery == Delivery.DISK:
            account.from_disk += 1
            continue
        if delivery == Delivery.UNSENT:
            account.unsent[failure or ""] += 1
            continue
        account.requests += 1
        account.unsure += delivery == Delivery.UNSURE
        account.received += received
        if status:
            account.statuses[status] += 1
        else:
            account.unanswered[failure or ""] += 1
        if pause:
            account.longest_pause = max(account.longest_pause, pause)
        gap = _note_pace(account, open_until, began, ended)
        if crawl_delay:
            account.crawl_delay = max(account.crawl_delay, crawl_delay)
            account.was_hurried |= gap is not None and gap < crawl_delay - _ROUNDING
    return account


def _note_pace(
    account: HostAccount, open_until: list[float], began: float, ended: float
) -> float | None:
    """Returns the gap before this request, unless it is the first."""
    gap = None
    while open_until and open_until[0] <= began:
        gap = began - heapq.heappop(open_until)
    if open_until:
        gap = 0.0
    if gap is not None and (account.smallest_gap is None or gap < account.smallest_gap):
        account.smallest_gap = gap
    heapq.heappush(open_until, ended)
    account.most_at_once = max(account.most_at_once, len(open_until))
    return gap
