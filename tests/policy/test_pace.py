"""`--delay auto`, and the estimate of how long the queue will take."""

import re
from itertools import pairwise

import pytest

import sitewalk
from sitewalk.cli.progress import roughly
from tests.support.manners import check_manners
from tests.support.random_web import Web, random_web
from tests.support.running import on_terminal, run
from tests.support.server import Reply, page
from tests.support.simulation import Simulation


def star(origin, pages, robots=""):
    urls = [f"{origin}/{n}" for n in range(pages)]
    return Web([f"{origin}/"], {origin: robots}, {f"{origin}/": urls} | dict.fromkeys(urls, ()))


def check_auto_gaps(log):
    for host in {hit.origin for hit in log}:
        for first, second in pairwise(hit for hit in log if hit.origin == host):
            assert second.began - first.ended >= max(first.ended - first.began, 0.1) - 1e-6


def test_auto_waits_as_long_as_the_last_answer_took_across_runs_too():
    for seed in range(30):
        web = random_web(seed)
        run = Simulation(web, seed).run(delay="auto", connections=4, max_time=9).run()
        check_manners(run.log, robots=web.robots, delay=0.1, connections=1)
        finished = Simulation(web, seed, trouble=0.2).run(delay="auto")
        check_auto_gaps(finished.log)


@pytest.mark.parametrize(
    ("seconds", "robots", "gap"),
    [(0.01, "", 0.1), (0.4, "", 0.4), (0.4, "Crawl-delay: 2", 2), (3, "Crawl-delay: 2", 3)],
)
def test_auto_waits_no_longer_than_it_must(seconds, robots, gap):
    web = star("https://a.test", 3, f"User-agent: *\n{robots}")
    web.seconds = dict.fromkeys(web.links, seconds)
    *_, first, second = Simulation(web, 0).run(delay="auto").log
    assert second.began - first.ended == pytest.approx(gap)


def test_auto_on_a_real_server_is_remembered_by_the_file(serve):
    server = serve({"/": page("/slow", "/a", "/b"), "/slow": Reply(wait=0.3), "*": ""})
    first = run("crawl", server.url, "--delay", "auto", "--connections", 8, "--max-pages", 2)
    assert "keeps one connection" in first.err
    run("crawl", server.url, "--no-max-pages")
    assert len(server.log) == 5
    check_auto_gaps(server.log)


def test_a_delay_that_is_neither_is_refused():
    assert run("crawl", "http://127.0.0.1:9/", "--delay", "soon").refused("--delay", "soon")
    with pytest.raises(sitewalk.InputError, match="or auto"):
        sitewalk.crawl("http://127.0.0.1:9/", delay="soon")


@pytest.mark.parametrize(
    "options",
    [{}, {"delay": "auto"}, {"delay": 0, "connections": 8}, {"max_pages": 150}, {"delay": 5}],
)
def test_the_estimate_is_near_the_time_that_the_queue_then_takes(options):
    seen = []
    Simulation(star("https://a.test", 400), 0).run(watcher=seen.append, **options)
    early = next(each for each in seen if each.pages == 60)
    assert early.remaining == pytest.approx(seen[-1].seconds - early.seconds, rel=0.35)


def test_the_estimate_is_that_of_the_slowest_host():
    slow, quick = (
        star("https://slow.test", 20, "User-agent: *\nCrawl-delay: 60"),
        star("https://quick.test", 200),
    )
    web = Web(slow.starts + quick.starts, slow.robots | quick.robots, slow.links | quick.links)
    seen = []
    Simulation(web, 0).run(watcher=seen.append)
    early = next(each for each in seen if each.seconds > 100)
    assert early.remaining == pytest.approx(seen[-1].seconds - early.seconds, rel=0.1)


def test_the_progress_line_shows_it(serve):
    server = serve({"/": page(*range(300)), "*": ""})
    shown = on_terminal("crawl", server.url, "--delay", 0.6, "--max-time", 3)
    assert re.search("about [34] min left", shown)


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(0.2, "1 s"), (100, "100 s"), (3000, "50 min"), (9e4, "25 h"), (9e5, "10 days")],
)
def test_an_estimate_is_rounded_to_what_matters(seconds, text):
    assert roughly(seconds) == text
