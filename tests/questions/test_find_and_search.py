"""`find` and `search`."""

import threading
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sitewalk
from sitewalk.parse.finder import Finder
from sitewalk.questions import each_page
from sitewalk.web.results import StoredPage
from tests.support.prose import sentence
from tests.support.running import on_terminal, query, run, wait_until
from tests.support.server import Held, page


def hits(html, text, **how):
    finder = Finder.of(text, **{"regex": False, "ignore_case": False, "source": False, **how})
    return finder(StoredPage("http://a.test/", html.encode(), "utf-8"))


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_phrase_matches_across_tags_and_lines(end):
    html = """<script>red fox</script><style>/* red fox */</style><!-- red fox -->
        <p title="red fox">The <b
        >r</b>ed
        fox, <span hidden>red fox</span> a red<br>fox and a
        red&nbsp;f&shy;ox.</p><td>red<p>fox"""
    found = hits(html.replace("\n", end), "red  fox")
    assert [line for line, _ in found] == [3, 4, 5]
    assert found[0][1] == "The red fox, a red fox and a red fox."


def test_case_regex_and_source():
    html = "<h1 class=Big>Order 66</h1>\n<p>order 7"
    assert len(hits(html, "order")) == 1 < len(hits(html, "order", ignore_case=True))
    assert hits(html, r"^\w+ \d$", regex=True) == [(2, "order 7")]
    assert hits(html, "Big") == hits(html, "x*", regex=True) == hits(html, "6.") == []
    assert hits(html, "=Big", source=True) == [(1, "<h1 class=Big>Order 66</h1>")]


PIECES = [
    "\n",
    " word ",
    "<b\n>",
    "</b\n>",
    "<p>",
    "</p>",
    "<!--\n-->",
    "<pre>\n",
    "</pre>",
    "&#10;",
    "&amp;",
    "<br\n>",
    "<script>a<b\nQ</script\n>",
    "<i hidden>x\n<u>y</u></i>",
    "Q",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_each_match_has_its_true_source_line(pieces):
    lines = [
        "".join(pieces[:at]).count("\n") + 1 for at, piece in enumerate(pieces) if piece == "Q"
    ]
    assert [line for line, _ in hits("".join(pieces), "Q")] == lines


def test_find_gives_nearest_pages_first_and_exits_1_without_a_match(serve):
    server = serve({"/": page("/z"), "/z": page("/a", extra="<p>needle</p>"), "/a": "\nneedle"})
    run("crawl", server.url, "-o", "a.db")
    rows = run("find", "a.db", "needle").rows
    assert [(row["url"][-1], row["depth"], row["line"]) for row in rows] == [
        ("z", "1", "1"),
        ("a", "2", "2"),
    ]
    assert len(run("find", "a.db", "NEEDLE", "-i", "--page", "/a").rows) == 1
    assert run("find", "a.db", "haystack").status == 1
    assert run("find", "a.db", "(", "--regex").refused("regular expression")
    assert "\x1b[1;31mneedle\x1b[0m" in on_terminal("find", "a.db", "needle")


def test_first_stops_requesting_at_a_nearest_match(serve):
    server = serve({"/": page("/3", "/2", "/1"), "/1": page("/deep"), "*": "needle needle"})
    assert [row["url"] for row in run("find", server.url, "needle", "--first").rows] == [
        f"{server.url}2"
    ]
    assert server.targets == ["/robots.txt", "/", "/1", "/2"]


def test_helper_processes_give_the_same_answer(serve, crawl, monkeypatch):
    site = crawl(serve({"/": page(*range(70)), "*": lambda hit: f"at {hit.target}"}).url)
    alone = list(site.find("at /"))
    monkeypatch.setattr(each_page, "WORTH_HELPERS", 0)
    assert len(alone) == 70 and list(site.find("at /")) == alone


TEXTS = {
    "/cpp": "Learn C++ today",
    "/c": "Learn C today",
    "/sharp": "Learn C#, today",
    "/dash": "the foo-bar option",
    "/cafe": "Un café crème",
    "/tokyo": "私は東京に住んでいます",
    "/kyoto": "京都の東",
    "/not": 'NOT title: "x"<script>secret</script>',
}


@pytest.mark.parametrize(
    ("words", "path"),
    [
        *[("C++", "/cpp"), ("c", "/c"), ("c#", "/sharp"), ("foo-bar", "/dash"), ('"foo', "/dash")],
        *[("CAFE creme", "/cafe"), ("crème", "/cafe"), ("東京", "/tokyo"), ("NOT title:", "/not")],
        *[('"the foo"', "/dash"), ('"foo the"', None), ("secret", None), ("foo* (＂", "/dash")],
    ],
)
def test_awkward_queries_find_their_pages(serve, crawl, words, path):
    server = serve({"/": page(*TEXTS), **TEXTS})
    found = [(hit.url, hit.snippet) for hit in crawl(server.url).search(words)]
    assert found == ([(server.origin + path, TEXTS[path].partition("<")[0])] if path else [])


def test_a_title_and_links_raise_a_pages_score(serve, crawl):
    routes = {
        "/": page("/a", "/b", "/title", *range(5)),
        "/a": "<title>one</title>otter",
        "/b": "<title>two</title>otter",
        "/title": "<title>otter</title>three",
        "*": page("/b"),
    }
    assert [hit.title for hit in crawl(serve(routes).url).search("otter")] == [
        "otter",
        "two",
        "one",
    ]


@pytest.mark.parametrize(
    ("words", "paths"),
    [
        ("configuring proxy", ["/a"]),
        ("How do I configure the proxies?", ["/a"]),
        ("the proxy's configuration", ["/a"]),
        ('"the" proxies', []),
        ("to be", ["/b"]),
        ("“not to be”", ["/b"]),
        ("proxy question", []),
        ("pointer", ["/"]),
        ("ファイアウォールの設定", ["/c"]),
        ("103", []),
        ("10³", ["/c"]),
    ],
)
def test_a_page_must_have_every_word_but_the_stop_words(serve, crawl, words, paths):
    routes = {"/a": "Proxies are configured here", "/b": "To be or not to be: a question"}
    server = serve(
        {
            "/": "<a href=/a>pointer</a> " + page("/b", "/c"),
            **routes,
            "/c": "<meta charset=utf-8>設定とファイアウォール 10<sup>3",
        }
    )
    assert [hit.url for hit in crawl(server.url).search(words)] == [
        server.origin + path for path in paths
    ]


def filler(seed, paragraphs=3):
    return "".join(f"<p>{sentence((seed, n))}" for n in range(paragraphs))


@pytest.mark.parametrize(
    "rival",
    [
        "<title>Contents</title><h1>Contents</h1>" + "<li><a href=/right>Otter feeding</a>" * 9,
        "<title>Index: otter feeding</title><dl><dt><a href=/right>otter feeding</a><dt><a href=/right>otter, feeding of</a></dl>",
        f"<title>Blog</title><h2><a href=/right>Otter feeding</a></h2><p>An otter feeds at dusk.{filler(1)}",
        f"<title>Diary</title><p>{'We saw otter feeding again. ' * 12}{filler(2)}",
    ],
)  # fmt: skip
def test_the_page_about_it_beats_those_that_point_to_it_or_mention_it(serve, crawl, rival):
    right = (
        f"<title>Otter feeding</title><h1>Otter feeding</h1><p>An otter feeds at dusk.{filler(3)}"
    )
    routes = {"/": page("/rival", "/right", *range(5)), "/rival": rival, "/right": right}
    server = serve({**routes, "*": lambda hit: page("/rival", extra=filler(hit.target))})
    found = [hit.url for hit in crawl(server.url).search("otter feeding")]
    assert found == [f"{server.url}right", f"{server.url}rival"]


@pytest.mark.parametrize(
    ("link", "markup"),
    [("kelp", "<p>kelp"), ("go", "<h2>kelp</h2>"), ("go", "<dl><dt id=k>kelp(size)</dl>")],
)
def test_link_texts_headings_and_defined_terms_count(serve, crawl, link, markup):
    routes = {"/a": f"<p>kelp{filler(1)}", "/b": f"{markup}{filler(2)}"}
    server = serve({"/": f"<a href=/a>go</a> <a href=/b>{link}</a>", **routes})
    assert next(crawl(server.url).search("kelp")).url == f"{server.url}b"


def test_a_chapter_is_found_by_its_very_title(serve, crawl):
    chapter = "<title>Chapter 2. Otters – Guide</title>" + page("/a", "/b").partition("</title>")[2]
    routes = {"/a": f"<title>Sea otters</title>{filler(1)}", "/b": f"Otters{filler(2)}"}
    assert next(crawl(serve({"/": chapter, **routes}).url).search("otters")).title.startswith("Ch")


def test_the_best_section_is_named(serve, crawl):
    html = f"""<title>Otters</title><h1 id=top>Otters</h1><p>They feed, swim and sleep.
        <h2 id=f>Feeding</h2>{filler(1)}<h2 id=s>Rest</h2>{filler(2, 20)}<p>A holt is a den."""
    server = serve({"/": html})
    site = crawl(server.url)
    for words, anchor in ("otters", "top"), ("otter feeds", "f"), ("dens", "s"):
        (hit,) = site.search(words)
        assert (hit.url, hit.section) == (server.url, f"{server.url}#{anchor}")
    assert hit.snippet.endswith("A holt is a den.")


def test_a_terminal_shows_whole_urls_and_a_word_that_no_page_has_is_named(serve):
    path = "/otters" * 15
    server = serve({path: "<title>Otters</title><h1 id=a>Otters</h1><h2>Food</h2>Mostly eels"})
    run("crawl", server.origin + path, "-o", "a.db")
    shown = on_terminal("search", "a.db", "otter")
    assert f"  {server.origin}{path}#a\r\n" in shown and "Food Mostly eels" in shown
    assert "No page has “walrus”" in run("search", "a.db", "otter walrus").err


def test_a_copy_is_found_once(serve, crawl):
    server = serve({"/": page("/a?b", "/a"), "/a": "otter", "/a?b": "otter"})
    assert [hit.url for hit in crawl(server.url).search("otter")] == [f"{server.url}a"]


def test_the_index_is_kept_current(serve):
    server = serve({"/": page("/a", extra="otter "), "/a": ["otter", "beaver"]})
    for options, found in ((["--depth", 0], 1), (["--depth", 1], 2), (["--fresh"], 1)):
        run("crawl", server.url, "-o", "a.db", *options)
        assert len(run("search", "a.db", "otter").rows) == found
    assert run("search", "a.db", "walrus").status == 1
    assert [path.name for path in Path().iterdir()] == ["a.db"]


def test_a_read_only_file_gets_a_temporary_index(serve, crawl):
    crawl(serve({"/": "otter"}).url, "a.db")
    Path("a.db").chmod(0o444)
    before = Path("a.db").read_bytes()
    assert len(run("search", "a.db", "otter").rows) == 1
    assert Path("a.db").read_bytes() == before


def test_so_does_a_file_that_is_being_crawled(serve):
    slow = Held("otter")
    server = serve({"/": page("/slow", extra="otter "), "/slow": slow})
    crawling = threading.Thread(target=lambda: sitewalk.crawl(server.url, "a.db").close())
    crawling.start()
    wait_until(
        lambda: "/slow" in server.targets and query("a.db", "SELECT 1 FROM pages WHERE status")
    )
    with sitewalk.open("a.db") as site:
        assert len(list(site.search("otter"))) == 1
        assert query("a.db", "SELECT name FROM sqlite_master WHERE name LIKE 'search%'") == []
        assert run("crawl", server.url, "-o", "a.db").refused("Another crawl is writing")
        slow.release()
        crawling.join()
        assert len(list(site.search("otter"))) == 2
    assert [path.name for path in Path().iterdir()] == ["a.db"]
