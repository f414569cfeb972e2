"""The gate and its two customers, the frontier and the pages in a browser, put together."""

import math
from collections.abc import Iterator

from sitewalk.plan import Plan
from sitewalk.policy.actions.rules import Actions
from sitewalk.policy.scope import Scope
from sitewalk.schedule.dispatcher import Dispatcher
from sitewalk.schedule.entries import Changes, Memory
from sitewalk.schedule.frontier import Frontier
from sitewalk.schedule.gate import Gate
from sitewalk.schedule.ladder import Job
from sitewalk.schedule.ledger import Ledger
from sitewalk.schedule.messages import Arrived, Ask, FromWorker, ToWorker
from sitewalk.schedule.rendering import Rendering
from sitewalk.schedule.sessions import Sessions
from sitewalk.web.results import Answer, Result


class Scheduler:
    def __init__(self, plan: Plan, memory: Memory, now: float) -> None:
        self.scope = Scope(plan)
        self.ledger = Ledger(memory.entries)
        actions = Actions(plan)
        self.gate = Gate(plan, self.scope, actions, memory, now)
        self.dispatcher = Dispatcher(plan, self.scope, self.ledger, self.gate)
        self.frontier = Frontier(plan, self.scope, actions, self.ledger, self.dispatcher)
        self.rendering = Rendering(self.scope, self.ledger, self.gate)
        self.sessions = Sessions(plan, self.scope, memory, self.gate)
        self._renders = plan.settings.render
        self._rendered: list[tuple[Job, Result]] = []

    def has_work(self) -> bool:
        """Whether the crawl goes on. It begins a new round if the last one is over."""
        if self.gate.idle:
            self.rendering.abandon_waiting()
        while self.gate.idle and self.rendering.idle and not self.dispatcher.recalls:
            if not (self.dispatcher.next_round() or self.frontier.release_strays()):
                return False
        return True

    def messages(self, now: float, room: int) -> list[ToWorker]:
        if not room:
            return []
        permits = self.gate.permits(now, room)
        self.sessions.open_where_needed(now)
        return [*self.rendering.take_messages(), *permits]

    def wake_at(self) -> float:
        """When there will next be something to do, unless a report comes first."""
        is_over = self.gate.idle and self.rendering.idle
        if (
            is_over
            or self.gate.has_settled
            or self.dispatcher.recalls
            or self.rendering.has_messages
        ):
            return -math.inf
        return self.gate.wake_at

    def take_report(self, report: FromWorker, now: float) -> None:
        if isinstance(report, Arrived):
            for number in report.numbers:
                self.gate.arrived(number, now)
        elif isinstance(report, Ask):
            self.rendering.ask(report)
        elif report.number > 0:
            self.gate.complete(report, now)
        elif finished := self.rendering.finish(report):
            self._rendered.append(finished)

    def results(self) -> Iterator[tuple[Job, Result, bool]]:
        """What the frontier has yet to settle: job, result, and whether it set cookies."""
        while self._rendered:
            yield *self._rendered.pop(), False
        results = self.sessions.screen(self.gate.take_settled())
        for job in self.sessions.take_jobs_to_redo():
            self.frontier.redo(job)
        for request, result, set_cookies in results:
            if not isinstance(request, Job):
                self.rendering.fetched(request.url, result)
            elif self._renders and isinstance(result, Answer) and result.page:
                self.rendering.begin(request, result)
            else:
                yield request, result, set_cookies

    def settle_recalled(self, job: Job, answer: Answer) -> None:
        self.sessions.remember(job.url, answer)
        self.frontier.settle(job, answer, recalled=True)

    def take_notices(self) -> list[str]:
        notices = self.frontier.notices + self.sessions.notices
        self.frontier.notices, self.sessions.notices = [], []
        return notices

    def take_changes(self) -> Changes:
        changes = self.ledger.take_changes()
        self.gate.report(changes)
        return changes
