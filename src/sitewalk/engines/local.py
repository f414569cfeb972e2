"""Workers on this machine: in this process, and in others too once it does not keep up."""

from collections.abc import Sequence

from sitewalk.engines.engine import Workload, distribute
from sitewalk.engines.process import WorkerProcess
from sitewalk.errors import CrawlError
from sitewalk.fetch.transport import capacity
from sitewalk.fetch.worker import Worker, worker_plan
from sitewalk.plan import Plan
from sitewalk.schedule.messages import FromWorker, Outcome, ToWorker
from sitewalk.system.processes import usable_cores

_MOST_USEFUL_PROCESSES = 4  # about what one scheduler can keep busy
_FEW_CORES = 3  # up to so many, scheduling leaves this process time to fetch and parse as well
_INLINE_SHARE = 1 / 3  # of the work; with more, other processes would wait for permits
_BUSY_AT_ONCE, _BUSY_IN_ALL = 8, 32  # requests; processes start once both have been reached
_MOST_FAILED_STARTS = 5


class LocalEngine:
    def __init__(self, plan: Plan) -> None:
        self._plan = worker_plan(plan)
        self._worker = Worker(self._plan)
        self._inline = Workload(self._worker.accept, _INLINE_SHARE)
        self._processes: list[WorkerProcess] = []
        self._capacity = capacity()
        self._sent = 0
        self._failed_starts = 0
        asked, cores = plan.settings.workers, usable_cores()
        self._may_work_inline = not asked
        self._wanted = self._when_busy = asked or 0
        self._shares_work = False
        if asked is None and not plan.settings.render:  # a browser uses all cores by itself
            self._shares_work = cores <= _FEW_CORES
            self._when_busy = cores - 1 if self._shares_work else min(cores, _MOST_USEFUL_PROCESSES)

    @property
    def room(self) -> int:
        return sum(max(self._capacity - len(each.held), 0) for each in self._available())

    def _available(self) -> list[Workload]:
        available = [each.workload for each in self._processes if each.ready]
        if self._may_work_inline and (self._shares_work or not available):
            available.append(self._inline)
        return available

    def send(self, messages: Sequence[ToWorker]) -> None:
        distribute(
            messages,
            self._available(),
            [self._inline, *(each.workload for each in self._processes)],
        )
        self._sent += len(messages)
        if len(self._inline.held) >= _BUSY_AT_ONCE and self._sent >= _BUSY_IN_ALL:
            self._wanted = self._when_busy

    def receive(self, timeout: float) -> list[FromWorker]:
        while len(self._processes) < self._wanted:
            self._processes.append(WorkerProcess(self._plan))
            self._worker.transport.wake_on(self._processes[-1].channel.socket)
        reports = self._inline.took_back(self._worker.step(timeout))
        for process in list(self._processes):
            reports += process.receive()
            if not process.alive:
                self._remove(process)
        return reports

    def _remove(self, process: WorkerProcess) -> None:
        self._processes.remove(process)
        self._worker.transport.stop_waking_on(process.channel.socket)
        process.channel.socket.close()
        self._may_work_inline = False  # a page that killed a worker must not kill the crawl
        self._failed_starts = 0 if process.ready else self._failed_starts + 1
        if self._failed_starts > _MOST_FAILED_STARTS + self._wanted:
            raise CrawlError("Worker processes keep failing to start. --workers 0 needs none.")

    def under_way(self) -> list[Outcome]:
        return self._worker.under_way()

    def close(self) -> None:
        self._worker.close()
        for process in self._processes:
            process.kill()
            process.channel.socket.close()
