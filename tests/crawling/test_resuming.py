"""Running again on the same file."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.support.manners import check_manners
from tests.support.running import command, contents, query, run, wait_until
from tests.support.server import Held, Reply, page, redirect, reset, text
from tests.support.systems import OWN_GROUP, interrupt, windows_lacks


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
@pytest.mark.parametrize("stops", [[subprocess.Popen.kill], [interrupt], [interrupt] * 2])
def test_stopping_while_the_only_way_to_a_leaf_is_in_flight(serve, workers, stops):
    slow = Held(page("/leaf"))
    server = serve({"/": page("/slow", "/a"), "/slow": slow, "*": ""})
    arguments = ("crawl", server.url, "--workers", workers, "-o")
    line = command(*arguments, "broken.db")
    with subprocess.Popen(line, stderr=subprocess.PIPE, **OWN_GROUP) as process:
        wait_until(lambda: "/slow" in server.targets)
        for stop in stops:
            stop(process)
            time.sleep(0.2)
        assert b"Traceback" not in process.communicate()[1]
    assert (process.returncode == 130) == (interrupt in stops)
    slow.release()
    assert run(*arguments, "broken.db").status == run(*arguments, "whole.db").status == 0
    assert contents("broken.db") == contents("whole.db")
    assert sorted(path.name for path in Path().iterdir()) == ["broken.db", "whole.db"]


def test_ctrl_c_keeps_the_answer_that_is_on_its_way(serve):
    slow = Held(Reply(page("/leaf"), wait=0.3))
    server = serve({"/": page("/slow"), "/slow": slow})
    with subprocess.Popen(command("crawl", server.url, "-o", "a.db"), **OWN_GROUP) as process:
        wait_until(lambda: "/slow" in server.targets)
        interrupt(process)
        slow.release()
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


@pytest.mark.parametrize(
    "trouble", [Reply(status=500), redirect("/gone"), text("Back soon"), reset]
)
@pytest.mark.parametrize("words", [("crawl", "--fresh", "-o"), ("pages", "--save")])
def test_an_old_crawl_stays_until_a_start_url_gives_a_page(serve, trouble, words):
    server = serve(tree(5))
    run("crawl", server.url, "--exclude", "/4", "-o", "a.db")
    before, arguments = contents("a.db"), (words[0], server.url, "--retries", 0, *words[1:], "a.db")
    server.routes["/"] = trouble
    result = run(*arguments, "--timeout", 1)
    assert result.status == 2 and "keeps its earlier crawl" in result.err
    assert (
        contents("a.db") == before
        and "Nothing is left" in run("crawl", server.url, "-o", "a.db").err
    )
    server.routes.update({"/": redirect("/new"), "/new": page("/4", title="otter")})
    assert run(*arguments).status == 0
    run("crawl", server.url, "-o", "b.db")
    assert contents("a.db") == contents("b.db")


def test_an_old_crawl_learns_of_a_pause_and_outlasts_a_kill(serve):
    server = serve(tree(5))
    run("crawl", server.url, "-o", "a.db")
    before = contents("a.db")
    server.routes["/"] = Reply(status=503, headers={"Retry-After": 3000})
    assert run("crawl", server.url, "-o", "a.db", "--fresh").status == 2
    server.log.clear()
    assert "pause" in run("crawl", server.url, "-o", "a.db", "--fresh").err
    assert (server.log, contents("a.db")) == ([], before)
    slow = serve(tree(5), "127.0.0.2")
    run("crawl", slow.url, "-o", "b.db")
    before, slow.routes["/"] = contents("b.db"), Reply(wait=30)
    with subprocess.Popen(command("crawl", slow.url, "-o", "b.db", "--fresh")) as process:
        wait_until(lambda: slow.targets.count("/") == 2)
        process.kill()
    assert contents("b.db") == before


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize(
    "words",
    [
        ("sitewalk", "crawl", "URL", "--workers", 2, "-o", "a.db"),
        ("sitewalk", "pages", "URL", "-o", "a.csv"),
        ("keywordhunter", "URL", "otter"),
    ],
)
def test_a_kill_or_a_hang_up_is_as_ctrl_c(serve, name, words):
    windows_lacks(f"{name} that a program can catch")
    slow = Held(Reply(page("/leaf"), wait=0.3))
    server = serve({"/": page("/slow"), "/slow": slow})
    program, *arguments = (server.url if word == "URL" else word for word in words)
    Path("scratch").mkdir()
    with subprocess.Popen(
        command(*arguments, program=program),
        env={**os.environ, "TMPDIR": str(Path("scratch").resolve())},
        start_new_session=True,
    ) as process:
        wait_until(lambda: "/slow" in server.targets)
        os.killpg(process.pid, signal.Signals[name])
        slow.release()
    assert process.returncode == 130
    assert {str(path) for path in Path().rglob("*")} == {"scratch", *{"a.db"} & set(words)}
    if "a.db" in words:
        assert query("a.db", "SELECT count(*) FROM pages WHERE state = 'fetched'") == [(2,)]


def test_under_nohup_a_hang_up_changes_nothing(serve):
    windows_lacks("nohup")
    server = serve({"/": page("/slow"), "/slow": Reply(page("/leaf"), wait=0.3)})
    with subprocess.Popen(["nohup", *command("crawl", server.url)]) as process:
        wait_until(lambda: "/slow" in server.targets)
        process.send_signal(signal.SIGHUP)
    assert process.returncode == 0 and "/leaf" in server.targets


def test_what_a_new_option_leaves_behind_is_said_and_a_list_can_be_cleared(serve):
    server = serve({"/": page("/a", "/b"), "*": ""})
    run("crawl", server.url, "--exclude", "/a", "--exclude", "/b")
    second = run("crawl", server.url, "--exclude", "/b", "--header", "X-Key: 1").err
    assert "No longer excluded: /a." in second and "as a guest saw them" in second
    assert "/b" not in server.targets
    run("crawl", server.url, "--no-exclude")
    assert server.targets[-2:] == ["/a", "/b"]
