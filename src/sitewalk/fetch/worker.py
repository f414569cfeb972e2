"""Makes the requests that permits allow. It is the same wherever it runs."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace

from sitewalk.fetch.digest import Digester
from sitewalk.fetch.transfer import Transfer
from sitewalk.fetch.transport import Transport
from sitewalk.model.outcomes import Outcome, Permit
from sitewalk.model.plan import Plan
from sitewalk.policy.preview import preview_mapper

_SLICE = 0.003  # seconds of parsing between looks at the network and the scheduler


def worker_plan(plan: Plan) -> Plan:
    """The plan without its credentials, which only the permits that need them carry."""
    return Plan(plan.starts[:1], replace(plan.settings, header=(), auth=None, proxy=None))


class Worker:
    def __init__(self, plan: Plan) -> None:
        self.transport = Transport(plan.settings)
        self.before_parsing: Callable[[Permit], None] | None = None
        self._digester = Digester(preview_mapper(plan))
        self._ended: deque[Transfer] = deque()

    def accept(self, permits: Iterable[Permit]) -> None:
        for permit in permits:
            self.transport.start(permit)

    def step(self, timeout: float) -> list[Outcome]:
        """Do a little work, waiting at most `timeout` for some."""
        self._ended += self.transport.poll(0.0 if self._ended else timeout)
        outcomes: list[Outcome] = []
        deadline = time.monotonic() + _SLICE
        while self._ended and time.monotonic() < deadline:
            transfer = self._ended.popleft()
            if self.before_parsing:
                self.before_parsing(transfer.permit)
            outcomes.append(self._digester.outcome(transfer))
        return outcomes

    def close(self) -> None:
        self.transport.close()
