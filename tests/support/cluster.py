"""A real Dask scheduler and worker processes, on loopback."""

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from distributed import Client

from tests.support.running import wait_until


class Cluster(ExitStack):
    def __init__(self):
        super().__init__()
        # The scheduler picks its own port, and writes this file only once it is ready.
        file = f"{self.enter_context(TemporaryDirectory())}/scheduler.json"
        self._start("scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(Path(file).exists)
        # One client for all: a new one fails if it connects just as a lost worker is announced.
        self._client = self.enter_context(Client(scheduler_file=file, set_as_default=False))
        self.address = self._client.scheduler.address

    def add_workers(self, count, *options):
        known = set(self._client.nthreads())
        workers = [
            self._start("worker", self.address, "--no-nanny", "--nthreads", "1", *options)
            for _ in range(count)
        ]
        wait_until(lambda: len(set(self._client.nthreads()) - known) == count)
        return workers

    def _start(self, *words):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        process = self.enter_context(
            subprocess.Popen(
                [sys.executable, "-m", "dask", *words, *local], stderr=subprocess.DEVNULL
            )
        )
        self.callback(process.kill)
        return process
