"""One worker process, seen from the crawl."""

import pickle
import socket
import subprocess
import sys
import time
from collections.abc import Sequence

from sitewalk.engines.channel import Channel
from sitewalk.engines.child import patience
from sitewalk.model.outcomes import Again, Failure, Outcome, Permit
from sitewalk.model.plan import Plan
from sitewalk.model.processes import start_module

_TIME_TO_START = 60.0


class WorkerProcess:
    def __init__(self, plan: Plan) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            inherited = () if sys.platform == "win32" else (theirs.fileno(),)
            self._process = start_module(
                "sitewalk.engines.child", stdout=subprocess.DEVNULL, pass_fds=inherited
            )
            handle: bytes | int
            if sys.platform == "win32":
                handle = theirs.share(self._process.pid)
            else:
                handle = theirs.fileno()
            assert self._process.stdin is not None
            with self._process.stdin as pipe:
                pickle.dump((handle, plan), pipe)
        self.channel = Channel(ours)
        self.permits: dict[int, Permit] = {}
        self.ready = False
        self.alive = True
        self._patience = patience(plan)
        self._deadline = time.monotonic() + _TIME_TO_START
        self._parsing: int | None = None

    def send(self, permits: Sequence[Permit]) -> None:
        self.permits.update((permit.number, permit) for permit in permits)
        self.channel.send(permits)

    def receive(self) -> list[Outcome]:
        self.channel.flush()
        try:
            messages = self.channel.receive()
        except EOFError:
            return self._give_up("crashed")
        if not messages:
            return self._give_up("hung") if time.monotonic() > self._deadline else []
        self.ready, self._deadline = True, time.monotonic() + self._patience
        outcomes: list[Outcome] = []
        for message in messages:
            if isinstance(message, int):
                self._parsing = message
            else:
                outcomes += message
        for outcome in outcomes:
            del self.permits[outcome.number]
        return outcomes

    def _give_up(self, fate: str) -> list[Outcome]:
        """Its permits come back unused, but for a retry that it was parsing: that is the cause."""
        self.kill()
        if self._parsing in self.permits:
            culprit = Failure("crashed", f"the worker {fate} while it read this page")
        else:
            culprit = None
        return [
            Outcome(number, (number == self._parsing and culprit) or Again(f"its worker {fate}"))
            for number in self.permits
        ]

    def kill(self) -> None:
        self.alive = False
        self._process.kill()
        self._process.wait()
