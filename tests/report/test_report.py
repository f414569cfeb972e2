"""What goes into a report. The `test_viewer_` files use one in a browser."""

from pathlib import Path

import pytest

from sitewalk.report import map_data
from tests.support.reports import Report
from tests.support.running import run
from tests.support.server import Reply, page, redirect, text


def test_the_map_has_pages_and_dead_ends_and_sees_through_redirects(report_of):
    written = report_of(
        {
            "/robots.txt": text("User-agent: *\nDisallow: /private"),
            "/": page("/old", "/moved-away", "/private", "/a.pdf", "https://other.test/"),
            "/old": redirect("/new"),
            "/moved-away": redirect("/gone"),
            "/new": page("/", "/new"),
            "/a.pdf": Reply("%PDF", type="application/pdf"),
        }
    )
    kinds = {path: written.row(path).kind for path in written.mapped}
    assert kinds == {"/": "page", "/new": "page", "/gone": "error", "/private": "forbidden", "/a.pdf": "file"}  # fmt: skip
    assert written.links == {("/new", "/"), *(("/", path) for path in kinds if path != "/")}
    assert written.row("/old").kind == "redirect"
    assert written.row("/gone").links_in == 1
    assert written.rows[-1].status == "off-site"


def test_a_nofollow_link_is_a_click_but_passes_no_rank(serve, crawl):
    routes = {"/": page("/a", extra='<a rel="nofollow" href="/b">b</a>'), "/a": "a", "/b": "b"}
    site = crawl(serve(routes).url, "site.db")
    site.report("report.html")
    written = Report()
    assert written.parent_of("/b") == "/"
    ranks = {each.url: each.rank for each in site.rank()}
    assert {row.url: row.rank for row in written.rows} == pytest.approx(ranks, rel=1e-3)


def test_a_cut_keeps_click_paths_whole_and_is_told(report_of, monkeypatch, caplog):
    monkeypatch.setattr("sitewalk.questions.graph.SOURCES_AT_ONCE", 2)
    monkeypatch.setattr(map_data, "MOST_MAPPED_PAGES", 4)
    monkeypatch.setattr(map_data, "MOST_LISTED_PAGES", 6)
    monkeypatch.setattr(map_data, "MOST_MAPPED_LINKS", 3)
    fans = [f"/fan{number}" for number in range(8)]
    written = report_of(
        {"/": page("/way"), "/way": page("/star"), "/star": page(*fans), "*": page("/star")}
    )
    assert written.mapped == ["/", "/way", "/star", "/fan0"]
    assert written.links == {("/", "/way"), ("/way", "/star"), ("/star", "/fan0")}
    for words in "shows 4 of 11 pages", "leaves out 1 link", "holds 6 of 11 URLs":
        assert words in written.html and words in caplog.text


def test_a_links_words_stay_as_the_page_has_them(report_of):
    written = report_of({"/": lambda hit: f'<a href="/gone">{hit.origin}/gone</a>'})
    assert written.row("/gone").url in written.crawl["texts"]


def test_a_report_with_a_workbooks_name_says_so_and_replaces_no_workbook(report_of):
    report_of({"/": page()})
    for _ in range(2):
        misnamed = run("report", "site.db", "-o", "report.xlsx")
        assert misnamed.status == 0 and "It is HTML" in misnamed.err
    Path("client.xlsx").write_bytes(b"PK")
    assert run("report", "site.db", "-o", "client.xlsx").refused("would replace")
    assert Path("client.xlsx").read_bytes() == b"PK"


def test_a_crawl_without_a_page_still_has_a_report(serve):
    assert run("crawl", serve({}).url, "-o", "site.db").status == 2
    assert run("report", "site.db").status == 0
    assert [(row.kind, row.status) for row in Report().rows] == [("error", 404)]


def test_a_folder_goes_by_its_public_address():
    Path("site").mkdir()
    Path("site/index.html").write_text(page("a.html"))
    assert run("report", "site", "--site-url", "https://shop.test").status == 0
    assert [row.address for row in Report().rows[:2]] == ["https://shop.test/", "https://shop.test/a.html"]  # fmt: skip


def test_the_same_crawl_gives_the_same_bytes(report_of):
    first = report_of({"/": page("/a", "/b"), "/a": page("/b")})
    assert run("report", "site.db", "-o", "again.html").status == 0
    assert Report("again.html").html == first.html


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("{oops", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[]", 'no list called "edges"'),
        ('{"edges": [["a", "b"], ["a", 1]]}', "edge 2 is not a pair"),
    ],
    ids=["broken", "deep", "list", "pair"],
)
def test_a_wrong_edges_file_is_refused(content, why):
    Path("graph.json").write_text(content)
    assert run("report", "graph.json").refused("graph.json is not an edges file", why)
    assert not Path("report.html").exists()


def test_mistakes_are_refused_before_any_work(serve):
    server = serve({"/": page()})
    Path("graph.json").write_text('{"edges": []}')
    assert run("report", "graph.json", "-o", "graph.json").refused("write over")
    assert run("report", "graph.json", "--depth", "1").refused("is a file")
    assert run("report", server.url, "-o", "nowhere/report.html").refused("no folder")
    assert not server.log


def test_a_page_with_two_urls_is_one_dot(report_of, caplog):
    home = page("/a", "/gone")
    written = report_of({"/": home, "/index.html": home, "/a": page("/index.html")})
    assert sorted(written.mapped) == ["/", "/a", "/gone"]
    assert written.links == {("/", "/a"), ("/a", "/"), ("/", "/gone")}
    assert (written.row("/index.html").kind, written.row("/gone").links_in) == ("alias", 1)
    assert written.problems["broken-link", "/gone"] == [("/gone", "/", 1)]
    assert "3 pages" in written.words and "1 page repeats another" in written.words
    assert (written.data["crawl"]["pageCount"], caplog.text) == (2, "")
