"""Pages that have moved, and the redirects for them."""

import io
from contextlib import closing
from pathlib import Path

import pytest

from sitewalk.cli.redirects_file import write_redirects
from sitewalk.store.queries import listings, one_url
from sitewalk.store.reader import Reader
from tests.support.blog import crawl_both, found, framed, prose
from tests.support.running import run
from tests.support.server import page, redirect


def site(texts, theme="a"):
    """Each page's title is its own, and no other crawl's."""
    routes = {
        path: framed(prose(path + theme, 2), f"<p>{text}", theme=theme, side=prose(theme))
        for path, text in texts.items()
    }
    return routes | {"/": framed("Home", f"<p>{prose('front')}<nav>{page(*texts)}</nav>")}


def test_redirects_are_judged_by_content(serve):
    names = ["good", "home", "wrong", "lost", "gone", "dead", "one", "two", "stub"]
    old = {f"/{name}": prose(name) for name in names}
    old |= {"/short": "Call us.", "/leeds": f"Leeds {prose(0)}", "/york": f"York {prose(0)}"}
    new = {f"/n/{name}": prose(name) for name in ["home", "wrong", "lost", "dead", "stub"]}
    new |= {
        "/n/good": prose("good").replace(" a", " now a"),
        "/n/both": f"{prose('one')}<p>{prose('two')}",
        "/n/short": "Write to us.",
        "/n/leeds": old["/leeds"],
    }
    targets = {"/home": "/", "/wrong": "/n/good", "/dead": "/nowhere", "/york": "/n/leeds"}
    targets |= {"/one": "/n/both", "/two": "/n/both"}
    targets |= {f"/{name}": f"/n/{name}" for name in ("good", "short", "leeds")}
    after = site(new, "b") | {path: redirect(to, 301) for path, to in targets.items()}
    after["/stub"] = "<meta http-equiv=refresh content='0; url=/n/stub'>"
    crawl_both(serve, site(old), after, revisit="old.db")
    assert [each for each in found() if each[0] not in ("added", "template")] == [
        ("misdirected", "/home", "/n/home"),
        ("misdirected", "/wrong", "/n/wrong"),
        ("misdirected", "/york"),
        *[("moved", f"/{name}") for name in ("good", "leeds", "one", "short", "stub", "two")],
        ("removed", "/dead", "/n/dead"),
        ("removed", "/gone"),
        ("removed", "/lost", "/n/lost"),
    ]
    result = run("diff", "old.db", "new.db", "-o", "_redirects")
    assert sorted(Path("_redirects").read_text().splitlines()) == [
        f"/{name} /n/{name} 301" for name in ("dead", "home", "lost", "wrong")
    ]
    assert result.status == 1 and sorted(result.err.split()[-2:]) == ["/gone", "/york"]


def test_the_home_page_may_move_and_a_page_that_quotes_another_is_not_it(serve):
    before = site({"/a": prose(1), "/b": prose(2)})
    after = site({"/new-a": prose(1), "/all": f"{prose(1)}<p>{prose(2)}<p>{prose(3)}"}, "b")
    after |= {"/en/": framed("Hello", page(*after)), "/": redirect("/en/"), "/a": redirect("/all")}
    crawl_both(serve, before, after, revisit="old.db")
    assert {("moved", "/"), ("misdirected", "/a", "/new-a")} <= set(found())


def test_a_site_that_moves_into_a_folder_of_another_host(serve):
    before = {"/": page("a", "b"), "/a": prose(1), "/b": prose(2)}
    after = {"/docs/": page("a", "a"), "/docs/a": prose(1), "/docs/b": prose(3)}
    crawl_both(serve, before, after, start="docs/", revisit="old.db")
    assert found() == [("content", "/docs/b")]


def test_rules_match_one_url_each_and_never_loop(capsys):
    moves = {
        "/a%20b/*/:id": "/c:d",
        "/old": "/x",
        "/old/": "/y",
        "/old?p=5&q=a%23b": "/z",
        "/dir": "/dir/",
        "/x/": "/z",
        "/view?raw": "/z",
        "/same?p=1": "/same",
        "/far": "//elsewhere.test/",
    }
    rows = [("removed", f"http://a{s}", None, None, f"http://a{t}") for s, t in moves.items()]
    write_redirects([], rows, stream := io.StringIO())
    assert stream.getvalue().splitlines() == [
        "/old p=5 q=a%23b /z 301!",
        "/a%20b/%2A/%3Aid /c%3Ad 301",
        "/old /x 301",
    ]
    assert "6 pages have no rule" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("source", "live"),
    [
        ("/a", "/a?p=1"),
        ("/a?p=1", "/a/?q=2&p=1"),
        ("/a%2A", "/a*"),
        ("/a?/topic=1", "/c"),
        ("/a?p=1&p=2", "/c"),
    ],
)
def test_no_rule_is_written_that_a_host_would_apply_to_another_url(source, live):
    moves = {source: "/z", "/b": live}
    rows = [("removed", f"http://a{s}", None, None, f"http://a{t}") for s, t in moves.items()]
    write_redirects([], rows, stream := io.StringIO())
    assert [line.split()[0] for line in stream.getvalue().splitlines()] == ["/b"]


def test_a_redirects_file_is_replaced_only_if_it_loses_no_rule(serve):
    crawl_both(serve, site({"/a": prose(1)}), site({"/b": prose(1)}))
    Path("_redirects").write_text("# Moved\n/a  /b  301\n", "utf-16")
    assert run("diff", "old.db", "new.db", "-o", "_redirects").status == 1
    Path("_redirects").write_text("/by-hand /b\n")
    assert run("diff", "old.db", "new.db", "-o", "_redirects").refused("1 rule")
    assert Path("_redirects").read_text() == "/by-hand /b\n"


def test_one_urls_landing_is_that_of_the_view(serve, crawl):
    routes = {f"/{n}": redirect(f"/{n + 1}") for n in range(23)}
    routes |= {"/a": redirect("/b"), "/b": redirect("/a"), "/c": redirect("http://far.invalid/")}
    crawl(serve(routes | {"/": page(*routes), "/23": ""}).url, "site.db").close()
    with closing(Reader(Path("site.db"))) as reader:
        finals = {url: final for _, url, final in listings.landings(reader)}
        assert len(finals) > 20
        for url in list(reader.urls()):
            assert one_url.landing_of(reader, url) == finals.get(url, url)
