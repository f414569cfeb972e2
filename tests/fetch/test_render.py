"""`--render`, in real Chromium."""

import sys
import threading

import psutil
import pytest

import sitewalk
from tests.support.apps import APP_ROUTES, check_app, script
from tests.support.manners import check_manners
from tests.support.running import command, query, run, wait_until
from tests.support.server import Reply, redirect, text


@pytest.fixture(autouse=True)
def chromium(program):
    program("chromium")


@pytest.mark.parametrize("workers", [None, 1])
def test_a_client_rendered_app_is_crawled_whole(serve, crawl, workers):
    server = serve(APP_ROUTES)
    check_app(crawl(server.url, render=True, workers=workers, delay=0.05), server)
    check_manners(server.log, robots={server.origin: APP_ROUTES["/robots.txt"].body}, delay=0.05)


def test_a_script_shell_gets_a_hint_and_taking_it_works_on_the_same_file(serve):
    server = serve(APP_ROUTES)
    assert "--render" in run("crawl", server.url, "-o", "a.db").err
    assert "--render" not in run("crawl", server.url, "-o", "a.db", "--render").err
    assert len(run("find", "a.db", "Café").rows) == 1


def test_a_rendered_page_has_the_seconds_of_its_own_request(serve, fates):
    slow = Reply("document.title = 'Made'", type="text/javascript", wait=2)
    server = serve({"/": Reply("<script src=/a.js></script>", wait=0.2), "/a.js": slow})
    rows = fates(server, render=True)
    assert rows["/"].title == "Made" and 0.2 <= rows["/"].seconds < 2 <= rows["/a.js"].seconds


def test_the_browser_fetches_nothing_by_itself(serve, crawl):
    other = serve(
        {
            "/robots.txt": text("User-agent: *\nDisallow: /no"),
            "/lib.js": script("document.title = 'lib'"),
        },
        "127.0.0.2",
    )
    home = f"""<link rel=preconnect href={other.url}><link rel=icon href=/icon><img src=/img><video src=/video autoplay></video>
        <style>@font-face {{ font-family: f; src: url(/font) }} * {{ font-family: f; background: url(/bg) }}</style>text
        <iframe src={other.url}frame></iframe><script src=/hop.js></script><script src=/to-no.js></script><script>
        new WebSocket("ws://" + location.host + "/ws"); new EventSource("/events"); navigator.sendBeacon("/beacon");
        fetch("/post", {{method: "POST"}}); navigator.serviceWorker?.register("/sw.js"); window.open("/popup");
        new Worker(URL.createObjectURL(new Blob([`fetch("{other.url}no-worker")`])));
        alert("hi"); setTimeout(() => location.href = "/next", 50)</script>"""
    server = serve(
        {
            "/": home,
            "/hop.js": redirect(f"{other.url}lib.js"),
            "/to-no.js": redirect(f"{other.url}no.js"),
            "/next": "",
        }
    )
    assert next(crawl(server.url, render=True).pages()).title == "lib"
    assert sorted(server.targets) == ["/", "/hop.js", "/next", "/robots.txt", "/to-no.js"]
    assert other.targets == ["/robots.txt", "/lib.js"]


@pytest.mark.parametrize(
    "restless",
    [
        "setInterval(() => document.body.append('.'), 20)",
        "setInterval(() => fetch('/poll?' + Math.random()), 20)",
        "while (true);",
    ],
)
def test_a_page_that_never_settles_is_taken_as_it_is(serve, fates, restless):
    server = serve({"/": f"<body><script>document.title = 'Made'; {restless}</script>"})
    assert fates(server, render=True, timeout=4, delay=0.05)["/"].title == "Made"


def test_waiting_for_permits_does_not_count_against_the_deadline(serve, fates):
    steps = "for (const n of [1, 2, 3, 4, 5]) await fetch(`/${n}`); document.title = 'Late'"
    server = serve({"/": f"<script type=module>{steps}</script>"})
    assert fates(server, render=True, timeout=4, delay=1.6)["/"].title == "Late"


def test_a_browser_that_crashes_is_replaced(serve):
    crashed = threading.Event()
    server = serve(
        {
            "/": "<script src=a.js></script>",
            "/a.js": lambda _: crashed.wait(30) and script("document.title = 'Made'"),
        }
    )
    with psutil.Popen(command("crawl", server.url, "--render", "-o", "a.db")) as process:
        wait_until(lambda: "/a.js" in server.targets)
        next(each for each in process.children(recursive=True) if "chrom" in each.name()).kill()
        crashed.set()
    assert query("a.db", "SELECT title FROM pages WHERE depth = 0") == [("Made",)]


def test_a_driver_that_cannot_start_ends_the_crawl(serve, monkeypatch):
    server = serve({"/": "<script>document.write('Walrus')</script>"})
    monkeypatch.setenv("PLAYWRIGHT_NODEJS_PATH", sys.executable)  # it fails on JavaScript
    result = run("find", server.url, "Walrus", "--render")
    assert result.status == 2 and "could not be started" in result.err


def test_a_missing_browser_or_extra_names_the_command_that_installs_it(serve, monkeypatch):
    server = serve({"/": ""})
    assert run("crawl", server.url, "-q", "--render", "--browser", "no-such-browser").refused(
        "playwright install chromium"
    )
    monkeypatch.setitem(sys.modules, "playwright", None)
    with pytest.raises(sitewalk.SitewalkError, match=r"pip install.*\[render\]"):
        sitewalk.crawl(server.url, render=True)


@pytest.mark.parametrize("is_resumed", [False, True])
def test_a_sheet_that_the_browser_fetched_is_read_for_assets(serve, fates, is_resumed):
    home = """<link rel=stylesheet href=a.css><body>
    <script>document.body.style.background = "url(by-script)"</script>"""
    server = serve({"/": home, "/a.css": Reply("a { background: url(in-sheet) }", type="text/css")})
    if is_resumed:
        fates(server, "a.db", render=True)
    fates(server, "a.db", render=True, assets=True)
    assert sorted(server.targets) == ["/", "/a.css", "/by-script", "/in-sheet", "/robots.txt"]
