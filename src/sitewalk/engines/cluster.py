"""Workers on a Dask cluster. The scheduler and the file stay here, so one pace holds for all."""

import logging
import pkgutil
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any
from urllib.parse import urlsplit

from sitewalk.engines.actor import LEASE
from sitewalk.engines.engine import HEARTBEAT, distribute
from sitewalk.engines.remote import News, RemoteWorker
from sitewalk.errors import CrawlError, missing_extra
from sitewalk.fetch.worker import worker_plan
from sitewalk.plan import Plan
from sitewalk.schedule.messages import Again, FromWorker, Outcome, ToWorker
from sitewalk.urls.addresses import is_loopback
from sitewalk.version import __version__

log = logging.getLogger("sitewalk")

_CONNECT_TIMEOUT = 5


class ClusterEngine:
    def __init__(self, address: str, plan: Plan) -> None:
        self._address = address
        self._plan = worker_plan(plan)
        proxies = plan.access.proxies.values()
        self._has_secrets = plan.access.has_credentials or any("@" in each for each in proxies)
        self._workers: list[RemoteWorker] = []
        self._approached: set[str] = set()
        self._news: SimpleQueue[News] = SimpleQueue()
        self._closed = threading.Event()
        self._alone_since: float | None = time.monotonic()
        self._check_channel(address)
        self._client = _connect(address)
        try:
            for worker in self._client.nthreads():
                self._recruit(worker)
        except BaseException:
            self.close()
            raise
        if not self._approached:
            log.warning(f"Waiting for a worker. Start one with: dask worker {address}")
        threading.Thread(target=self._watch_for_workers, daemon=True).start()

    @property
    def room(self) -> int:
        return sum(max(each.capacity - len(each.workload.held), 0) for each in self._workers)

    def send(self, messages: Sequence[ToWorker]) -> None:
        workloads = [each.workload for each in self._workers]
        distribute(messages, workloads, workloads)

    def receive(self, timeout: float) -> list[FromWorker]:
        reports: list[FromWorker] = []
        with suppress(Empty):
            reports += self._take(*self._news.get(timeout=max(timeout, 0.0)))
            while True:
                reports += self._take(*self._news.get_nowait())
        patience = self._plan.settings.timeout
        if self._alone_since and time.monotonic() - self._alone_since > patience:
            raise CrawlError(
                f"The cluster has had no worker for {patience:g} s. "
                f"Start one with `dask worker {self._address}`, and run the command again."
            )
        return reports

    def under_way(self) -> list[Outcome]:
        return []  # every worker is elsewhere

    def close(self) -> None:
        self._closed.set()
        for worker in self._workers:
            worker.dismiss()
        with suppress(OSError):
            self._client.close(timeout=_CONNECT_TIMEOUT)

    def _take(self, worker: RemoteWorker, reports: list[FromWorker] | None) -> list[FromWorker]:
        if reports is None:
            log.warning(f"The worker {worker.address} was lost; its URLs are issued again.")
            self._workers.remove(worker)
            self._approached.discard(worker.address)
            self._alone_since = None if self._workers else time.monotonic()
            return worker.workload.lost(Again("its worker was lost", rest=LEASE))
        if not reports:
            self._workers.append(worker)
            self._alone_since = None
        return worker.took_back(reports)

    def _watch_for_workers(self) -> None:
        while not self._closed.wait(HEARTBEAT):
            # The cluster may be in flux, and `receive` notices if it is gone.
            with suppress(Exception):
                for address in self._client.nthreads().keys() - self._approached:
                    try:
                        self._recruit(address)
                    except CrawlError as error:
                        log.warning(str(error))

    def _recruit(self, address: str) -> None:
        self._approached.add(address)
        self._check_channel(address)
        try:  # with a function of the standard library, since the worker may lack ours
            theirs = self._client.run(
                pkgutil.resolve_name, "sitewalk:__version__", workers=[address]
            )
            if theirs[address] == __version__:
                RemoteWorker(self._client, address, self._plan, self._news)
                return
        except ImportError:
            theirs = {address: "not installed"}
        except Exception as error:
            raise CrawlError(f"The worker {address} cannot be used: {error!r}.") from error
        raise CrawlError(
            f"On the worker {address}, sitewalk is {theirs[address]}; here it is {__version__}. "
            "Install the same version there."
        )

    def _check_channel(self, address: str) -> None:
        """Permits go straight to each worker, so each worker's address matters too."""
        parts = urlsplit(address if "://" in address else f"tcp://{address}")
        if (
            self._has_secrets
            and parts.scheme not in ("tls", "wss")
            and not is_loopback(parts.hostname or "")
        ):
            raise CrawlError(
                f"Credentials go to a cluster only over TLS or loopback, and {address} is neither."
            )


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise missing_extra("--cluster", "cluster") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # we report losses ourselves
    try:
        return Client(address, timeout=_CONNECT_TIMEOUT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise CrawlError(
            f"No Dask scheduler answers at {address} ({error}). Start one with `dask scheduler`."
        ) from None
