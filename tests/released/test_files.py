"""A crawl file that a release wrote opens whole, and its crawl goes on."""

import shutil
from pathlib import Path

import pytest

import sitewalk
from tests.released.kept_site import OPTIONS, ROUTES, START
from tests.support.running import contents, query, run


def kept(name):
    return shutil.copy(Path(__file__).with_name(f"format-1-{name}.db"), "old.db")


@pytest.fixture
def server(serve, monkeypatch):
    server = serve(dict(ROUTES))
    monkeypatch.setenv("http_proxy", server.origin)
    return server


def test_a_finished_crawl_is_what_today_gives(server):
    sitewalk.crawl(START, "new.db", **OPTIONS).close()
    assert contents(kept("finished")) == contents("new.db")


@pytest.mark.parametrize(
    "question",
    [
        *("pages", "links", "why /g", "find otter", "search otter", "rank", "check", "images"),
        *(
            "extract t=title",
            "export --to gexf -o /dev/stdout",
            "export --to sitemap -o /dev/stdout",
        ),
    ],
)
def test_a_question_gets_the_same_answer_and_leaves_the_format(server, question):
    sitewalk.crawl(START, "new.db", **OPTIONS).close()
    name, *rest = question.split()
    old, new = (run(name, file, *rest) for file in (kept("finished"), "new.db"))
    assert (old.status, old.out) == (new.status, new.out) and old.out.count("\n") > 1
    assert query("old.db", "PRAGMA user_version") == [(1,)]


@pytest.mark.parametrize("wider", [{}, {"depth": 9, "assets": True}])
@pytest.mark.parametrize("name", ["finished", "interrupted"])
def test_it_goes_on_and_asks_for_nothing_twice(server, name, wider):
    answered = {url for (url,) in query(kept(name), "SELECT url FROM pages WHERE status")}
    sitewalk.crawl(START, "old.db", **wider).close()
    assert answered.isdisjoint(server.targets) and len(server.log) == len(set(server.targets))
    sitewalk.crawl(START, "new.db", **OPTIONS | wider).close()
    assert contents("old.db") == contents("new.db")
