"""How long a server worked on a request, apart from the time for which it stood in line.

With several connections, a quick page may wait behind a slow one. A request was being worked on
at the latest when all earlier ones had ended, or when a later one had.
"""

from array import array
from collections.abc import Iterator

import numpy as np

from sitewalk.store.queries import timings
from sitewalk.store.reader import Reader


def slow_answers(reader: Reader, limit: float) -> Iterator[tuple[str, float]]:
    """Each URL whose server worked on it for longer, and the seconds that it took in all."""
    for site in timings.sites_with_slow_requests(reader, limit):
        begins, ends = array("d"), array("d")
        slow: dict[str, int] = {}
        for at, (url, began_at, seconds) in enumerate(timings.requests_to(reader, site)):
            begins.append(began_at)
            ends.append(began_at + seconds)
            slow.pop(url, None)  # the last try counts
            if seconds > limit:
                slow[url] = at
        all_earlier_ended = np.maximum.accumulate(np.concatenate([[-np.inf], ends]))
        a_later_ended = np.minimum.accumulate(np.concatenate([ends, [np.inf]])[::-1])[::-1]
        for url, at in slow.items():
            at_work = max(begins[at], min(all_earlier_ended[at], a_later_ended[at + 1]))
            if ends[at] - at_work > limit:
                yield url, ends[at] - begins[at]
