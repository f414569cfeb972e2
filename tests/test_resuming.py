"""Running again on the same file."""

import signal
import subprocess
import threading
from pathlib import Path

import pytest

from tests.support.manners import check_manners
from tests.support.running import command, contents, query, run, wait_until
from tests.support.server import Reply, page, redirect, text


def tree(size=40):
    return {
        f"/{n or ''}": page(*(f"/{k}" for k in (2 * n + 1, 2 * n + 2) if k < size))
        for n in range(size)
    }


def test_with_nothing_left_it_requests_nothing_and_names_fresh(serve):
    server = serve(tree())
    run("crawl", server.url)
    before, requests = contents("127.0.0.1.db"), len(server.log)
    again = run("crawl", server.url)
    assert (again.status, len(server.log), contents("127.0.0.1.db")) == (0, requests, before)
    assert "--fresh" in again.err
    run("crawl", server.url, "--fresh")
    assert (len(server.log), contents("127.0.0.1.db")) == (2 * requests, before)
    assert [path.name for path in Path().iterdir()] == ["127.0.0.1.db"]


@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        ({"depth": 1}, {"depth": 3}),
        ({"max_pages": 5}, {"max_pages": 22}),
        ({"exclude": ["/1", "/20"]}, {"exclude": "/20"}),
        ({}, {"assets": True}),
    ],
)
def test_a_wider_run_fetches_only_the_new_work(serve, fates, narrow, wide):
    server = serve(
        {**tree(), "/2": page("/5", "/r", extra="<img src=i.png>"), "/r": redirect("/9")}
    )
    fates(server, "twice.db", **narrow)
    fates(server, "twice.db", **wide)
    requested = sorted(server.targets)
    server.log.clear()
    fates(server, "once.db", **wide)
    assert requested == sorted(server.targets)
    assert contents("twice.db") == contents("once.db")


def test_the_file_keeps_the_settings(serve):
    server = serve(tree())
    run("crawl", server.url, "--depth", 1, "--exclude", "/2", "--user-agent", "mine")
    server.log.clear()
    run("crawl", server.url, "--depth", 2)
    assert sorted(server.targets) == ["/3", "/4"]
    assert server.log[0].headers["user-agent"] == "mine"


def test_a_start_that_gave_no_page_is_tried_again(serve):
    server = serve({"/": [Reply(status=404), "<title>Here"]})
    assert run("crawl", server.url).refused("answered 404")
    assert run("crawl", server.url).status == 0


def test_a_time_limit_leaves_the_rest_queued(serve, fates):
    server = serve(tree())
    assert "queued" in {row.state for row in fates(server, "a.db", delay=0.1, max_time=2).values()}
    assert {row.state for row in fates(server, "a.db", delay=0).values()} == {"fetched"}
    assert len(server.log) == 41


@pytest.mark.parametrize("workers", [0, 2])
@pytest.mark.parametrize(
    ("signals", "status"),
    [([signal.SIGKILL], -9), ([signal.SIGINT], 130), ([signal.SIGINT] * 2, 130)],
)
def test_stopping_while_the_only_way_to_a_leaf_is_in_flight(serve, workers, signals, status):
    release = threading.Event()
    server = serve(
        {"/": page("/slow", "/a"), "/slow": lambda _: release.wait(60) and page("/leaf"), "*": ""}
    )
    arguments = ("crawl", server.url, "--workers", workers, "-o")
    with subprocess.Popen(command(*arguments, "broken.db"), stderr=subprocess.PIPE) as process:
        wait_until(lambda: "/slow" in server.targets)
        for each in signals:
            process.send_signal(each)
            release.wait(0.2)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == status
    release.set()
    assert run(*arguments, "broken.db").status == run(*arguments, "whole.db").status == 0
    assert contents("broken.db") == contents("whole.db")
    assert sorted(path.name for path in Path().iterdir()) == ["broken.db", "whole.db"]


def test_ctrl_c_keeps_the_answer_that_is_on_its_way(serve):
    server = serve({"/": page("/slow"), "/slow": Reply(page("/leaf"), wait=0.7)})
    with subprocess.Popen(command("crawl", server.url, "-o", "a.db")) as process:
        wait_until(lambda: "/slow" in server.targets)
        process.send_signal(signal.SIGINT)
    assert query("a.db", "SELECT state FROM pages ORDER BY url") == [
        ("fetched",),
        ("queued",),
        ("fetched",),
    ]


def test_the_pace_holds_from_one_run_to_the_next(serve, fates):
    rules = "User-agent: *\nCrawl-delay: 0.3"
    server = serve({**tree(), "/robots.txt": text(rules)})
    for limit in (1, 2, 3):
        fates(server, "a.db", max_pages=limit)
    assert server.targets == ["/robots.txt", "/", "/1", "/2"]
    check_manners(server.log, robots={server.origin: rules})
