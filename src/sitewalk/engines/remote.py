"""One cluster worker, seen from the crawl. A thread keeps calling its actor."""

import itertools
import pickle
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from sitewalk.engines.actor import WorkerActor
from sitewalk.engines.engine import HEARTBEAT, Hand, patience
from sitewalk.plan import Plan
from sitewalk.schedule.messages import Order, Report

# A worker and its reports: none at all when it has just joined, and None when it is lost.
News = tuple["RemoteWorker", list[Report] | None]


class RemoteWorker:
    def __init__(self, client: Any, address: str, plan: Plan, news: "SimpleQueue[News]") -> None:
        self.address = address
        self._orders: SimpleQueue[list[Order]] = SimpleQueue()
        self.hand = Hand(self._orders.put)
        self._news = news
        self._patience = patience(plan)
        self._future = client.submit(
            WorkerActor, pickle.dumps(plan), actor=True, workers=[address], pure=False
        )
        self._actor = self._future.result(self._patience)
        with client.as_current():  # the actor binds to a client at its first call
            self.capacity: int = self._actor.begin().result(self._patience)
        self._is_wanted = True
        news.put((self, []))
        threading.Thread(target=self._keep_calling, daemon=True).start()

    def dismiss(self) -> None:
        self._is_wanted = False

    def _keep_calling(self) -> None:
        with suppress(Exception):  # however a call fails, the worker is lost
            for turn in itertools.count(1):
                orders = self._next_orders()
                if not self._is_wanted:
                    break
                call = self._actor.exchange(turn, pickle.dumps(orders), bool(self.hand.held))
                if reports := pickle.loads(call.result(self._patience)):
                    self._news.put((self, reports))
        self._news.put((self, None))
        with suppress(Exception):
            self._future.cancel()  # or Dask would make the actor anew if the address came back

    def _next_orders(self) -> list[Order]:
        orders: list[Order] = []
        with suppress(Empty):
            orders += self._orders.get(block=not self.hand.held, timeout=HEARTBEAT / 2)
            while True:
                orders += self._orders.get_nowait()
        return orders
