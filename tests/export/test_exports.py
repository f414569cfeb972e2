"""Each export, opened with the tool that it is for."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import networkx
import pytest
from fastwarc.warc import ArchiveIterator, WarcRecordType
from lxml import etree

import sitewalk
from sitewalk.export import sitemap
from tests.support.running import command, run
from tests.support.server import Reply, page, redirect

TITLE = 'A "b" <c> & \\ é'


@pytest.fixture
def server(serve):
    routes = {
        "/": page(
            "/a",
            "/a",
            "/a/b",
            "/old",
            "/gone",
            "/hidden",
            "/copy?x&y=\\",
            "http://b.test/",
            title=f"{TITLE}\x01",
        ),
        "/a": Reply(gzip.compress(b"<p>\xe9"), headers={"Content-Encoding": "gzip"}),
        "/a/b": """<title>B</title><nav><a href=/>Menu</a></nav><h1>Head</h1><p>See <a href="../a#x">this</a>,
            <a href="javascript:go()">that</a> and &lt;script&gt;.<img data-src=i.png alt=I><script>hide</script><footer>End</footer>""",
        "/old": redirect("/a"),
        "/hidden": "<meta name=robots content=noindex>",
        "/copy?x&y=\\": "<link rel=canonical href=/a>",
    }
    server = serve(routes)
    run("crawl", server.url, "-o", "a.db")
    return server


@pytest.mark.parametrize("kind", ["graphml", "gexf"])
def test_graphs_open_in_networkx(server, kind):
    assert run("export", "a.db", "--to", kind, "-o", "g").status == 0
    graph = getattr(networkx, f"read_{kind}")("g")
    home = graph.nodes[server.url]
    assert (type(graph), len(graph), graph.size()) == (networkx.DiGraph, 7, 9)
    assert (home["depth"], home["status"], home["title"]) == (0, 200, f"{TITLE}\ufffd")
    assert sum(rank for _, rank in graph.nodes(data="rank")) == pytest.approx(1)
    assert graph.has_edge(f"{server.url}old", f"{server.url}a")


def test_dot_opens_in_graphviz(server, program):
    run("export", "a.db", "--to", "dot", "-o", "g.dot")
    graph = json.loads(subprocess.check_output([program("dot"), "-Tjson0", "g.dot"]))
    assert (len(graph["objects"]), len(graph["edges"]), graph["objects"][0]["status"]) == (
        7,
        9,
        "200",
    )


def test_edges(server):
    run("export", "a.db", "--to", "edges", "-o", "e.json")
    graph = json.loads(Path("e.json").read_text())
    assert (graph["base_url"], graph["edges"][0], len(graph["edges"])) == (
        server.url,
        [server.url, f"{server.url}a"],
        8,
    )


def locations(path):
    return [
        each.text
        for each in etree.parse(path).iter("{http://www.sitemaps.org/schemas/sitemap/0.9}loc")
    ]


def test_the_sitemap_has_only_pages_that_want_to_be_found_and_splits(server, monkeypatch):
    run(
        "export",
        server.url,
        "--site-url",
        "https://live.test/docs",
        "--to",
        "sitemap",
        "-o",
        "s.xml",
    )
    assert locations("s.xml") == [f"https://live.test/docs/{path}" for path in ("", "a", "a/b")]
    monkeypatch.setattr(sitemap, "MOST_URLS", 2)
    with sitewalk.open("a.db") as site:
        site.export("sitemap", "s.xml")
    assert locations("s.xml") == [f"{server.url}s-1.xml", f"{server.url}s-2.xml"]
    assert [len(locations(name)) for name in ("s-1.xml", "s-2.xml")] == [2, 1]


def test_html_files_have_safe_names_that_never_collide(serve):
    paths = [
        "/a",
        "/a/",
        "/a/b",
        "/A",
        "/a.html",
        "/a.html/c",
        "/a/index.html",
        "/a?x=1",
        "/..%2F..%2Fup",
        "/nul",
        "/a//b",
        "/q:*/" + "long" * 200,
    ]
    server = serve({"/": page(*paths), "*": lambda hit: hit.target})
    assert run("export", server.url, "--to", "html", "-o", "out").status == 0
    files = [path for path in Path().rglob("*") if path.is_file()]
    assert sorted(path.read_text() for path in files) == sorted([page(*paths), *paths])
    assert len({str(path).lower() for path in files}) == len(files)
    assert all(
        path.parts[0] == "out" and path.stem != "nul" and not set(":*?") & set(str(path))
        for path in files
    )


def test_markdown(server):
    run("export", "a.db", "--to", "markdown", "-o", "out")
    text = next(Path("out").glob("*/a/b.md")).read_text()
    assert text.startswith(f'---\nurl: "{server.url}a/b"\ntitle: "B"\n---\n\n# Head\n')
    assert f"[this]({server.url}a#x)" in text and f"![I]({server.url}a/i.png)" in text
    assert not any(word in text for word in ("Menu", "End", "hide", "javascript", " <script>"))


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz"])
def test_warc_is_true_to_the_stored_bodies(server, name):
    assert "without --files" in run("export", "a.db", "--to", "warc", "-o", name).err
    subprocess.run(command("check", name, program="warcio"), check=True)
    with Path(name).open("rb") as file:
        records = {
            record.headers["WARC-Target-URI"]: (
                {str(name): value for name, value in record.http_headers.astuples()},
                record.reader.read(),
            )
            for record in ArchiveIterator(file, record_types=WarcRecordType.response)
        }
    assert records[f"{server.url}a"] == (
        {"Content-Type": "text/html", "Content-Length": "4"},
        b"<p>\xe9",
    )
    assert records[server.url][1] == server.routes["/"].encode() and len(records) == 7


def test_a_missing_extra_is_named(server, monkeypatch):
    monkeypatch.setitem(sys.modules, "warcio", None)
    with sitewalk.open("a.db") as site, pytest.raises(sitewalk.SitewalkError, match=r"\[warc\]"):
        site.export("warc", "a.warc")


def test_a_tree_of_pages_fits_on_windows(serve, crawl):
    folder = f"/{'d' * 100}/{'e' * 30}"
    paths = [f"{folder}/{'n' * 200}", f"{folder}/{'n' * 201}", "/CONIN$"]
    crawl(serve({"/": page(*paths), **dict.fromkeys(paths, "x")}).url).export("html", "out")
    files = [each.relative_to("out") for each in Path("out").rglob("*.html")]
    assert len(files) == 4 and max(len(str(each)) for each in files) <= 200
    assert "CONIN$_.html" in {each.name for each in files}
