"""Kills, workers that die or hang, and a full disk."""

import os
import random
import subprocess
from pathlib import Path

import psutil
import pytest

from tests.support.chaos import chaos_run
from tests.support.running import command, contents, query, run, wait_until
from tests.support.server import Reply, page
from tests.support.systems import OWN_GROUP, interrupt, limited

# A worker imports this at start-up, and it makes the parser fail as native code can.
SABOTAGE = """
import os, time, turbohtml
parse = turbohtml.parse
def sabotaged(body, **options):
    if body == b"crash": os._exit(139)
    if body == b"hang": time.sleep(600)
    if body == b"raise": raise MemoryError
    return parse(body, **options)
turbohtml.parse = sabotaged
"""
SLOW_START = """
import sys, time
if "sitewalk.engines.child" in sys.orig_argv:
    open("starting", "w").close()
    time.sleep(2)
"""


def test_chaos(tmp_path):
    assert chaos_run(tmp_path, pages=300, kills=8) > 300


@pytest.mark.parametrize(
    ("body", "reason"), [("crash", "crashed"), ("hang", "crashed"), ("raise", "unreadable")]
)
def test_a_page_that_ends_its_worker_is_the_only_one_lost(serve, body, reason):
    Path("sitecustomize.py").write_text(SABOTAGE)
    server = serve({"/": page(*range(40)), "/7": body, "*": Reply(wait=0.01)})
    environment = {**os.environ, "PYTHONPATH": str(Path.cwd())}
    assert (
        run(
            "crawl", server.url, "-o", "a.db", "--workers", 2, "--timeout", 2, env=environment
        ).status
        == 0
    )
    assert query("a.db", "SELECT url, reason FROM pages WHERE status IS NOT 200") == [
        (f"{server.url}7", reason)
    ]


def test_ctrl_c_while_workers_start_prints_no_traceback(serve):
    Path("sitecustomize.py").write_text(SLOW_START)
    server = serve({"/": page(*range(40)), "*": Reply(wait=0.2)})
    line = command("crawl", server.url, "--workers", 2)
    environment = {**os.environ, "PYTHONPATH": str(Path.cwd())}
    with subprocess.Popen(line, env=environment, stderr=subprocess.PIPE, **OWN_GROUP) as process:
        wait_until(Path("starting").exists)
        interrupt(process)
        assert b"Traceback" not in process.communicate()[1] and process.returncode == 130


def test_a_page_is_in_the_file_while_the_crawl_still_waits_and_outlasts_a_kill(serve):
    server = serve({"/": page("/slow"), "/slow": Reply(wait=25)})
    with psutil.Popen(command("crawl", server.url, "-o", "a.db")) as process:
        wait_until(lambda: "/slow" in server.targets)
        wait_until(lambda: ",fetched,200," in run("pages", "a.db").out, 20)
        process.kill()
    assert query("a.db", "SELECT state FROM pages ORDER BY url") == [("fetched",), ("queued",)]
    assert run("check", "a.db", "--quiet").refused("not finished")


def test_a_full_disk_is_a_clear_error_and_the_crawl_goes_on_later(serve):
    noise = random.Random(0).randbytes(40_000).hex()
    server = serve({"/": page(*range(60)), "*": Reply(noise, wait=0.02)})

    assert run(
        "crawl", server.url, "-o", "a.db", "-q", "--delay", 0, **limited(FSIZE=1_500_000)
    ).refused("disk full")
    assert (
        run("crawl", server.url, "-o", "a.db").status
        == run("crawl", server.url, "-o", "b.db").status
        == 0
    )
    assert contents("a.db") == contents("b.db")


def test_many_hosts_with_few_descriptors(serve):
    servers = [serve({"/": ""}, f"127.0.2.{n}") for n in range(1, 81)]
    assert (
        run("crawl", *(server.url for server in servers), "-o", "a.db", **limited(NOFILE=64)).status
        == 0
    )
    assert query("a.db", "SELECT status, count(*) FROM pages GROUP BY 1") == [(200, 80)]
