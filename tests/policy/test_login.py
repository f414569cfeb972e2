"""`--login`, and the password."""

import os
import subprocess
from pathlib import Path

import pytest

from sitewalk import CrawlError, InputError
from tests.support.manners import check_manners
from tests.support.members import FORM, PAGES, PASSWORD, Members
from tests.support.running import command, query, run
from tests.support.server import Reply, page, redirect, reset, text
from tests.support.systems import open_terminal

ALICE = {"auth": f"alice:{PASSWORD}", "login": "/login"}
WELCOME = Reply("Hello", headers={"Set-Cookie": "sid=1"})


def posts(server):
    return [hit for hit in server.log if hit.method != "GET"]


@pytest.mark.parametrize("workers", [0, 2])
def test_it_logs_in_as_a_person_does_and_keeps_its_manners(serve, workers):
    rules = "User-agent: *\nDisallow: /login\nDisallow: /session\nCrawl-delay: 0.01"
    server = serve({"*": Members(extra=page("/login")), "/robots.txt": text(rules)})
    environment = {**os.environ, "SITEWALK_PASSWORD": PASSWORD}
    arguments = ("crawl", server.url, "--auth", "alice", "--login", f"{server.url}login")
    result = run(*arguments, "--workers", workers, "-o", "a.db", env=environment)
    assert result.status == 0 and "41 pages" in result.err
    assert server.targets[:4] == ["/robots.txt", "/login", "/session", "/"]
    (post,) = posts(server)
    assert (
        post.headers["referer"] == f"{server.url}login" and post.headers["origin"] == server.origin
    )
    assert not any("authorization" in hit.headers for hit in server.log)
    check_manners(server.log, robots={server.origin: "User-agent: *\nCrawl-delay: 0.01"})
    assert not any(
        each in Path("a.db").read_text("latin-1") + result.err for each in ("p&ss", "p%26ss")
    )
    server.log.clear()
    assert "Nothing is left" in run(*arguments, "-o", "a.db", env=environment).err
    assert server.log == []


def test_the_password_is_asked_for_on_a_terminal(serve):
    server = serve({"*": Members()})
    ours, theirs = open_terminal()
    arguments = command("crawl", server.url, "--auth", "alice", "--login", "/login", "-o", "a.db")
    terminal = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(arguments, start_new_session=True, **terminal) as process:
        assert b"Password" in os.read(ours, 100)
        os.write(ours, f"{PASSWORD}\n".encode())
    assert process.returncode == 0 and b"p&ss" not in os.read(ours, 10_000)
    assert query("a.db", "SELECT count(*) FROM pages WHERE status = 200") == [(len(PAGES),)]


def test_without_a_terminal_it_is_not_asked_for(serve):
    result = run("crawl", serve({}).url, "--auth", "alice", stdin=subprocess.DEVNULL)
    assert result.refused("SITEWALK_PASSWORD")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (FORM, "not accepted"),
        (redirect("/login?failed=1"), "not accepted"),
        (redirect("/home?error=1"), "not accepted"),
        (Reply(status=401), "not accepted"),
        (Reply("Non", 403), "answered 403"),
        (Reply("<p>Invalid password.", headers={"Set-Cookie": "flash=1"}), "not accepted"),
        ("Falsches Kennwort", "set no cookie"),
        (Reply(status=503), "answered 503"),
        (redirect("/other", 307), "answered 307"),
        (reset, "sent once"),
    ],
)
def test_a_failed_login_is_tried_once_and_nothing_is_crawled(serve, answer, cause):
    server = serve({"/": "Open to all", "*": FORM, "/home?error=1": "Oh", "/session": answer})
    result = run("crawl", server.url, "--auth", "alice:SECRET", "--login", "/login")
    assert result.refused("Could not log in", cause) and "SECRET" not in result.err
    assert len(posts(server)) == 1 and "/" not in server.targets


@pytest.mark.parametrize(
    ("form", "target", "body"),
    [
        ("<form method=POST><input name=u><input type=password name=p>", "/in", "u=%C3%A9&p=x"),
        (
            "<table><form method=post action=s><tr><td><input name=u><input type=password name=p>",
            "/s",
            "u=%C3%A9&p=x",
        ),
        (
            "<form id=f method=post accept-charset=latin1> </form>"
            "<input form=f type=email name=u><input form=f type=password name=p>",
            "/in",
            "u=%E9&p=x",
        ),
        (
            "<form method=post action=/register><input name=n><input type=password name=q></form>"
            "<form method=post><input name=n><input type=password name=a><input type=password></form>"
            "<form><input name=db value=d><input name=login><input name=decoy><input type=password "
            "name=p><input type=checkbox name=keep checked><input type=checkbox name=no>"
            "<input name=off disabled><select name=in><option>de<option selected>en</select>"
            "<button formmethod=post formaction=/s?csrf=1 name=go>Go</button><button name=back>",
            "/s?csrf=1",
            "db=d&login=%C3%A9&decoy=&p=x&keep=on&in=en&go=",
        ),
        ("<form method=post><input type=password name=p>", "/in", "p=x"),
    ],
)
def test_the_form_is_sent_as_a_browser_would(serve, fates, form, target, body):
    form = Reply(f"<meta charset=utf-8>{form}", 401)
    server = serve({"/": "", "*": lambda hit: WELCOME if hit.method == "POST" else form})
    fates(server, auth="é:x", login="in")
    assert [(hit.target, hit.body.decode()) for hit in posts(server)] == [(target, body)]
    assert server.log[-1].headers["cookie"] == "sid=1"


@pytest.mark.parametrize(
    ("login_page", "cause"),
    [
        ("<form method=post action=OTHER><input type=password name=p>", "not a start site"),
        ("<form><input name=u><input type=password name=p>", "POST"),
        ("<form method=post><input name=u><button>Next", "no login form"),
        ("<form method=post><input type=password name=p><button>Sign up", "no login form"),
        ("<form method=post><input type=password name=p><button>Delete account", "no login form"),
        ("REDIRECT", "only to a start site"),
    ],
)
def test_the_password_goes_to_nothing_else(serve, fates, login_page, cause):
    other = serve({"*": FORM}, "127.0.0.2")
    reply = (
        redirect(other.url) if login_page == "REDIRECT" else login_page.replace("OTHER", other.url)
    )
    server = serve({"/login": reply, "*": ""})
    with pytest.raises(CrawlError, match=cause):
        fates(server, **ALICE)
    assert posts(server) == other.log == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"login": "/login"}, "--auth"),
        ({"login": "https://other.test/login", "auth": "a:b"}, "start site"),
        ({"login": "http://a.test/login", "auth": "a:b"}, "start site"),
    ],
)
def test_a_login_that_cannot_be_is_refused_at_once(crawl, options, cause):
    with pytest.raises(InputError, match=cause):
        crawl("https://a.test/", **options)


@pytest.mark.parametrize(
    ("onward", "is_asked"),
    [("/admin", False), ("/nuke", False), ("/x?_wpnonce=1", False), ("/cb?ticket=a1b2c3d4", True)],
)
def test_where_a_login_leads_passes_the_gate_as_usual(serve, fates, onward, is_asked):
    routes = {"/robots.txt": text("User-agent: *\nDisallow: /admin"), "/login": FORM}
    routes["*"] = "Yesterday, a login failed for bob"
    server = serve({**routes, "/session": redirect(onward, **{"Set-Cookie": "sid=1"})})
    assert fates(server, exclude="/nuke", **ALICE)["/"].status == 200
    assert (onward in server.targets) == is_asked


@pytest.mark.parametrize("step", ["GET", "POST"])
@pytest.mark.parametrize("onward", ["/wiki.php?id=barred", "/wiki.php?id=a&do=revert"])
def test_the_logins_exemption_does_not_cover_the_rest_of_its_script(serve, step, onward):
    form = "<form method=post><input name=u><input type=password name=p>"
    away = redirect(onward, **{"Set-Cookie": "sid=1"})
    server = serve(
        {
            "/robots.txt": text("User-agent: *\nDisallow: /*barred\nDisallow: /*login"),
            "/wiki.php?do=login": lambda hit: away if hit.method == step else form,
            "*": "",
        }
    )
    result = run("crawl", server.url, "--auth", "a:b", "--login", "/wiki.php?do=login")
    assert result.status == (0 if step == "POST" else 2)
    assert onward not in server.targets


def test_a_redirect_to_the_login_form_or_back_to_it_is_part_of_the_login(serve):
    rules = text("User-agent: *\nDisallow: /in\nDisallow: /users")
    routes = {"/robots.txt": rules, "/in": redirect("/users/sign_in")}
    form = "<form method=post><input name=u><input type=password name=p>"
    back = redirect("/users/sign_in?again", **{"Set-Cookie": "flash=1"})
    server = serve({**routes, "*": lambda hit: back if hit.method == "POST" else form})
    assert run("crawl", server.url, "--auth", "a:b", "--login", "/in").refused("not accepted")
    assert server.targets[-1] == "/users/sign_in?again"


def test_a_guest_who_lands_on_the_login_page_is_told_how_to_log_in(serve, fates, caplog):
    server = serve({"*": Members()})
    fates(server, start="/login")
    fates(server, **ALICE)
    assert "redirects to a login page" not in caplog.text
    fates(server)
    assert caplog.text.count("redirects to a login page") == 1
