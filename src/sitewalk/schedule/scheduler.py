"""The frontier and the gate, put together."""

from sitewalk.model.entries import Changes, Memory
from sitewalk.model.plan import Plan
from sitewalk.policy.scope import Scope
from sitewalk.schedule.frontier import Frontier
from sitewalk.schedule.gate import Gate
from sitewalk.schedule.ledger import Ledger


class Scheduler:
    def __init__(self, plan: Plan, memory: Memory, now: float) -> None:
        self.scope = Scope(plan)
        self.ledger = Ledger(memory.entries)
        self.gate = Gate(plan, self.scope, memory, now)
        self.frontier = Frontier(plan, self.scope, self.ledger, self.gate)

    def has_work(self) -> bool:
        """Whether the crawl goes on. It begins a new round if the last one is over."""
        while self.gate.idle and not self.frontier.recalls:
            if not self.frontier.next_round():
                return False
        return True

    def take_changes(self) -> Changes:
        changes = self.ledger.take_changes()
        self.gate.report(changes)
        return changes
