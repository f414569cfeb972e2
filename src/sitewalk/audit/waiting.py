"""How long a server worked on a request, apart from the time for which it stood in line.

With several connections, a quick page may wait behind a slow one. A request was being worked on
at the latest when all earlier ones had ended, or when a later one had.
"""

from array import array

import numpy as np

from sitewalk.store.queries import timings
from sitewalk.store.reader import Reader


def slow_answers(reader: Reader, origin: str, limit: float) -> tuple[dict[str, float], int]:
    """The URLs that were worked on for longer, and how many others took as long in all."""
    begins, ends = array("d"), array("d")
    long: dict[str, int] = {}
    for at, (url, began_at, seconds) in enumerate(timings.requests_to(reader, origin)):
        begins.append(began_at)
        ends.append(began_at + seconds)
        long.pop(url, None)  # the last try counts
        if seconds > limit:
            long[url] = at
    all_earlier_ended = np.maximum.accumulate(np.concatenate([[-np.inf], ends]))
    a_later_ended = np.minimum.accumulate(np.concatenate([ends, [np.inf]])[::-1])[::-1]
    slow = {}
    for url, at in long.items():
        at_work = max(begins[at], min(all_earlier_ended[at], a_later_ended[at + 1]))
        if ends[at] - at_work > limit:
            slow[url] = ends[at] - begins[at]
    return slow, len(long) - len(slow)
