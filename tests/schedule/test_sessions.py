"""A lost session is noticed, and a closed area is not taken for one."""

import random

import pytest

from sitewalk import CrawlError
from tests.support.manners import check_manners
from tests.support.members import FORM, PAGES, PASSWORD, WALLS, Members
from tests.support.running import contents, query, run
from tests.support.server import Reply, page, redirect

ALICE = {"auth": f"alice:{PASSWORD}", "login": "/login"}
LOG_OUT = "<a href=/logout>Log out</a>"


def pages_in(server, file):
    rows = query(file, "SELECT url FROM pages WHERE title LIKE 'Page %'")
    return sorted(url.removeprefix(server.origin) for (url,) in rows)


def logins(server):
    return sum(hit.method == "POST" for hit in server.log)


@pytest.mark.parametrize("is_home_public", [False, True])
@pytest.mark.parametrize("wall", WALLS)
def test_it_stops_and_fresh_credentials_finish_the_crawl(serve, fates, wall, is_home_public):
    members = Members(wall=wall, lifetimes=[12], is_home_public=is_home_public)
    server, stale = serve({"*": members}), f"Cookie: sid={members.new_session()}"
    for _ in range(2):
        with pytest.raises(CrawlError, match="session was lost"):
            fates(server, "a.db", header=stale)
        answered = (
            "SELECT status, title FROM pages WHERE state = 'fetched' AND url LIKE '%/private/%'"
        )
        assert all(row[0] == 200 and row[1] != "Log in" for row in query("a.db", answered))
    fates(server, "a.db", header=f"Cookie: sid={members.new_session()}")
    assert pages_in(server, "a.db") == sorted(PAGES)


@pytest.mark.parametrize("seed", range(24))
def test_with_login_it_logs_in_again_and_misses_nothing(serve, fates, seed):
    rng = random.Random(seed)
    members = Members(
        wall=list(WALLS)[seed % len(WALLS)],
        lifetimes=[rng.randint(3, 14) for _ in range(2)],
        is_home_public=rng.random() < 0.5,
        extra=rng.choice(["", LOG_OUT]),
    )
    server = serve({"*": members})
    pace = rng.choice([{"delay": 0.005}, {"connections": 4}, {"connections": 16}])
    rows = fates(server, "a.db", **pace, **ALICE)
    check_manners(server.log, robots={server.origin: ""}, **pace)
    assert pages_in(server, "a.db") == sorted(PAGES) and logins(server) == 3
    assert rows["/private/39"].depth == 5


def test_a_login_that_fails_the_second_time_keeps_the_queue(serve):
    server = serve({"*": (members := Members(lifetimes=[9])), "/session": [members, FORM]})
    result = run("crawl", server.url, "--auth", ALICE["auth"], "--login", "/login", "-o", "a.db")
    assert result.refused("session was lost", "not accepted", "stays queued")
    assert logins(server) == 2


def test_logging_in_again_has_a_bound(serve):
    server = serve({"*": Members(lifetimes=[4] * 100)})
    result = run("crawl", server.url, "--auth", ALICE["auth"], "--login", "/login", "-o", "a.db")
    assert result.refused("session was lost again", "stays queued") and logins(server) == 5


def test_pages_that_only_lose_their_log_out_link_show_it_too(serve, fates):
    members = Members(lifetimes=[10], extra=LOG_OUT)

    def public_view(hit):
        reply = members(hit)
        return "<title>For guests" if isinstance(reply, Reply) and hit.target in PAGES else reply

    server = serve({"*": public_view})
    fates(server, "a.db", **ALICE)
    assert pages_in(server, "a.db") == sorted(PAGES) and logins(server) == 2


@pytest.mark.parametrize("log_out", ["", LOG_OUT])
@pytest.mark.parametrize("wall", WALLS)
def test_a_closed_area_is_no_lost_session(serve, fates, wall, log_out):
    staff = [f"/staff/{n}" for n in range(100)]
    server = serve({"*": Members(wall=wall, extra=log_out + page(*staff).replace("title", "b"))})
    rows = fates(server, "a.db", **ALICE)
    assert pages_in(server, "a.db") == sorted(PAGES) and logins(server) == 1
    assert {rows[each].state for each in staff} == {"fetched"}
    assert len(server.log) - len(set(server.targets)) < 40


def test_a_page_that_has_closed_since_the_last_run_is_no_lost_session(serve, fates):
    server = serve(
        {"/": LOG_OUT + page("/a/1", "/b"), "/a/1": LOG_OUT + page("/a/1/x"), "/b": LOG_OUT}
    )
    fates(server, "a.db", depth=1, auth="a:b")
    server.routes["/a/1"] = server.routes["/a/1/x"] = Reply(status=403)
    assert fates(server, "a.db", depth=2, auth="a:b")["/a/1/x"].status == 403


def test_a_log_out_link_that_a_script_made_is_not_asked_of_a_probe(serve, fates, program):
    program("chromium")
    made = f"<body><script>document.body.innerHTML += '{LOG_OUT}'</script>"
    server = serve({"/": made + page("/a"), "/a": made + page("/b"), "/b": made})
    fates(server, "a.db", depth=1, render=True, auth="a:b")
    assert fates(server, "a.db", depth=2, auth="a:b")["/b"].status == 200


def test_a_login_box_on_every_page_is_no_lost_session(serve, fates):
    box = FORM.replace("Log in</title>", "Acme forum - log in or sign up</title>")
    server = serve({"*": box + page(*range(20))})
    assert len(fates(server, header="Accept-Language: de")) == 21
    assert len(server.log) == 22


@pytest.mark.parametrize("wall", ["form", "redirect", "unnamed redirect"])
def test_stale_or_forgotten_cookies_at_the_start_cost_no_old_crawl(serve, wall):
    members = Members(wall=wall)
    server = serve({"*": members})
    arguments = ("crawl", server.url, "--fresh", "-o", "a.db", "--header")
    run(*arguments, f"Cookie: sid={members.new_session()}")
    before = contents("a.db")
    assert run(*arguments, "Cookie: sid=old").refused("is a login page", "earlier crawl")
    forgotten = run(*arguments[:-1])
    assert forgotten.refused("without the last crawl's credentials", "is a login page")
    assert contents("a.db") == before


def test_one_sites_lost_session_leaves_another_to_finish(serve, crawl):
    members = Members(lifetimes=[5])
    lost, well = serve({"*": members}), serve({"*": page(*range(30))}, "127.0.0.2")
    with pytest.raises(CrawlError, match="session was lost"):
        crawl([lost.url, well.url], header=f"Cookie: sid={members.new_session()}")
    assert len(well.log) == 32


def test_a_resumed_crawl_that_had_cookies_asks_for_its_start_again(serve, fates):
    def inner(hit):
        return "<title>In" if hit.headers.get("cookie") == "visit=1" else Reply(status=403)

    routes = {"/": redirect("/home", **{"Set-Cookie": "visit=1"}), "/home": page(1, 2), "*": inner}
    server = serve(routes)
    fates(server, "a.db", max_pages=2)
    server.log.clear()
    assert fates(server, "a.db", max_pages=9)["/2"].title == "In"
    fates(server, "a.db")
    assert server.targets == ["/", "/home", "/2"]


@pytest.mark.parametrize("embed", ["<img src=/file/{}>", "<link rel=stylesheet href=/file/{}>"])
def test_a_login_form_is_not_kept_as_a_file(serve, fates, embed):
    members = Members(wall="form", lifetimes=[3])

    def answer(hit):
        reply = members(hit)
        if "<title>Page" not in str(reply):
            return reply
        home = LOG_OUT + "".join(map(embed.format, range(6)))
        return home if hit.target == "/" else Reply("", type="text/css")

    server = serve({"*": answer})
    rows = fates(server, files=True, connections=1, **ALICE)
    assert {rows[f"/file/{n}"].content_type for n in range(6)} == {"text/css"}
    assert logins(server) == 2
