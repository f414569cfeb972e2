"""Workers on this machine: in this process while that keeps up, and in others once it does not."""

from collections.abc import Sequence

from sitewalk.engines.process import WorkerProcess
from sitewalk.fetch.transport import capacity
from sitewalk.fetch.worker import Worker, worker_plan
from sitewalk.model.errors import CrawlError
from sitewalk.model.outcomes import Outcome, Permit
from sitewalk.model.plan import Plan
from sitewalk.model.processes import usable_cores

_MOST_USEFUL_PROCESSES = 4  # about what one scheduler can keep busy
_BUSY_AT_ONCE, _BUSY_IN_ALL = 8, 32  # a crawl is worth processes once it has had both
_MOST_FAILED_STARTS = 5


class LocalEngine:
    def __init__(self, plan: Plan) -> None:
        self._plan = worker_plan(plan)
        self._inline = Worker(self._plan)
        self._inline_load = 0
        self._processes: list[WorkerProcess] = []
        self._capacity = capacity()
        self._sent = 0
        self._failed_starts = 0
        asked = plan.settings.workers
        self._may_work_inline = not asked
        self._wanted = asked or 0
        cores = usable_cores()
        self._when_busy = min(cores, _MOST_USEFUL_PROCESSES) if asked is None and cores > 1 else 0

    @property
    def room(self) -> int:
        if ready := [each for each in self._processes if each.ready]:
            return sum(self._capacity - len(each.permits) for each in ready)
        return self._capacity - self._inline_load if self._may_work_inline else 0

    def send(self, permits: Sequence[Permit]) -> None:
        self._sent += len(permits)
        batches: dict[WorkerProcess, list[Permit]] = {p: [] for p in self._processes if p.ready}
        if not batches:
            self._inline.accept(permits)
            self._inline_load += len(permits)
            if self._inline_load >= _BUSY_AT_ONCE and self._sent >= _BUSY_IN_ALL:
                self._wanted = self._when_busy
            return
        for permit in permits:
            idlest = min(batches, key=lambda each: len(each.permits) + len(batches[each]))
            batches[idlest].append(permit)
        for process, batch in batches.items():
            if batch:
                process.send(batch)

    def receive(self, timeout: float) -> list[Outcome]:
        while len(self._processes) < self._wanted:
            self._processes.append(WorkerProcess(self._plan))
            self._inline.transport.wake_on(self._processes[-1].channel.socket)
        outcomes = self._inline.step(timeout)
        self._inline_load -= len(outcomes)
        for process in list(self._processes):
            outcomes += process.receive()
            if not process.alive:
                self._bury(process)
        return outcomes

    def _bury(self, process: WorkerProcess) -> None:
        self._processes.remove(process)
        self._inline.transport.stop_waking_on(process.channel.socket)
        process.channel.socket.close()
        self._may_work_inline = False  # whatever ended it must not get at the scheduler
        self._failed_starts = 0 if process.ready else self._failed_starts + 1
        if self._failed_starts > _MOST_FAILED_STARTS + self._wanted:
            raise CrawlError("Worker processes keep failing to start. --workers 0 needs none.")

    def close(self) -> None:
        self._inline.close()
        for process in self._processes:
            process.kill()
            process.channel.socket.close()
