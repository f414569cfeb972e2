"""`--follow`, judged by what the server is asked for."""

from contextlib import closing

import pytest

import sitewalk
from sitewalk import InputError
from tests.support.endless import prose
from tests.support.running import run
from tests.support.server import Reply, page, redirect, text

LIST = """
<link rel=next href=/by-head><link rel=prev href=/before>
<nav><a href=/about>About</a> <a href="/?sort=name">Sort</a></nav>
<div class=card><a href=/one#top><h2>One</h2></a></div>
<div class=card><a href=/moved><h2>Two</h2></a> <a href=mailto:a@b.test>Mail</a></div>
<ul><li class=next><a class=on href="/?page=2">Next</a></ul>
<iframe src=/framed></iframe>
"""


@pytest.fixture
def shop(serve):
    return serve({"/": LIST, "/moved": redirect("/two"), "*": page("/elsewhere")})


def asked(server):
    targets = sorted(set(server.targets) - {"/robots.txt", "/"})
    assert len(server.targets) == len(set(server.targets))
    server.log.clear()
    return targets


@pytest.mark.parametrize(
    ("follow", "targets"),
    [
        (["a.on", ".card a"], ["/?page=2", "/moved", "/one", "/two"]),
        (".next", ["/?page=2"]),
        ("h2", ["/moved", "/one", "/two"]),
        ("a.on@href", ["/?page=2"]),
        ("//a[text()='Next']", ["/?page=2"]),
        ("//li/a/@href", ["/?page=2"]),
        ("link[rel=next]", ["/by-head"]),
        ("iframe", ["/framed"]),
        (".absent", []),
    ],
)
def test_only_the_links_that_match_are_requested(shop, fates, follow, targets):
    about = fates(shop, follow=follow)["/about"]
    assert asked(shop) == targets
    assert (about.state, about.reason, about.depth) == ("skipped", "not-followed", 1)
    assert "--follow" in about.detail


def test_a_refresh_is_followed_only_if_it_stands_for_a_redirect(serve, fates):
    def refresh(content):
        return f'<meta http-equiv=refresh content="{content}">'

    server = serve(
        {
            "/": page("/now", "/header", "/late", "/scriptless"),
            "/now": refresh("0; url=/a"),
            "/header": Reply(headers={"Refresh": "3;url=/b"}),
            "/late": refresh("900; url=/expired"),
            "/scriptless": f"<body><noscript>{refresh('0; url=/plain')}</noscript>",
            "*": "",
        }
    )
    fates(server, follow="a")
    assert asked(server) == ["/a", "/b", "/header", "/late", "/now", "/scriptless"]


def test_a_chosen_link_still_passes_every_rule(serve, fates):
    other = serve({}, "127.0.0.2")
    links = page("/closed", "/cart?add-to-cart=3", "/excluded", other.url, "/fine")
    marked = "<a href=/item/3 data-method=delete>x</a><a href=/ad rel=nofollow>x</a>"
    server = serve({"/": links + marked, "/robots.txt": text("User-agent: *\nDisallow: /closed")})
    fates(server, follow="a", exclude="/excluded", obey_nofollow=True)
    assert asked(server) == ["/fine"] and other.log == []


def test_the_file_remembers_it_and_a_change_asks_only_for_what_is_new(shop, fates):
    fates(shop, "site.db", follow=".card a", max_pages=2)
    first = asked(shop)
    fates(shop, "site.db", max_pages=None)
    assert sorted(first + asked(shop)) == ["/moved", "/one", "/two"]
    fates(shop, "site.db", follow=[".card a", "link[rel=next]"])
    assert asked(shop) == ["/by-head"]
    with closing(sitewalk.open("site.db")) as site:
        assert site.options["follow"] == [".card a", "link[rel=next]"]
        assert site.why("/by-head").path == [shop.url, f"{shop.url}by-head"]
        assert any("--no-follow" in sentence for sentence in site.unchecked())
    assert run("crawl", shop.url, "--no-follow", "-o", "site.db").status == 0
    assert asked(shop) == ["/?page=2", "/?sort=name", "/about", "/elsewhere", "/framed"]


def test_narrowing_drops_what_was_queued(shop, fates):
    fates(shop, "site.db", max_pages=1)
    fates(shop, "site.db", max_pages=None, follow=".next")
    assert asked(shop) == ["/?page=2"]


def test_check_reports_a_broken_link_element(serve, crawl):
    server = serve({"/": "\n<link rel=next href=/gone>"})
    (problem,) = crawl(server.url, follow="link[rel=next]").check()
    assert (problem.problem, problem.url, problem.line) == ("broken-link", f"{server.url}gone", 2)


@pytest.mark.parametrize("past_the_end", ["the last page again", "an empty page"])
def test_a_list_that_always_offers_a_next_page_ends(serve, fates, past_the_end):
    def listing(hit):
        number = int(hit.target.partition("=")[2] or 1)
        shown = range(min(number, 30) * 5, min(number, 30) * 5 + 5)
        cards = "".join(f"<p><a href=/item/{n}>{prose(n)[:40]}</a>" for n in shown)
        if number > 30 and past_the_end == "an empty page":
            cards = "Nothing here."
        return f"<a href=/about>About</a>{cards}<a class=next href='/?page={number + 1}'>Next</a>"

    server = serve({"*": listing})
    fates(server, follow="a.next")
    assert "/?page=30" in server.targets and len(server.log) < 160


@pytest.mark.parametrize("selector", ["a[", "//a[", "", "button@data-url"])
def test_a_bad_selector_costs_no_request(shop, selector):
    with pytest.raises(InputError):
        sitewalk.crawl(shop.url, follow=selector)
    assert shop.log == []


def test_it_lifts_the_depth_that_a_question_implies(shop):
    assert len(run("extract", shop.url, "--follow", "h2", "t=title").rows) == 3
