"""Makes the requests that permits allow, and renders pages. It is the same wherever it runs."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from sitewalk.fetch.digest import Digester
from sitewalk.fetch.disk import Disk
from sitewalk.fetch.transfer import Transfer
from sitewalk.fetch.transport import Transport
from sitewalk.plan import Plan
from sitewalk.schedule.messages import Again, Arrived, Ask, FromWorker, Outcome, Permit, ToWorker

if TYPE_CHECKING:
    from sitewalk.fetch.renderer import Renderer

_SLICE = 0.01  # seconds of parsing between looks at the network and the scheduler


def worker_plan(plan: Plan) -> Plan:
    """The plan without its credentials, which only the permits that need them carry."""
    settings = replace(plan.settings, header=(), auth=None, login=None, proxy=None)
    return Plan(
        plan.starts[:1],
        settings,
        authorities=plan.authorities,
        real_folders=plan.real_folders,
        uses_credentials=plan.watches_session,
    )


class Worker:
    def __init__(self, plan: Plan) -> None:
        self.transport = Transport(plan.settings, plan.authorities)
        self.before_parsing: Callable[[Permit], None] | None = None
        self._settings = plan.settings
        self._digester = Digester(plan)
        self._disk = Disk(plan.real_folders, plan.settings)
        self._ended: deque[Transfer] = deque()
        self._renderer: Renderer | None = None

    def accept(self, messages: Iterable[ToWorker]) -> None:
        for message in messages:
            if isinstance(message, Permit) and message.root:
                self._disk.start(message)
            elif isinstance(message, Permit):
                self.transport.start(message)
            else:
                self._renderer = self._renderer or self._new_renderer()
                self._renderer.accept(message)

    def step(self, timeout: float) -> list[FromWorker]:
        """Do a little work, waiting at most `timeout` for some."""
        was_idle = not self._ended
        may_wait = was_idle and not self._disk.under_way
        ended = self._disk.poll() + self.transport.poll(timeout if may_wait else 0.0)
        self._ended += ended
        reports: list[FromWorker] = []
        for transfer in self._active if self._settings.files else ():
            reports += transfer.take_pieces()
        # The next requests can run while these pages are read. A worker that is behind says
        # nothing, which keeps pages from piling up in it.
        if ended and was_idle and all(each.is_plain_page for each in ended):
            return [*reports, Arrived([each.permit.number for each in ended])]
        deadline = time.monotonic() + _SLICE
        while self._ended and time.monotonic() < deadline:
            transfer = self._ended.popleft()
            if self.before_parsing:
                self.before_parsing(transfer.permit)
            outcome = self._digester.outcome(transfer)
            reports += [*transfer.take_pieces(), outcome]
        for report in self._renderer.take() if self._renderer else ():
            reports.append(
                report if isinstance(report, Ask | Outcome) else self._digester.rendered(report)
            )
        return reports

    def under_way(self) -> list[Outcome]:
        """How far each request has come whose outcome is yet to be reported."""
        dropped = Again("the run has ended")
        active = [each.outcome(dropped)._replace(seconds=None) for each in self._active]
        return active + [each.outcome(dropped) for each in self._ended]

    def close(self) -> None:
        self.transport.close()
        self._disk.close()
        if self._renderer:
            self._renderer.close()

    @property
    def _active(self) -> list[Transfer]:
        return self.transport.under_way + self._disk.under_way

    def _new_renderer(self) -> "Renderer":
        from sitewalk.fetch.renderer import Renderer

        renderer = Renderer(self._settings)
        self.transport.wake_on(renderer.bell)
        return renderer
