"""The small interface behind which workers run, and what all engines share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from sitewalk.plan import Plan
from sitewalk.schedule.messages import Again, Arrived, Order, Outcome, Report, Supply

HEARTBEAT = 1.0


class Engine(Protocol):
    @property
    def room(self) -> int:
        """How many more permits can be put to use at once."""

    def send(self, orders: Sequence[Order]) -> None:
        """Each permit or render is carried out at most once, and brings exactly one outcome."""

    def receive(self, timeout: float) -> list[Report]:
        """Whatever has come back, waiting at most `timeout` seconds for it."""

    def close(self) -> None:
        """Drop what is under way and end the workers."""


def patience(plan: Plan) -> float:
    """How long a worker may be silent before it counts as hung."""
    return max(plan.settings.timeout, 5 * HEARTBEAT)


class Hand:
    """One worker as its engine sees it: what it holds, and how to send it more."""

    def __init__(self, deliver: Callable[[list[Order]], None], share: float = 1.0) -> None:
        self.deliver = deliver
        self.share = share  # of the work, beside other hands
        self.held: set[int] = set()
        self.active: set[int] = set()  # those of them that have not yet arrived

    def took_back(self, reports: list[Report]) -> list[Report]:
        for report in reports:
            if isinstance(report, Arrived):
                self.active.difference_update(report.numbers)
            elif isinstance(report, Outcome):
                self.held.discard(report.number)
                self.active.discard(report.number)
        return reports

    def lost(self, again: Again) -> list[Report]:
        return self.took_back([Outcome(number, again) for number in self.held])


def deal(orders: Iterable[Order], takers: Sequence[Hand], everyone: Sequence[Hand]) -> None:
    """New work goes to the idlest taker, and a supply to whoever holds its page."""
    batches: dict[Hand, list[Order]] = {}
    for order in orders:
        if isinstance(order, Supply):
            hand = next((each for each in everyone if order.number in each.held), None)
        else:
            hand = min(takers, key=lambda each: len(each.active) / each.share)
            hand.held.add(order.number)
            hand.active.add(order.number)
        if hand:
            batches.setdefault(hand, []).append(order)
    for hand, batch in batches.items():
        hand.deliver(batch)
