"""The small interface behind which workers run, and what all engines share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from sitewalk.plan import Plan
from sitewalk.schedule.messages import Again, Arrived, FromWorker, Outcome, Supply, ToWorker

HEARTBEAT = 1.0


class Engine(Protocol):
    @property
    def room(self) -> int:
        """How many more permits can be put to use at once."""

    def send(self, messages: Sequence[ToWorker]) -> None:
        """Each permit or render is carried out at most once, and brings exactly one outcome."""

    def receive(self, timeout: float) -> list[FromWorker]:
        """Whatever has come back, waiting at most `timeout` seconds for it."""

    def under_way(self) -> list[Outcome]:
        """How far the unanswered permits have come, for those of which that is known here."""

    def close(self) -> None:
        """Drop what is under way and end the workers."""


def patience(plan: Plan) -> float:
    """How long a worker may be silent before it counts as hung."""
    return max(plan.settings.timeout, 5 * HEARTBEAT)


class Workload:
    """One worker as its engine sees it: what it holds, and how to send it more."""

    def __init__(self, deliver: Callable[[list[ToWorker]], None], share: float = 1.0) -> None:
        self.deliver = deliver
        self.share = share  # of the work, beside other workloads
        self.held: set[int] = set()
        self.active: set[int] = set()  # those of them that have not yet arrived

    def took_back(self, reports: list[FromWorker]) -> list[FromWorker]:
        for report in reports:
            if isinstance(report, Arrived):
                self.active.difference_update(report.numbers)
            elif isinstance(report, Outcome):
                self.held.discard(report.number)
                self.active.discard(report.number)
        return reports

    def lost(self, again: Again) -> list[FromWorker]:
        return self.took_back([Outcome(number, again) for number in self.held])


def distribute(
    messages: Iterable[ToWorker], available: Sequence[Workload], everyone: Sequence[Workload]
) -> None:
    """New work goes to the idlest worker, and a supply to whoever holds its page."""
    batches: dict[Workload, list[ToWorker]] = {}
    for message in messages:
        if isinstance(message, Supply):
            workload = next((each for each in everyone if message.number in each.held), None)
        else:
            workload = min(available, key=lambda each: len(each.active) / each.share)
            workload.held.add(message.number)
            workload.active.add(message.number)
        if workload:
            batches.setdefault(workload, []).append(message)
    for workload, batch in batches.items():
        workload.deliver(batch)
