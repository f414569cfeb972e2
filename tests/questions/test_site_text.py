"""`text`, the exports that are made from it, and pages in Python."""

import pickle
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

import sitewalk
from sitewalk.questions import contents, each_page
from tests.support.prose import sentence
from tests.support.running import on_terminal, query, run
from tests.support.server import Reply, page, redirect, text

GUIDE = """<html lang=en-GB><title>Guide</title><meta name=description content="How to">
<p>Before.<h1 id=top>Otters</h1><p>One two three.
<section id="food"><h2>Food</h2><p>Fish.<h3 id="a b">Eels</h3><p>Long.<h3>Crabs</h3><p>Hard.</section>
<h2 id=home>Home</h2><p>One two three four.<pre>a b\n\nc d e f g</pre><p>Five six.
"""


@pytest.fixture
def server(serve):
    server = serve(
        {
            "/": page("/guide", "/guide?from=home", "/old", "/gone", "/a.txt", title="Home"),
            "/guide": Reply(GUIDE, headers=[("X-Tag", "a"), ("x-tag", "b")]),
            "/guide?from=home": GUIDE,
            "/old": redirect("/guide"),
            "/a.txt": text("plain"),
        }
    )
    run("crawl", server.url, "-o", "a.db")
    return server


def test_a_record_for_each_page(server):
    home, guide = run("text", "a.db", "--format", "json").json
    assert list(guide) == [
        *("url", "title", "description", "lang", "fetched_at", "words", "markdown", "hash")
    ]
    (fetched_at,) = query("a.db", "SELECT fetched_at FROM pages WHERE url LIKE '%/guide'")[0]
    assert [*guide.values()][:6] == [
        f"{server.url}guide",
        "Guide",
        "How to",
        "en-GB",
        fetched_at,
        25,
    ]
    assert guide["markdown"].startswith("Before.\n\n# Otters\n\nOne two three.\n\n## Food\n")
    with sitewalk.open("a.db") as site:
        assert list(map(asdict, site.text())) == [home, guide]


def test_the_hash_follows_the_text(serve, crawl):
    pages = ["<nav>A</nav><a href=/a>Text</a>.", "<nav>B</nav>\n<a href=/b>Text</a>.", "Text!"]
    first, same, other = (next(crawl(serve({"/": each}).url).text()).hash for each in pages)
    assert first == same != other


def test_which_copy_stands_for_the_others(serve, crawl):
    long = "".join(f"<p>{sentence(n)}" for n in range(3))
    canonical = "<link rel=canonical href=/the/real/one>"
    routes = {"/a": canonical + long, "/the/real/one": long, "/reply": f"{canonical}{long}<p>Reply"}
    routes |= {"/page2": f"{canonical}<p>Other text", "/i1": "<img src=1>", "/i2": "<img src=2>"}
    server = serve(routes)
    site = crawl([server.origin + path for path in routes])

    def paths(**options):
        return [each.url.removeprefix(server.origin) for each in site.text(**options)]

    assert paths() == ["/the/real/one", "/page2", "/i1", "/i2"]
    assert paths(page=["/a", "/reply"]) == ["/a"]


def test_sections(server):
    rows = run("text", "a.db", "--sections", "--page", "/guide", "--format", "json").json
    assert [(row["url"].partition("/guide")[2], row["headings"], row["words"]) for row in rows] == [
        ("", [], 1),
        ("#top", ["Otters"], 4),
        ("#food", ["Otters", "Food"], 2),
        ("#a%20b", ["Otters", "Food", "Eels"], 2),
        ("#food", ["Otters", "Food", "Crabs"], 2),
        ("#home", ["Otters", "Home"], 14),
    ]
    assert len({row["hash"] for row in rows}) == 6
    assert run("text", "a.db", "--sections").rows[-1]["headings"] == "Otters > Home"


def test_long_sections_are_split_between_blocks(server):
    rows = run("text", "a.db", "--max-words", 6, "--format", "json").json
    assert [(row["part"], row["markdown"]) for row in rows if row["url"].endswith("#home")] == [
        (1, "## Home\n\nOne two three four."),
        (2, "```\na b\n\nc d e f g\n```"),
        (3, "Five six."),
    ]


def test_one_markdown_file(server):
    run("text", "a.db", "-o", "all.md")
    home, guide = Path("all.md").read_text().split("\n---\n")
    assert home.startswith(f"# Home\n\nSource: <{server.url}>\n\n[go]({server.url}guide)")
    assert guide.startswith(f"\n# Guide\n\nSource: <{server.url}guide>\n\nBefore.\n\n# Otters\n")
    run("text", "a.db", "-o", "all.txt")
    assert Path("all.txt").read_text() == Path("all.md").read_text()
    assert f"## Food\n\nSource: <{server.url}guide#food>" in (
        run("text", "a.db", "--sections", "--format", "markdown").out
    )


def test_what_is_left_out_or_could_be_is_said(server, serve):
    assert "Left out: 1 copy of a page" in run("text", "a.db").err
    wiki = serve({"/": page("/edit"), "/edit": "<meta name=robots content=noindex>Form"})
    assert "1 of these 2 pages say noindex" in run("text", wiki.url).err
    assert [row["url"] for row in run("text", wiki.url, "--skip-noindex").rows] == [wiki.url]


def test_a_terminal_gets_a_short_table(server):
    shown = on_terminal("text", "a.db")
    assert "Guide" in shown and "Otters" not in shown and "--format markdown" in shown


def test_llms_txt(serve):
    routes = {f"/birds/{n}": f"<title>Bird [{n}</title><p>{sentence(n, 9)}" for n in (1, 2)}
    routes["/draft"] = "<meta name=robots content=noindex>Unfinished"
    home = page(*routes, title="Gull\x1bRock", extra="<meta name=description content='An *isle*'>")
    server = serve({"/": home, **routes})
    assert "1 page marked noindex" in run("export", server.url, "--to", "llms-txt", "-o", "out").err
    assert Path("out/llms.txt").read_text().split("\n\n") == [
        "# GullRock",
        r"> An \*isle\*",
        "## Pages",
        rf"- [GullRock]({server.url}): An \*isle\*",
        "## birds",
        "".join(f"- [Bird \\[{n}]({server.url}birds/{n}): {sentence(n, 9)}\n" for n in (1, 2)),
    ]
    full = Path("out/llms-full.txt").read_text()
    assert full.startswith("# GullRock\n") and sentence(2, 9) in full and "Unfinished" not in full


def test_llms_txt_of_a_build_has_the_public_addresses():
    Path("build").mkdir()
    Path("build/index.html").write_text(page("a.html#top", "/docs/a.html"))
    Path("build/a.html").write_text("Text")
    run("export", "build", "--site-url", "https://a.test/docs/", "--to", "llms-txt", "-o", ".")
    listing, full = Path("llms.txt").read_text(), Path("llms-full.txt").read_text()
    assert "(https://a.test/docs/a.html)" in listing and "127.0.0.1" not in listing + full
    assert "[go](https://a.test/docs/a.html#top)[go](https://a.test/docs/a.html)" in full


def test_a_refused_llms_txt_replaces_neither_file(server):
    shutil.copy("a.db", "llms-full.txt")
    Path("llms.txt").write_text("mine")
    assert run("export", "a.db", "--to", "llms-txt", "-o", ".").refused("holds a crawl")
    assert Path("llms.txt").read_text() == "mine"


def test_a_page_is_not_skipped_along_with_its_noindex_copy(serve, crawl):
    server = serve({"/a": "<meta name=robots content=noindex>Otters", "/article": "Otters"})
    site = crawl([f"{server.url}a", f"{server.url}article"])
    assert [each.url for each in site.text(skip_noindex=True)] == [f"{server.url}article"]


def test_no_control_character_reaches_a_file(serve):
    bad = "a&#27;[2J\x9b\x7fb"
    html = f"<html lang='{bad}'><title>{bad}</title><meta name=description content='{bad}'><h1 id='{bad}'>{bad}"
    run("crawl", serve({"/": Reply(html, type="text/html; charset=utf-8")}).url, "-o", "a.db")
    run("text", "a.db", "--sections", "-o", "out.md")
    for kind in ("markdown", "llms-txt"):
        run("export", "a.db", "--to", kind, "-o", "out")
    files = [Path("out.md"), *Path("out").rglob("*.*t"), *Path("out").rglob("*.md")]
    assert len(files) == 4
    assert all(file.read_text().replace("\n", "").isprintable() for file in files)


def test_bad_options_are_refused_before_any_request(serve):
    server = serve({"/": "Text"})
    assert run("text", server.url, "--keep", "p[").refused("--keep", "CSS selector")
    assert run("text", server.url, "--max-words", 0).refused("--max-words")
    assert run("pages", server.url, "-o", "all.md").refused("format")
    assert run("export", server.url, "--to", "dot", "-o", "a", "--drop", "p").refused("--drop")
    assert run("export", server.url, "--to", "llms-txt", "-o", "llms.txt").refused("folder")
    assert server.targets == []


def test_a_selector_that_matches_nowhere_is_named_each_time(server):
    for _ in range(2):
        assert "“.typo” matches in no page" in run("text", "a.db", "--drop", ".typo").err


def test_the_content_is_worked_out_once_until_the_crawl_goes_on(serve, crawl, monkeypatch):
    server = serve({"/": page("/a", extra="otter "), "/a": "beaver"})
    first = list(crawl(server.url, "a.db", depth=0).text())
    with monkeypatch.context() as patch, sitewalk.open("a.db") as site:
        patch.delattr(contents, "read_content")
        assert list(site.text()) == first and next(site.search("otter")).url == server.url
        assert site.page("/").markdown == first[0].markdown
        site.export("llms-txt", "out")
    assert len(list(crawl(server.url, "a.db", depth=1).text())) == 2


def test_helper_processes_give_the_same_text(serve, crawl, monkeypatch):
    server = serve({"/": page(*range(40)), "*": lambda hit: f"<p>Menu<p>{sentence(hit.target)}"})
    site = crawl(server.url)
    alone = list(site.text(drop="table"))
    monkeypatch.setattr(each_page, "WORTH_HELPERS", 0)
    assert list(site.text()) == alone and alone[-1].markdown == sentence("/39")


def test_questions_may_be_asked_amid_each_other(serve, crawl):
    server = serve({"/": page(*range(300)), "*": lambda hit: f"<p>{hit.target}<i>x</i>"})
    site = crawl(server.url, "a.db")
    rows = site.pages()
    next(rows)  # this holds the file, so that nothing can be written into it
    plain, without = site.text(page="/7"), site.text(page="/7", drop="i")
    assert (next(plain).markdown, next(without).markdown) == ("/7*x*", "/7")


def test_read_only_files_of_format_1_and_saved_pages():
    shutil.copy(Path(__file__).parents[1] / "released/format-1-finished.db", "old.db")
    Path("old.db").chmod(0o444)
    before = Path("old.db").read_bytes()
    assert all(row["fetched_at"] for row in run("text", "old.db").rows)
    assert Path("old.db").read_bytes() == before
    Path("saved.html").write_text(GUIDE)
    assert [row["title"] for row in run("text", "saved.html").rows] == ["Guide"]


def test_one_page(server):
    with sitewalk.open("a.db") as site:
        guide, home = site.page(f"{server.url}old#part"), site.page("/")
        for path, why in ("/gone", "404"), ("/a.txt", "text/plain"), ("/never", "never met"):
            with pytest.raises(sitewalk.InputError, match=why):
                site.page(path)
    assert (guide.url, guide.title, guide.html) == (f"{server.url}guide", "Guide", GUIDE)
    assert guide.text.startswith("Before.\nOtters\n") and "\n## Food\n" in guide.markdown
    assert (guide.headers["Content-Type"], guide.headers.get("X-TAG")) == ("text/html", "a, b")
    assert home.links[:2] == [f"{server.url}guide", f"{server.url}guide?from=home"]
    assert pickle.loads(pickle.dumps(guide)).markdown == guide.markdown


def blog(serve):
    posts = {f"/{n}": f"<div>Our menu</div><p>{sentence(n)}" for n in range(60)}
    return serve({"/": page(*posts), **posts})


def test_a_stream_yields_committed_pages_that_outlive_it(serve):
    server, pages = blog(serve), []
    for each in sitewalk.stream(server.url, "a.db"):
        assert query("a.db", f"SELECT status FROM pages WHERE url = '{each.url}'") == [(200,)]
        pages.append(each)
    Path("a.db").unlink()
    assert len(pages) == 61
    assert all(each.text == sentence(each.url.rpartition("/")[2]) for each in pages[1:])


def test_a_streamed_page_has_no_cookies(serve):
    server = serve({"/": Reply("Text", headers={"Set-Cookie": "id=secret"})})
    (streamed,) = sitewalk.stream(server.url)
    assert "content-type" in streamed.headers and "set-cookie" not in streamed.headers


def test_a_stream_that_is_left_goes_on_with_no_page_lost_or_repeated(serve):
    server, urls = blog(serve), []
    for _ in range(3):
        for each in sitewalk.stream(server.url, "a.db"):
            urls.append(each.url)
            if len(urls) % 5 == 0:
                break
        assert [path.name for path in Path().iterdir()] == ["a.db"]
    for each in sitewalk.stream(server.url, "a.db"):
        urls.append(each.url)
        assert "menu" not in each.text  # the earlier runs' pages show the template
    assert sorted(urls) == sorted(server.origin + path for path in server.routes)
    assert list(sitewalk.stream(server.url, "a.db")) == []
