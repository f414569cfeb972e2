"""The crawl's time."""

import time


class Clock:
    """Wall time, so that a pause outlasts the run; but steady, whatever the system's clock does."""

    longest_wait = 0.1  # between two looks at Ctrl-C, the time limit and the progress line

    def __init__(self) -> None:
        # On Windows `monotonic` moves in steps of 16 ms, by which a delay could fall short.
        self._epoch = time.time() - time.perf_counter()

    def now(self) -> float:
        return self._epoch + time.perf_counter()
