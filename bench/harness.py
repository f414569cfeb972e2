"""Serving sites, timing commands and judging ratios."""

import os
import select
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

WORK = Path(os.environ.get("SITEWALK_BENCH_DIR") or Path(__file__).parents[1] / ".bench").resolve()
ROUNDS = int(os.environ.get("SITEWALK_BENCH_ROUNDS", "3"))
PORT = 8400
START = f"http://127.0.0.1:{PORT}/index.html"
GENERATED_START = f"http://127.0.0.1:{PORT}/page/0"
missed = []


class RealSite(NamedTuple):
    package: str
    folder: Path


DOCS = WORK / "sites/usr/share/doc"
SCRIPTS = WORK / "scripts"  # the packages that a manual links into, unpacked
SITES = {
    "Python": RealSite("python3.11-doc", DOCS / "python3.11/html"),
    "PostgreSQL": RealSite("postgresql-doc-15", DOCS / "postgresql-doc-15/html"),
    "JDK": RealSite("openjdk-17-doc", DOCS / "openjdk-17-jre-headless/api"),
}


class Request(NamedTuple):
    ended: float
    host: str
    status: int
    sent: int
    content_type: str
    target: str


class Run(NamedTuple):
    seconds: float
    megabytes: float  # the peak of all its processes' resident sets, added up


@contextmanager
def scratch():
    """A folder on the RAM disk, where the peers that save files are at their best."""
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        yield Path(folder)


@contextmanager
def running(command, port=None, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            while port and not _listening(port):
                assert process.poll() is None, f"{command[0]} did not start"
                time.sleep(0.05)
            yield process
        finally:
            process.terminate()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(root, extra=""):
    """Serves `root` on every loopback address. Yields a function that takes the log so far."""
    with scratch() as folder:
        log = folder / "access.log"
        temp_paths = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; user root;
            pid {folder}/pid; error_log {folder}/error.log;
            events {{ worker_connections 8192; }}
            http {{
                include /etc/nginx/mime.types; sendfile on; keepalive_requests 1000000;
                {"".join(f"{name}_temp_path {folder};" for name in temp_paths)}
                log_format tabs '$msec\t$server_addr\t$status\t$bytes_sent\t'
                    '$sent_http_content_type\t$request_uri';
                access_log {log} tabs buffer=256k flush=200ms;
                server {{ listen {PORT} backlog=4096; root {root}; {extra} }}
            }}""")

        def take_log():
            time.sleep(0.4)
            rows = [line.split("\t") for line in log.read_text().splitlines()]
            log.write_text("")
            return [Request(float(t), h, int(s), int(b), c, u) for t, h, s, b, c, u in rows]

        with running(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"], PORT):
            yield take_log


def generated_site(pages, latency=0, shape="web"):
    module = [sys.executable, "-m", "bench.generated_site"]
    return running([*module, str(pages), str(latency), shape], PORT)


def pages_in(log):
    return {r.target for r in log if r.status == 200 and r.content_type.startswith("text/html")}


def sitewalk(*arguments):
    return [str(Path(sys.executable).with_name("sitewalk")), *map(str, arguments)]


def measure(command, cwd=None, statuses=(0,)):
    began, peak, family = time.perf_counter(), 0, []
    with tempfile.TemporaryFile() as errors:
        process = psutil.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=errors)
        ended = os.pidfd_open(process.pid)
        while not select.select([ended], [], [], 0.25 if family else 0.05)[0]:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
        seconds = time.perf_counter() - began
        os.close(ended)
        errors.seek(0)
        assert process.wait() in statuses, errors.read().decode()[-2000:]
    return Run(seconds, peak / 1e6)


def typical(runs):
    runs = list(runs)
    return Run(statistics.median(r.seconds for r in runs), max(r.megabytes for r in runs))


def show(name, run):
    print(f"  {name:<32}{run.seconds:8.2f} s{run.megabytes:8.0f} MB", flush=True)


def goal(name, value, *, at_least=None, at_most=None):
    is_met = value >= at_least if at_most is None else value <= at_most
    bound = f"at least {at_least:g}" if at_most is None else f"at most {at_most:g}"
    print(f"  {'met   ' if is_met else 'MISSED'} {name}: {value:.4g} ({bound})", flush=True)
    if not is_met:
        missed.append(name)
