"""One worker process, seen from the crawl."""

import pickle
import socket
import subprocess
import sys
import time

from sitewalk.engines.channel import Channel
from sitewalk.engines.engine import Workload, patience
from sitewalk.plan import Plan
from sitewalk.schedule.messages import Again, FromWorker, Outcome
from sitewalk.system.processes import start_module
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Failure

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
        self.workload = Workload(self.channel.send)
        self.ready = False
        self.alive = True
        self._patience = patience(plan)
        self._deadline = time.monotonic() + _TIME_TO_START
        self._parsing: int | None = None

    def receive(self) -> list[FromWorker]:
        self.channel.flush()
        try:
            messages = self.channel.receive()
        except EOFError:
            return self._give_up("crashed")
        if not messages:
            return self._give_up("hung") if time.monotonic() > self._deadline else []
        self.ready, self._deadline = True, time.monotonic() + self._patience
        reports: list[FromWorker] = []
        for message in messages:
            if isinstance(message, int):
                self._parsing = message
            else:
                reports += message
        return self.workload.took_back(reports)

    def _give_up(self, fate: str) -> list[FromWorker]:
        """Its permits come back unused, but for a retry that it was parsing: that is the cause."""
        self.kill()
        blamed: list[FromWorker] = []
        if self._parsing in self.workload.held:
            failure = Failure(Reason.CRASHED, f"the worker {fate} while it read this page")
            blamed = self.workload.took_back([Outcome(self._parsing, failure)])
        return blamed + self.workload.lost(Again(f"its worker {fate}"))

    def kill(self) -> None:
        self.alive = False
        self._process.kill()
        self._process.wait()
