"""Routes such as `#/guide`. One rendered crawl, made in two runs, serves most of these tests."""

from pathlib import Path

import pytest

import sitewalk
from sitewalk.parse.followed_links import LinkChooser
from sitewalk.parse.page import read_page
from sitewalk.parse.resolver import Resolver
from sitewalk.web.headers import Headers
from tests.support.apps import script
from tests.support.manners import check_manners
from tests.support.running import run
from tests.support.server import Server, redirect, text

ROBOTS = "User-agent: *\nDisallow: /shut$"
APP = {
    "/robots.txt": text(ROBOTS),
    "/": "<!doctype html><title>App</title><div id=app></div><script src=/app.js></script>",
    "/old": redirect("/"),
    "/app.js": script("""
        const links = (...hrefs) => hrefs.map(href => `<a href="${href}">go</a>`).join(" ");
        const views = {
          "": `<h1 id=top>Birds</h1><p class=card><a href="#!/bird?id=1">Tern</a></p>` + links(
            "#top", "#/", "#/guide?", "#/guide#usage", "#/guide#usgae", "#/gone", "#/moved",
            "/old#/guide", "/shut#/guide", "#/logout", "#/birds/3/delete"),
          "#!/bird?id=1": "<h1>Tern</h1><p class=latin>Sterna hirundo</p>",
          "#/guide": `<main id=main class=markdown-section><h1>Guide</h1><h2 id=usage>Usage</h2>
            <p>Bring binoculars.</p>${links("#/guide?id=usage", "#usage")}</main>`,
        };
        if (location.hash === "#/moved") location.replace("#/guide");
        app.innerHTML = views[location.hash] ?? "<h1>Page not found</h1>";
    """),
}
PAGES = ["", "#!/bird?id=1", "#/guide"]


@pytest.fixture(scope="module")
def server():
    server = Server(APP)
    yield server
    server.stop()


@pytest.fixture(scope="module")
def site(server, program, tmp_path_factory):
    program("chromium")
    file = tmp_path_factory.mktemp("routes") / "a.db"
    sitewalk.crawl(server.url, file, render=True, depth=0, delay=0.01).close()
    with sitewalk.crawl(server.url, file, depth=None) as site:
        yield site


def page_urls(site):
    return sorted(row.url for row in site.pages() if row.content_type == "text/html" and row.title)


def test_routes_are_pages_and_places_are_not(site, server):
    routes = {
        row.url.removeprefix(server.url): row.status or row.reason
        for row in site.pages()
        if "#" in row.url
    }
    assert routes == {
        "#!/bird?id=1": 200,
        "#/guide": 200,
        "#/gone": 404,
        "#/moved": 302,
        "old#/guide": 302,
        "shut#/guide": "robots",
        "#/logout": "action",
        "#/birds/3/delete": "action",
    }
    assert site.page("#/moved").url == site.page("/old#/guide").url == f"{server.url}#/guide"
    assert site.page("#/guide").links == [f"{server.url}#/guide"]


def test_the_routes_of_a_document_share_one_request_in_each_run(site, server):
    assert sorted(server.targets) == ["/", "/", "/app.js", "/old", "/robots.txt"]
    check_manners(server.log, robots={server.origin: ROBOTS}, delay=0.01)


def test_check_and_audit_find_a_missing_route_and_a_missing_place(site, server):
    broken = {f"{server.url}#/gone", f"{server.url}#/guide#usgae"}
    assert {problem.url for problem in site.check()} == broken
    assert broken <= {problem.url for problem in site.audit()}
    site.report("report.html")
    assert Path("report.html").stat().st_size


def test_search_and_extract_lead_to_routes(site, server):
    assert [hit.section for hit in site.search("binoculars")] == [f"{server.url}#/guide#usage"]
    rows = site.extract({"bird": "a@href", "bird.latin": ".latin"}, each=".card")
    assert [row["bird.latin"] for row in rows] == ["Sterna hirundo"]


def test_exports_keep_routes_apart(site, server):
    for kind, path in (("markdown", "text"), ("mirror", "copy"), ("warc", "a.warc")):
        site.export(kind, path)
    assert len(list(Path("text").rglob("*.md"))) == len(PAGES)
    assert sum("Sterna" in file.read_text() for file in Path("copy").glob("*/*.html")) == 1
    with sitewalk.open_warc("a.warc") as archived:
        assert page_urls(archived) == page_urls(site) == [server.url + each for each in PAGES]
    site.export("sitemap", "sitemap.xml")
    assert Path("sitemap.xml").read_text().count("<loc>") == 1


def test_without_render_a_route_is_a_fragment_and_a_shell_gets_a_hint(serve, fates, caplog):
    server = serve({"/": "<nav><a href=#/a>A</a><a href=/b#!/c>B</a></nav>" + APP["/"], "/b": "B"})
    assert sorted(fates(server, "a.db", start="/#/a")) == ["/", "/app.js", "/b"]
    assert caplog.text.count("--render") == 1
    assert "--render" in run("find", "a.db", "Tern").err


@pytest.mark.parametrize(
    "markup",
    ["<a class=next href=#/list/2></a>", "<meta http-equiv=refresh content='0; url=#/list/2'>"],
)
def test_follow_chooses_among_the_routes_of_one_document(markup):
    page, links = read_page(
        "http://a.test/#/list",
        f"{markup}<a href=#/about></a>".encode(),
        Headers.of("HTTP/1.1 200 OK", []),
        Resolver(keeps_routes=True),
        follow=LinkChooser([".next"]),
    )
    linked = {url for each in links for url in each.urls}
    assert linked - page.passed_over == {"http://a.test/#/list/2"}
