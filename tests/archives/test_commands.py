"""A WARC as the SOURCE of a command, and what may become of the file that it is saved in."""

import gzip
import subprocess
from pathlib import Path

import pytest

import sitewalk
from sitewalk.cli.main import main
from tests.support.pdfs import pdf
from tests.support.server import Reply, page, redirect, text
from tests.support.warcs import response, write

HOME = response("/", page("/b", "/absent", title="Home", extra="<table><tr><td>1</table>"))
SECOND = response("/b", "<title>Second</title><p>A needle.", second=1)


@pytest.fixture
def run(capsys):
    def command(*words):
        status = main(words)
        return status, *capsys.readouterr()

    return command


def test_wgets_archive_answers_as_our_own_crawl_does(serve, crawl, program):
    style = '<link rel="stylesheet" href="/s.css">'
    server = serve(
        {
            "/robots.txt": text("User-agent: *\nAllow: /"),
            "/": page("/old", "/a b/é", "/gone", "/x?q={1}|2", "/doc.pdf", extra=style),
            "/old": redirect("/new"),
            "/new": page("/deep#lost"),
            "/deep": page("/", "/new"),
            "/s.css": Reply("a { background: url(/gone.png) }", type="text/css"),
            "/doc.pdf": Reply("%PDF-1.4", type="application/pdf"),
            "*": lambda hit: Reply(status=404) if "gone" in hit.target else page("/deep"),
        }
    )
    ours = crawl(server.url, files=True)
    wget = [program("wget"), "--no-config", "-q", "-r", "-l", "inf", "-p", "--warc-file=site"]
    subprocess.run([*wget, server.url], check=False)
    server.log.clear()
    with sitewalk.open("site.warc.gz") as theirs:
        for ask in (sitewalk.Site.links, sitewalk.Site.check):
            assert list(ask(theirs)) == list(ask(ours)) != []
        query = "SELECT url, depth, status, bytes FROM pages ORDER BY url"
        assert list(theirs.sql(query)) == list(ours.sql(query))
        assert not list(theirs.diff(ours))
    assert not server.log


def test_every_question_takes_archives(run):
    Path("no-ending").write_bytes(gzip.compress(HOME))
    sources = write("B.WARC", SECOND), "no-ending"
    for command, *rest, expected in (
        ("pages", "Second"),
        ("links", "/absent"),
        ("why", "/absent", "not-archived"),
        ("sql", "SELECT max(depth) + 41 FROM pages", "42"),
        ("find", "needle", "/b"),
        ("search", "needle", "/b"),
        ("text", "A needle."),
        ("tables", "site.test"),
        ("extract", "name=title", "Second"),
        ("images", "url"),
        ("rank", "/b"),
        ("check", "--baseline", "no-ending", "1 URL that the archive does not hold"),
        ("audit", "description"),
        ("export", "--to", "edges", "-o", "edges.json", ""),
        ("report", "--since", "no-ending", "Wrote"),
    ):
        status, out, err = run(command, *sources, *rest)
        assert status == 0 and expected in out + err, (command, out, err)
    report = Path("report.html").read_text()
    assert "sitewalk made no request" in report and "--sitemaps reads" not in report
    changed = write("new.warc", HOME, SECOND.replace(b"Second", b"Latter"))
    status, out, _ = run("diff", write("old.warc", HOME, SECOND), changed)
    assert status == 1 and "Latter" in out


def test_an_archive_of_pdfs_alone_is_searched(run):
    write("a.warc", response("/a.pdf", pdf("First", "A needle"), type="application/pdf"))
    for question in ("find", "search"):
        status, out, _ = run(question, "a.warc", "needle")
        assert status == 0 and "/a.pdf" in out and out.endswith(",2\n")
    status, _, err = run("check", "a.warc")
    assert status == 2 and "holds no page" in err


def test_mistakes_are_named(run):
    write("a.warc", HOME)
    assert run("crawl", "a.warc")[2].startswith("a.db holds 1 page and 2 links")
    for words, expected in (
        (("pages", "a.warc", "--depth", "1"), "--depth is for crawling"),
        (("pages", "a.warc", "a.db"), "a.db is not one"),
        (("pages", "typo.warc", "a.warc"), "typo.warc is no file"),
        (("report", write("edges.json", b"{}"), "a.warc"), "edges.json is not one"),
        (("find", "a.warc", "two", "words"), "two is no file"),
        (("find", "a.db", "two", "words"), "too many arguments"),
        (("pages", "a.warc", "--max-page-size", "5"), "--max-page-size raises"),
        (("pages", "a.warc", "-o", "a.warc", "--format", "csv"), "it is being read"),
    ):
        status, _, err = run(*words)
        assert status == 2 and expected in err, err


def test_saving_costs_no_file(run, serve):
    server = serve({"/": page()})
    write("a.warc", HOME), write("b.warc", SECOND), write("notes.txt", b"mine")
    assert run("crawl", server.url, "-o", "live.db")[0] == 0
    for sources in (["a.warc"], ["a.warc"], ["b.warc", "a.warc"]):
        assert run("pages", *sources, "--save", "saved.db")[0] == 0
    before = {each: each.read_bytes() for each in Path().iterdir()}
    server.log.clear()
    for name in ("a.warc", "b.warc", "notes.txt", "live.db", "saved.db"):
        assert run("pages", "a.warc", "--save", name)[0] == 2
    for words in (("crawl", server.url, "--fresh", "-o"), ("pages", server.url, "--save")):
        assert "--since saved.db" in run(*words, "saved.db")[2]
    assert {each: each.read_bytes() for each in Path().iterdir()} == before and not server.log
    write("a.warc", response("http://other.test/", page())), write("b.warc", b"WARC/1.0")
    assert "no longer in the archive" in run("crawl", "a.warc", "b.warc", "-o", "saved.db")[2]


@pytest.mark.parametrize("earlier", ["a.warc", "a.db"])
def test_a_crawl_takes_unchanged_pages_from_an_archive(run, serve, earlier):
    server = serve({"/": Reply(status=304)})
    run("crawl", write("a.warc", response(server.url, page(title="Kept"), 'ETag: "1"')))
    assert run("crawl", server.url, "--since", earlier, "-o", "new.db")[0] == 0
    assert "Kept" in run("pages", "new.db")[1]


def test_a_folder_of_archives_gets_a_hint(run):
    Path("sent").mkdir()
    write("sent/a-00000.warc.gz", HOME)
    assert f"name them: {Path('sent/*.warc.gz')}" in run("links", "sent")[2]


def test_an_option_for_a_crawl_file_gets_the_command_that_adds_it(run, serve):
    sitewalk.crawl(serve({"/": page()}).url, "a.db").close()
    assert "`sitewalk crawl URL --files -o a.db`" in run("find", "a.db", "needle", "--files")[2]
