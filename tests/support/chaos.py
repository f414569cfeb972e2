"""A crawl of a site whose first answers often fail, killed again and again."""

import random
import subprocess
import time
from contextlib import suppress

import psutil

from tests.support.manners import check_manners
from tests.support.running import command, contents, query, run, wait_until
from tests.support.server import Reply, Server, page, raw, redirect, reset, text

RULES = "User-agent: *\nDisallow: /private"
DELAY = 0.002
PAUSE = 1
_TIME_TO_STORE = 0.25  # a process that is killed sooner after an answer may not have read it


def chaos_run(folder, *, pages, kills, seed=0):
    rng = random.Random(seed)
    routes = {"/robots.txt": text(RULES)}
    for n in range(pages):
        targets = [k for k in (2 * n + 1, 2 * n + 2, rng.randrange(pages)) if k < pages]
        hrefs = [f"/r{k}" if rng.random() < 0.05 else f"/{k}" for k in targets]
        routes[f"/{n}"] = page(*hrefs, f"/private{n % 5}", title=f"Page {n}")
        routes[f"/r{n}"] = redirect(f"/{n}")
    server = Server(routes)
    try:
        options = [f"{server.url}0", "--timeout", 1.5, "--retries", 4, "--quiet", "-o"]
        assert run("crawl", *options, folder / "calm.db").status == 0
        server.log.clear()
        routes.update(
            {path: [_trouble(rng), routes[path]] for path in routes if rng.random() < 0.2}
        )
        arguments = ["crawl", "--delay", DELAY, *options, folder / "rough.db"]
        killed_at = []
        for _ in range(kills):
            killed_at += _kill(server, arguments, rng, pages // kills)
        assert run(*arguments).status == 0
    finally:
        server.stop()
    assert contents(folder / "rough.db") == contents(folder / "calm.db")
    assert query(folder / "rough.db", "PRAGMA integrity_check") == [("ok",)]
    assert sorted(path.name for path in folder.iterdir()) == ["calm.db", "rough.db"]
    asked = [hit for hit in server.log if hit.status == 429]
    pauses = [
        (hit, PAUSE)
        for hit in asked
        if not any(-0.05 < at - hit.ended < _TIME_TO_STORE for at in killed_at)
    ]
    check_manners(server.log, robots={server.origin: RULES}, delay=DELAY, pauses=pauses)
    return len(server.log)


def _trouble(rng):
    def stall(hit):
        hit.ended = hit.began  # it never answers, so the crawler is free once it hangs up
        hit.connection.recv(1)

    troubles = {
        lambda _: Reply(status=429, headers={"Retry-After": PAUSE}): 1,
        lambda _: Reply(status=503): 1,
        stall: 1,
        lambda _: Reply(status=502): 9,
        reset: 9,
        raw(
            b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 99\r\n\r\n<a href=/x>"
        ): 9,
    }
    return rng.choices(list(troubles), list(troubles.values()))[0]


def _kill(server, arguments, rng, stride):
    """Lets the crawl get a little further, kills a worker perhaps, and then the crawl itself.

    Returns the times of the kills.
    """
    process = psutil.Popen(
        command(*arguments, "--workers", rng.choice([0, 2])), stderr=subprocess.DEVNULL
    )
    goal = len(server.log) + rng.randrange(2 * stride)
    while len(server.log) < goal and process.poll() is None:
        time.sleep(0.005)
    workers, killed_at = [], []
    with suppress(psutil.NoSuchProcess):
        if process.children() and rng.random() < 0.5:
            rng.choice(process.children()).kill()
            killed_at.append(time.time())
        time.sleep(rng.random() * 0.3)
        workers = process.children()
        process.kill()
    killed_at.append(time.time())
    process.wait()
    wait_until(lambda: not any(map(is_running, workers)), 10)
    return killed_at


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
