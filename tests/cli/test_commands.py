"""The command line's conventions, and the questions about pages and links."""

import asyncio
import json
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

import sitewalk
from sitewalk.cli.formats import spreadsheet_safe
from sitewalk.plots.histogram import link_bins
from tests.support.running import command, contents, on_terminal, run
from tests.support.server import page, redirect, text

HOSTILE_TITLE = "=cmd()\x1b[31m[bold]red"


@pytest.fixture
def server(serve):
    routes = {
        "/robots.txt": text("User-agent: *\nDisallow: /secret\nCrawl-delay: 0.001"),
        "/": page("/p10", "/p2", "/p2#x", "/old", "https://elsewhere.test/", title=HOSTILE_TITLE),
        "/p2": page("/", "/secret"),
        "/p10": page("/p2"),
        "/old": redirect("/new"),
        "/new": page("/deep"),
        "/deep": "",
    }
    server = serve(routes)
    sitewalk.crawl(server.url, "site.db").close()
    server.log.clear()
    return server


def test_pages_are_in_natural_order_with_the_views_columns(server):
    rows = run("pages", "site.db").rows
    paths = [row["url"].removeprefix(server.origin) for row in rows]
    assert paths == [
        "/",
        "/deep",
        "/new",
        "/old",
        "/p2",
        "/p10",
        "/secret",
        "https://elsewhere.test/",
    ]
    assert ",".join(rows[0]) == (
        "url,state,status,depth,content_type,title,description,canonical,noindex,bytes,"
        "redirect_to,final_url,final_status,reason,detail,fetched_at,seconds"
    )
    assert (rows[3]["status"], rows[3]["final_url"], rows[3]["final_status"]) == (
        "302",
        f"{server.url}new",
        "200",
    )
    assert server.log == []


def test_links_and_their_histogram(server):
    result = run("links", "site.db", "--histogram", "h.png", "--format", "json")
    assert result.json[0] == {"url": f"{server.url}p2", "count": 3, "pages": 2}
    assert {f"{server.url}secret", "https://elsewhere.test/"} < {row["url"] for row in result.json}
    assert Image.open("h.png").format == "PNG"


def test_histogram_bins_widen_for_a_long_tail():
    assert link_bins([2, 1, 4, 1, 1]) == [("1", 3), ("2", 1), ("3", 0), ("4", 1)]
    bins = link_bins([1, 1, 7, 9, 10, 90_000])
    assert len(bins) == 16
    assert [each for each in bins if each[1]] == [
        ("1", 2),
        ("5–9", 2),
        ("10–19", 1),
        ("50,000–99,999", 1),
    ]


def test_why(server):
    answer = run("why", "site.db", f"{server.url}deep", "--format", "json").json
    assert answer["path"] == [server.url + name for name in ("", "old", "new", "deep")]
    assert answer["referrers"] == [f"{server.url}new"]
    answer = run("why", "site.db", "/secret", "--format", "json").json
    assert (answer["state"], answer["reason"], len(answer["path"])) == ("skipped", "robots", 3)
    assert "Disallow: /secret" in answer["detail"]
    assert run("why", "site.db", "/nowhere").refused("never met")


def test_robots_requests_nothing_else(server):
    rows = run("robots", f"{server.url}secret/x", server.url, "--format", "json").json
    assert [list(row.values())[1:] for row in rows] == [
        [False, "Disallow: /secret", 2, 0.001],
        [True, None, None, 0.001],
    ]
    assert server.targets == ["/robots.txt"]


def test_sql_reads(server):
    sql = "SELECT count(*) n, 1 n, x'00ff' b FROM pages, json_each('[1]') WHERE status = 200"
    assert run("sql", "site.db", sql).out == "n,n 2,b\n5,1,00ff\n"
    assert run("sql", "site.db", "SELECT url FROM pages WHERE 0").out == "url\n"
    assert run("sql", "site.db", "SELEC 1").refused("syntax error")


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM url",
        "DROP VIEW pages",
        "ATTACH 'x.db' AS x",
        "VACUUM INTO 'x.db'",
        "PRAGMA user_version = 9",
        "SELECT 1; DELETE FROM url",
    ],
)
def test_sql_cannot_write(server, sql):
    before = Path("site.db").read_bytes()
    assert run("sql", "site.db", sql).refused()
    assert Path("site.db").read_bytes() == before
    assert not Path("x.db").exists()


def test_formats_limit_and_output_files(server):
    assert len(run("links", "site.db", "--limit", 2).rows) == 2
    assert run("links", "site.db", "--limit", 0, "--format", "json").json == []
    assert run("links", "site.db", "-o", "a.JSONL").out == ""
    lines = Path("a.JSONL").read_text().splitlines()
    assert [*map(json.loads, lines)] == run("links", "site.db", "--format", "json").json
    assert run("links", "site.db", "--format", "table").out.split()[:3] == ["url", "count", "pages"]
    assert run("links", server.url, "-o", "a.doc").refused("--format")
    assert run("links", server.url, "-o", "no/a.csv").refused("no folder")
    assert run("links", "site.db", "-o", "site.db", "--format", "csv").refused("write over")
    assert server.log == []


def test_a_failed_query_leaves_the_old_output_file(server):
    Path("a.csv").write_text("old")
    sql = "SELECT 1 UNION ALL SELECT 2 UNION ALL SELECT 3 UNION ALL SELECT json('{')"
    assert run("sql", "site.db", sql, "-o", "a.csv").refused("JSON")
    assert Path("a.csv").read_text() == "old"
    assert sorted(path.name for path in Path().iterdir()) == ["a.csv", "site.db"]


def test_a_pages_text_stays_text(server):
    assert run("pages", "site.db").rows[0]["title"] == "'=cmd()\ufffd[31m[bold]red"
    assert run("pages", "site.db", "--format", "json").json[0]["title"] == HOSTILE_TITLE
    assert "=cmd()\ufffd[31m[bold]red" in on_terminal("pages", "site.db")


@pytest.mark.parametrize("cell", ["-1,234", "+5%", "-$30", "-", "=", "-.5", "-1e-7", "a=b"])
def test_numbers_are_not_quoted_in_csv(cell):
    assert spreadsheet_safe(cell) == cell


@pytest.mark.parametrize("cell", ["=1", "-1+2", "+A1", "@x", "\tx", "\rx", "--flag"])
def test_formulas_are_quoted_in_csv(cell):
    assert spreadsheet_safe(cell) == f"'{cell}"


def test_a_closed_pipe_ends_the_command_quietly(server):
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n"
    with subprocess.Popen(
        command("sql", "site.db", endless), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_url_as_source_is_crawled_afresh_and_kept_only_if_asked(server):
    assert run("pages", server.url).untimed_rows == run("pages", "site.db").untimed_rows
    assert [path.name for path in Path().iterdir()] == ["site.db"]
    for _ in range(2):
        server.log.clear()
        run("pages", server.url.removeprefix("http://"), "--save", "kept.db", "--depth", 0)
        assert server.targets == ["/robots.txt", "/"]
    assert len(contents("kept.db")[0]) == 5


def test_a_folder_as_source(monkeypatch):
    monkeypatch.setenv("http_proxy", "http://127.0.0.1:9")
    Path("built/sub").mkdir(parents=True)
    Path("built/index.html").write_text(page("about", "sub/", "gone.html"))
    Path("built/about.html").write_text("")
    statuses = {row["url"].split("/", 3)[3]: row["status"] for row in run("pages", "built").rows}
    assert statuses == {"": "200", "about": "200", "sub/": "404", "gone.html": "404"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["crawl", "htps://a.test"], "not a web address"),
        (["crawl"], "Give a URL"),
        (["crawl", "localhost:9", "--dpeth", "2"], "did you mean --depth"),
        (["crawl", "localhost:9", "--depth", "-1"], "--depth takes a whole number from 0"),
        (["crawl", "localhost:9", "--delay", "nan"], "--delay takes a number"),
        (["crawl", "localhost:9", "--delay", "soon"], "--delay"),
        (["crawl", "localhost:9", "--user-agent", "a\r\nX: y"], "--user-agent"),
        (["page", "site.db"], "sitewalk pages"),
        (["pages", "missing.db"], "no file or folder missing.db"),
        (["pages", "_build/html"], "no file or folder"),
        (["links", "localhost:9", "--histogram", "a.doc"], ".png"),
    ],
)
def test_mistakes_get_a_short_message(arguments, cause):
    assert run(*arguments).refused(cause)
    assert list(Path().iterdir()) == []


def test_a_dead_host_and_a_forbidden_start(server):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert run("crawl", f"127.0.0.1:{unused.getsockname()[1]}", "-q").refused(
            "refused the connection"
        )
    assert run("crawl", f"{server.url}secret", "-o", "a.db").refused("line 2: Disallow: /secret")


def test_files_that_are_not_this_crawl_are_refused_untouched(server):
    whole = Path("site.db").read_bytes()
    with closing(sqlite3.connect("foreign.db")) as database:
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t (a)")
    Path("notes.db").write_text("Dear diary, " * 50)
    Path("half.db").write_bytes(whole[: len(whole) // 8192 // 2 * 8192])
    Path("nearly.db").write_bytes(whole[:-100])
    Path("newer.db").write_bytes(whole[:63] + b"\x63" + whole[64:])
    before = {path: path.read_bytes() for path in Path().iterdir()}
    causes = {
        "foreign": "not a sitewalk",
        "notes": "not a sitewalk",
        "half": "truncated",
        "nearly": "truncated",
        "newer": "newer",
    }
    for name, cause in causes.items():
        assert run("pages", f"{name}.db").refused(cause)
        assert run("crawl", server.url, "-o", f"{name}.db", "--fresh").refused(cause)
    assert run("crawl", f"{server.url}p2", "-o", "site.db", "--fresh").refused("holds a crawl of")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
    assert server.log == []


def test_the_api_works_inside_an_event_loop_as_in_a_notebook(server):
    async def cell():
        with sitewalk.crawl(server.url, depth=1) as site:
            return site.path, next(site.links())

    path, link = asyncio.run(cell())
    assert link == sitewalk.LinkCount(f"{server.url}p2", 3, 2)
    assert not path.exists()


def test_a_script_needs_no_main_guard_for_workers(server):
    Path("job.py").write_text(
        f"import sitewalk\nprint('once')\nsitewalk.crawl({server.url!r}, workers=2).close()"
    )
    assert subprocess.check_output([sys.executable, "job.py"], text=True) == "once\n"


def test_a_mistyped_keyword_is_named():
    with pytest.raises(sitewalk.InputError, match="Did you mean max_pages"):
        sitewalk.crawl("localhost:9", maxpages=3)


@pytest.mark.parametrize(
    "option",
    [
        {"ignore_robots": "false"},
        {"insecure": "no"},
        {"allow_private": [False]},
        {"fresh": "0"},
        {"delay": False},
        {"delay": "1"},
        {"follow_actions": True},
        {"exclude": b"/a"},
        {"auth": ("me", "SECRET")},
        {"site_url": 3},
    ],
)
def test_a_value_of_the_wrong_type_is_refused(server, option):
    with pytest.raises(sitewalk.InputError, match="takes") as refusal:
        sitewalk.crawl(server.url, **option)
    assert server.log == [] and "SECRET" not in str(refusal.value)


def test_an_option_may_be_an_iterator(serve, fates):
    server = serve({"/": '<a href="/a">a</a> <a href="/b">b</a>', "*": ""})
    fates(server, exclude=iter(["/a"]))
    assert server.targets == ["/robots.txt", "/", "/b"]


def test_a_file_that_holds_true_for_a_number_opens(server):
    with closing(sqlite3.connect("site.db")) as database, database:
        database.execute("""UPDATE meta SET value = '{"depth": true}' WHERE key = 'settings'""")
    assert len(run("pages", "site.db").rows) == 8


def test_every_public_name_can_be_imported():
    assert all(getattr(sitewalk, name) for name in sitewalk.__all__)
