"""A worker as a Dask actor.

It works only while a call is running, and refuses a call that is late or out of turn. So a permit
is used at most once, and never more than `LEASE` seconds after the crawl last heard from here.
"""

import pickle
import time
from contextlib import suppress

from sitewalk.fetch.transport import capacity
from sitewalk.fetch.worker import Worker
from sitewalk.schedule.messages import FromWorker

LEASE = 3.0
_LONGEST_CALL = 0.02  # new permits wait for a call to end


class WorkerActor:
    """Messages are pickled by us, since Dask's own encoding would lose their types."""

    def __init__(self, plan: bytes) -> None:
        self._worker = Worker(pickle.loads(plan))
        self._turn = 0
        self._expires = 0.0

    def begin(self) -> int:
        """Start the lease, and tell how many requests fit."""
        self._expires = time.monotonic() + LEASE
        return capacity()

    def exchange(self, turn: int, messages: bytes, is_busy: bool) -> bytes:
        self._turn += 1
        if turn != self._turn or time.monotonic() > self._expires:
            self._expires = 0.0
            raise TimeoutError("the permits have expired")
        self._worker.accept(pickle.loads(messages))
        reports: list[FromWorker] = []
        deadline = time.monotonic() + _LONGEST_CALL
        while is_busy and (left := deadline - time.monotonic()) > 0:
            latest = self._worker.step(0.0 if reports else left)
            if reports and not latest:
                break
            reports += latest
        self._expires = time.monotonic() + LEASE
        return pickle.dumps(reports)

    def __del__(self) -> None:
        with suppress(AttributeError):  # Dask drops the actor when its crawl ends, or dies
            self._worker.close()
