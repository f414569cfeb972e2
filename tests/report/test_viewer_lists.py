"""The tables and their panels in a real browser: filters, downloads, links and Back."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

from playwright.sync_api import expect

import sitewalk
from tests.support.healthy import healthy, links
from tests.support.reports import DOCS, FORMULA, GARDENS, LONG_TARGETS
from tests.support.running import run
from tests.support.server import page, text


def path_of(url):
    return urlsplit(url).path


def test_the_first_thing_to_fix_leads_to_every_page_and_line(view, report):
    with sitewalk.open(report.with_name("new.db")) as site:
        true = {(p.page, p.line) for p in site.check() if p.url.endswith("/gone")}
    viewer = view("")
    expect(viewer.at("#first li").last).to_be_in_viewport()
    viewer.at("#first li a").first.click()
    expect(viewer.at("#places")).to_contain_text(f"In {len(true)} places on {len(true)} pages.")
    seen = []
    for _ in range(2):
        seen += zip(viewer.column("#places", "page"), viewer.column("#places", "line"), strict=True)
        viewer.at("#places .pager button", has_text="Next").dispatch_event("click")
    shown = {(page.split()[0], int(line)) for page, line in seen}
    assert len(true) > 100 and shown == {(unquote(path_of(page)), line) for page, line in true}
    rows = viewer.download_rows(viewer.at("#places .csv"))
    assert {(row["page"], int(row["line"])) for row in rows} == true


def test_the_filters_of_problems_hold_together_and_narrow_the_places(view):
    viewer = view("problems")
    viewer.choose("problems", severity="error", rule="broken-link", status="404", section="docs")
    assert viewer.column("#problems", "url") == ["/gone"]
    assert viewer.column("#problems", "places") == ["121 of 130"]
    viewer.choose("problems", depth="1")
    rows = viewer.download_rows(viewer.at("#problems .csv", has_text="every place"))
    assert [(path_of(row["page"]), row["line"]) for row in rows] == [("/docs/", "4")]
    viewer.at("#problems .choosable").click()
    expect(viewer.at("#places tbody tr")).to_have_count(1)
    viewer.choose("problems", severity="notice")
    expect(viewer.at("#places")).to_be_hidden()
    expect(viewer.at("#problems .empty")).to_have_text("Nothing matches these filters.")
    viewer.tab.get_by_role("button", name="Clear filters").click()
    viewer.at("#problems input").fill("gärten")
    assert viewer.column("#problems", "url") == ["/gone", "/blog/lost"]
    rows = viewer.download_rows(viewer.at("#problems .csv", has_text="every place"))
    assert [row["text"] for row in rows] == ["go", f"'{FORMULA}"]


def test_pages_are_filtered_by_their_problems_sorted_and_downloaded(view):
    viewer = view("pages")
    viewer.choose("pages", section="docs", depth="2", status="200", severity="error")
    for _ in range(2):
        viewer.at("#pages th button", has_text="URL").click()
    assert viewer.column("#pages", "url") == DOCS[::-1][:100]
    rows = viewer.download_rows(viewer.at("#pages .toolbar .csv"))
    assert [path_of(row["url"]) for row in rows] == DOCS[::-1]
    viewer.choose("pages", rule="missing-description")
    expect(viewer.at("#pages output")).to_contain_text("0 of ")
    viewer.choose("pages", severity="notice")
    assert viewer.column("#pages", "url") == ["/docs/7"]


def test_each_bar_leads_to_a_list_of_as_many_rows(view):
    viewer = view("")
    bars = viewer.at(".bars tr:has(a)")
    assert bars.count() >= 9
    for index in range(bars.count()):
        count = bars.nth(index).locator("td").text_content()
        bars.nth(index).locator("a").dispatch_event("click")
        assert viewer.at(".view:visible .toolbar output").text_content().split()[0] == count
    viewer.at("nav a", has_text="Overview").click()
    rows = viewer.download_rows(viewer.at("[data-csv=statuses] + .csv"))
    assert {"Status": "404 Not Found", "URLs": "4"} in rows
    top = viewer.download_rows(viewer.at("[data-csv=top-pages] + .csv"))
    assert top[0]["URL"].startswith("http://")


def test_back_reload_and_the_tabs_keep_the_filter_and_the_selection(view):
    viewer = view("pages")
    viewer.at("#pages input").press_sequentially("doc")
    viewer.choose("pages", depth="2")
    viewer.at("#pages th button", has_text="URL").click()
    viewer.at("#pages .pager button", has_text="Next").click()
    viewer.at("#pages .choosable", has_text="/docs/110").click()

    def is_as_left():
        expect(viewer.at("#page-details h2")).to_have_text("Doc /docs/110")
        expect(viewer.at("#pages input")).to_have_value("doc")
        expect(viewer.at("#pages [name=depth]")).to_have_value("2")
        expect(viewer.at("#pages tr[aria-current]")).to_contain_text("/docs/110")
        return viewer.column("#pages", "url") == DOCS[100:]

    viewer.tab.reload()
    assert is_as_left()
    viewer.tab.get_by_role("link", name="Show on the map").click()
    expect(viewer.at("#selection h2")).to_have_text("Doc /docs/110")
    viewer.tab.go_back()
    assert is_as_left()
    viewer.at("nav a", has_text="Problems").click()
    viewer.at("nav a", has_text="Pages").click()
    assert is_as_left()
    for _ in range(7):  # one for each step, and only one for the typing
        viewer.tab.go_back()
    expect(viewer.at("#pages input")).to_have_value("")
    assert viewer.tab.url.endswith("#pages")


def test_an_address_that_names_nothing_does_no_harm(view):
    viewer = view("nowhere?page=1")
    expect(viewer.at("#overview")).to_be_visible()
    for name in "map", "pages", "problems", "changes":
        fields = "page=/none&problem=x&sort=constructor&from=-3&colour=toString&depth=x&q=%"
        viewer.tab.evaluate("(hash) => (location.hash = hash)", f"{name}?{fields}")
        expect(viewer.at(f"#{name}")).to_be_visible()
        expect(viewer.at(".details:visible")).to_have_count(0)


def test_the_map_finds_a_page_however_its_url_is_written(view, report):
    with sitewalk.open(report.with_name("new.db")) as site:
        origin = next(site.pages()).url.rstrip("/")
    viewer = view()
    for query, title in [
        (origin + GARDENS, "Our gardens"),
        (f"{origin}/", "Home"),
        ("gärten", "Our gardens"),
        (f"{origin.replace('http', 'https')}/docs/1#part", "Doc /docs/1"),
        ("GA\u0308RTEN", "Our gardens"),
        (f" {origin}/blog/moved ", "Landed"),
        (f"{origin}/blog/gärten", "Our gardens"),
        ("/docs", "Docs"),
    ]:
        viewer.find(query)
        expect(viewer.at("#selection h2")).to_have_text(title)


def test_the_click_path_is_that_of_why(view, report):
    viewer = view()
    with sitewalk.open(report.with_name("new.db")) as site:
        for path in "/blog/both", "/blog/framed", "/blog/refreshed", "/blog/landed", "/gone":
            viewer.find(path)
            steps = viewer.at("#selection .path li small").all_text_contents()
            assert steps == [path_of(url) for url in site.why(path).path] and len(steps) > 1
    viewer.tab.evaluate("location.hash = 'pages?q=framed&page=/blog/framed'")
    expect(viewer.at("#page-details .incoming h3 small")).to_have_text("1")
    assert viewer.column("#pages", "in") == ["1"]


def test_a_new_problem_leads_to_its_places(view):
    viewer = view("")
    viewer.tab.get_by_role("link", name="1 fixed").click()
    assert viewer.at("#changes td.main").all_inner_texts() == ["/mended\nOn /"]
    [row] = viewer.download_rows(viewer.at("#changes .csv"))
    assert row["first_page"] + "mended" == row["url"]
    viewer.choose("changes", group="changed", kind="title")
    [row] = viewer.download_rows(viewer.at("#changes .csv"))
    assert (row["before"], row["now"]) == ("Gardens", "Our gardens")
    viewer.choose("changes", group="new", kind="")
    viewer.at("#changes tbody a", has_text="spring").click()
    expect(viewer.at("#places tbody")).to_contain_text("/blog/long")
    assert sorted(viewer.column("#problems", "url")) == sorted(LONG_TARGETS)


def test_a_folders_addresses_open_its_files(view):
    Path("site/my guide").mkdir(parents=True)
    Path("site/index.html").write_text(healthy("Home", body=links("my%20guide/")))
    Path("site/my guide/index.html").write_text(healthy("Guide", body='<img src="no.png" alt="">'))
    assert run("report", "site").status == 0
    viewer = view("", "report.html")
    assert "localhost" not in viewer.at("body").text_content().partition("H4sI")[0]
    viewer.at("#first li a", has_text="no.png").click()
    file = Path("site/my guide/index.html").resolve().as_uri()
    expect(viewer.at("#places a.url")).to_have_attribute("href", file)
    viewer.at("#places tbody a").first.click()
    expect(viewer.at("#page-details a.url")).to_have_attribute("href", file)


def test_the_manners_record_shows_each_run_and_every_host_and_rule(view, serve, crawl):
    others = [serve({}, f"127.0.1.{n}").url for n in range(10, 23)]
    barred = [f"/no{n}/" for n in range(13)]
    rules = "User-agent: *\nDisallow: /private\n" + "".join(f"Disallow: {p}\n" for p in barred)
    routes = {"/": page("/private", "/a"), "/a": page(*barred, *others), "*": page()}
    server = serve(routes | {"/robots.txt": text(rules)})
    crawl(server.url, "a.db", ignore_robots=True, user_agent="First", depth=1).close()
    again = {"ignore_robots": False, "user_agent": "Second", "depth": None, "external": True}
    crawl(server.url, "a.db", **again).report("report.html")
    viewer = view("manners", "report.html")
    for name, words in [
        ("run-1-settings", "First"),
        ("run-2-settings", "Second"),
        ("run-1-forbidden", f"{server.url}private"),
    ]:
        expect(viewer.at(f"[data-csv={name}]").get_by_text(words, exact=True)).to_be_visible()
    expect(viewer.at("[data-csv=run-2-hosts] tbody tr:visible", has_text="127.0.1.")).to_have_count(13)  # fmt: skip
    expect(viewer.at("[data-csv=robots-txt-rules] tbody tr:visible", has_text="/no")).to_have_count(13)  # fmt: skip
