"""The small interface behind which workers run."""

from collections.abc import Sequence
from typing import Protocol

from sitewalk.model.outcomes import Outcome, Permit


class Engine(Protocol):
    @property
    def room(self) -> int:
        """How many more permits can be put to use at once."""

    def send(self, permits: Sequence[Permit]) -> None:
        """Each permit is used at most once, and brings exactly one outcome."""

    def receive(self, timeout: float) -> list[Outcome]:
        """Whatever has come back, waiting at most `timeout` seconds for it."""

    def close(self) -> None:
        """Drop what is under way and end the workers."""
