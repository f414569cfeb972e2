"""One cluster worker, seen from the crawl. A thread keeps calling its actor."""

import itertools
import pickle
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from sitewalk.engines.actor import WorkerActor
from sitewalk.engines.engine import HEARTBEAT, Workload, patience
from sitewalk.plan import Plan
from sitewalk.schedule.messages import FromWorker, ToWorker
from sitewalk.web.bodies import Piece

_MOST_PIECES_WAITING = 16
_REST = 0.01

# A worker and its reports: none at all when it has just joined, and None when it is lost.
News = tuple["RemoteWorker", list[FromWorker] | None]


class RemoteWorker:
    def __init__(self, client: Any, address: str, plan: Plan, news: "SimpleQueue[News]") -> None:
        self.address = address
        self._outbox: SimpleQueue[list[ToWorker]] = SimpleQueue()
        self.workload = Workload(self._outbox.put)
        self._news = news
        self._patience = patience(plan)
        self._future = client.submit(
            WorkerActor, pickle.dumps(plan), actor=True, workers=[address], pure=False
        )
        self._actor = self._future.result(self._patience)
        with client.as_current():  # the actor binds to a client at its first call
            self.capacity: int = self._actor.begin().result(self._patience)
        self._is_wanted = True
        self._pieces_sent = self._pieces_taken = 0  # each is changed by one thread alone
        news.put((self, []))
        threading.Thread(target=self._keep_calling, daemon=True).start()

    def took_back(self, reports: list[FromWorker]) -> list[FromWorker]:
        self._pieces_taken += _pieces_in(reports)
        return self.workload.took_back(reports)

    def dismiss(self) -> None:
        self._is_wanted = False

    def _keep_calling(self) -> None:
        with suppress(Exception):  # however a call fails, the worker is lost
            for turn in itertools.count(1):
                messages = self._next_messages()
                if not self._is_wanted:
                    break
                may_work = bool(self.workload.held)
                if self._pieces_sent - self._pieces_taken > _MOST_PIECES_WAITING:
                    may_work = False  # until the file has caught up; the call renews the lease
                    time.sleep(_REST)
                call = self._actor.exchange(turn, pickle.dumps(messages), may_work)
                if reports := pickle.loads(call.result(self._patience)):
                    self._pieces_sent += _pieces_in(reports)
                    self._news.put((self, reports))
        self._news.put((self, None))
        with suppress(Exception):
            self._future.cancel()  # or Dask would make the actor anew if the address came back

    def _next_messages(self) -> list[ToWorker]:
        messages: list[ToWorker] = []
        with suppress(Empty):
            messages += self._outbox.get(block=not self.workload.held, timeout=HEARTBEAT / 2)
            while True:
                messages += self._outbox.get_nowait()
        return messages


def _pieces_in(reports: list[FromWorker]) -> int:
    return sum(isinstance(each, Piece) for each in reports)
