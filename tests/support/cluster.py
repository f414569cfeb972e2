"""A real Dask scheduler and worker processes, on loopback."""

import socket
import subprocess
import sys
from contextlib import ExitStack

from tests.support.running import wait_until


class Cluster(ExitStack):
    def __init__(self):
        super().__init__()
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self._port = spare.getsockname()[1]
        self.address = f"tcp://127.0.0.1:{self._port}"
        self._start("scheduler", "--port", str(self._port))
        wait_until(self._is_up)

    def add_workers(self, count, *options):
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            known = set(client.nthreads())
            workers = [
                self._start("worker", self.address, "--no-nanny", "--nthreads", "1", *options)
                for _ in range(count)
            ]
            wait_until(lambda: len(set(client.nthreads()) - known) == count)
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

    def _is_up(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0
