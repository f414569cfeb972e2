"""`rank`, `check`, and the crawl options that feed them."""

import gzip
import json
import random
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitewalk.parse.sitemaps import read_sitemap, unzipped
from tests.support.running import run
from tests.support.server import Reply, page, redirect, reset, text


def urlset(*urls, root="urlset", tag="url"):
    entries = "".join(f"<{tag}><loc>\n {url} </loc></{tag}>" for url in urls)
    return f'\n<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'


def problems(site, server, **options):
    return [(each.problem, each.url.removeprefix(server.origin)) for each in site.check(**options)]


@pytest.mark.parametrize(("seed", "damping"), [(0, 0.85), (1, 0.85), (2, 0.5), (3, 0.99)])
def test_rank_agrees_with_networkx(serve, crawl, seed, damping, monkeypatch):
    monkeypatch.setattr("sitewalk.questions.graph.SOURCES_AT_ONCE", 20_000 if seed % 2 else 7)
    rng, graph, routes = random.Random(seed), networkx.DiGraph(), {}
    for n in range(60):
        followed = [k for k in (2 * n + 1, 2 * n + 2) if k < 60] + rng.choices(
            range(60), k=rng.choice([0, 0, 5])
        )
        graph.add_edges_from((n, k) for k in followed if k != n)
        hrefs = [rng.choice(["/{}", "/{}#x", "/r{}"]).format(k) for k in followed]
        routes[f"/{n}"] = page(
            *hrefs,
            "/gone",
            "http://b.test/",
            extra=f"<a rel=nofollow href={rng.randrange(60)}></a>",
        )
        routes[f"/r{n}"] = redirect(f"/{n}")
    ranks = list(crawl(f"{serve(routes).url}0").rank(damping))
    ours = {int(each.url.rpartition("/")[2]): each.rank for each in ranks}
    assert ours == pytest.approx(
        networkx.pagerank(graph, damping, tol=1e-14, max_iter=10_000), abs=1e-9
    )
    assert [*ours.values()] == sorted(ours.values(), reverse=True)


def test_each_kind_of_problem(serve, crawl):
    routes = {
        "/": page(
            "/gone",
            "/moved-to-nothing",
            "/reset",
            "/loop",
            "/two",
            "/one",
            "/locked",
            "/ok#no",
            "http://[bad",
            "/copy",
            "/print",
            "/no",
            "/big",
            "tel:[",
            "http://b.test/",
            "/e/",
            extra="<img src=/i.png><script src=/s.js></script>",
        ),
        "/robots.txt": text("User-agent: *\nDisallow: /no"),
        "/moved-to-nothing": redirect("/gone"),
        "/reset": reset,
        "/loop": redirect("/loop"),
        "/two": redirect("/one"),
        "/one": redirect("/ok"),
        "/locked": Reply(status=403),
        "/ok": "<nav>One</nav><p>The text",
        "/copy": "<nav>Two</nav><p>The\ntext<script>x</script>",
        "/print": "<link rel=canonical href=/one><p>The text",
        "/big": "x" * 9999,
        **{"/e/" + "x/" * n: f"<a href=x/>{n}</a>" for n in range(5)},
        "/lonely": "Alone",
    }
    server = serve(routes)
    routes["/sitemap.xml"] = urlset(
        f"{server.url}lonely", f"{server.url}ok", f"{server.url}listed-only"
    )
    site = crawl(server.url, assets=True, sitemaps=True, retries=0, max_page_size=5000)
    assert problems(site, server) == [
        *(
            ("broken-link", path)
            for path in ("/gone", "/listed-only", "/moved-to-nothing", "/reset")
        ),
        *[("broken-asset", "/i.png"), ("broken-asset", "/s.js"), ("missing-anchor", "/ok#no")],
        *[("redirect-loop", "/loop"), ("invalid-url", "http://[bad"), ("blocked", "/locked")],
        *[("redirect-chain", "/two"), ("duplicate", "/ok"), ("trap", "/e/x/x/x/x/")],
    ]
    assert all(
        option in " ".join(site.unchecked())
        for option in ("--external", "robots.txt", "--max-page-size")
    )
    assert ("orphan", "/lonely") in problems(
        crawl(server.url, sitemaps=True, retries=0, follow_traps=True), server
    )
    assert len(problems(site, server, ignore=["/*o*", "http://[bad", "*.*"])) == 2


def test_anchors(serve, crawl):
    good = [
        "#caf%C3%A9",
        "#café",
        "#a%20b",
        "#old",
        "#TOP",
        "#",
        "#intro:~:text=hi",
        "#:~:text=x",
        "#/home",
        "#!x",
    ]
    hrefs = [
        *(f"/p{each}" for each in good),
        "/f.pdf#page=2",
        "/r#intro",
        "/own#any",
        "/stub#any",
        "/p#Café",
        "/r#lost",
        "#here",
    ]
    routes = {
        "/": page(*hrefs),
        "/p": '<meta charset=utf-8><p id="café"><p id="a%20b"><a name=old></a><p id=intro><template><p id=lost></template>',
        "/f.pdf": Reply(type="application/pdf"),
        "/r": redirect("/p"),
        "/own": redirect("/p#intro"),
        "/stub": "<meta http-equiv=refresh content='0;/p'>",
    }
    server = serve(routes)
    assert problems(crawl(server.url), server) == [
        ("missing-anchor", each) for each in ("/#here", "/p#Café", "/r#lost")
    ]


def test_checking_a_folder_in_ci():
    Path("built").mkdir()
    footer = '\n<a href="gone.html">Our <b>terms</b></a>'
    Path("built/index.html").write_text(
        page(
            *(f"{n}.html" for n in range(5)),
            "https://docs.test/v1/0.html#x",
            "/v1/1.html",
            "/blog/",
        )
        + footer * 2
    )
    for n in range(5):
        Path(f"built/{n}.html").write_text(f"<p id=x>{n}<img src=logo.png alt='<&\x01'>{footer}")
    options = ["check", "built", "--site-url", "https://docs.test/v1/"]
    result = run(*options)
    assert (result.status, len(result.rows)) == (1, 12) and "1 URL on other sites" in result.err
    assert [(row["line"], row["text"]) for row in result.rows[:2]] == [
        ("2", "Our terms"),
        ("3", "Our terms"),
    ]
    grouped = run(*options, "--format", "table").out
    assert grouped.count("broken-") == 2 and "and 4 more" in grouped
    assert run(*options, "-o", "junit.xml").status == 1
    assert ElementTree.parse("junit.xml").find("testsuite").get("failures") == "2"
    assert (
        run(*options, "--ignore", "/v1/gone*", "--ignore", "*.png", "--format", "junit").status == 0
    )


def test_a_baseline_hides_old_problems_on_another_host(serve):
    run("check", serve({"/": page("/old", "#lost")}).url, "--save", "old.db")
    routes = {"/": "\n\n" + page("/old", "#lost")}
    preview = serve(routes, "127.0.0.2")
    assert run("check", preview.url, "--baseline", "old.db").status == 0
    routes["/"] += page("/new")
    result = run("check", preview.url, "--baseline", "old.db")
    assert (result.status, [row["url"] for row in result.rows]) == (1, [f"{preview.url}new"])


def test_external_targets_are_probed_politely_with_get(serve, crawl):
    far = serve({"/end": ""}, "127.0.0.3")
    routes = {
        "/robots.txt": text("User-agent: *\nDisallow: /no"),
        "/ok": page("/deeper"),
        "/hop": redirect(f"{far.url}end"),
    }
    other, unwell = (
        serve(routes, "127.0.0.2"),
        serve({"/robots.txt": Reply(status=500)}, "127.0.0.4"),
    )
    server = serve(
        {
            "/": page(*(other.url + path for path in ("ok#any", "no", "gone")), unwell.url, "/out"),
            "/out": redirect(f"{other.url}hop"),
        }
    )
    site = crawl(server.url, external=True, retries=0)
    assert problems(site, server) == [
        ("broken-link", f"{other.url}gone"),
        ("redirect-chain", "/out"),
    ]
    assert other.targets[0] == "/robots.txt" and sorted(other.targets[1:]) == [
        "/gone",
        "/hop",
        "/ok",
    ]
    assert far.targets == ["/robots.txt", "/end"] and {hit.method for hit in other.log} == {"GET"}


class TestSitemaps:
    @pytest.mark.parametrize(
        "dress",
        [
            Reply,
            lambda xml: Reply(gzip.compress(xml)),
            lambda xml: Reply(gzip.compress(xml), headers={"Content-Encoding": "gzip"}),
        ],
    )
    def test_an_index_that_lists_itself_and_gzip_in_any_form(self, serve, fates, dress):
        stranger, server = (
            serve({}, "127.0.0.2"),
            serve({"/": page("/a"), "/lonely": page("/child"), "*": ""}),
        )
        index = [f"{server.url}index.xml", f"{server.url}s.xml.gz", f"{stranger.url}s.xml"]
        server.routes["/robots.txt"] = text(f"Sitemap: {index[0]}")
        server.routes["/index.xml"] = urlset(*index, root="sitemapindex", tag="sitemap")
        server.routes["/s.xml.gz"] = dress(
            urlset(f"{server.url}a", f"{server.url}lonely", stranger.url).encode()
        )
        for _ in range(2):
            rows = fates(server, "a.db", sitemaps=True)
            assert [
                (rows[path].status, rows[path].depth) for path in ("/a", "/lonely", "/child")
            ] == [(200, 1), (200, None), (200, None)]
        assert len(server.log) == len(set(server.targets)) == 7 and stranger.log == []

    def test_a_bare_ampersand_is_kept_with_a_warning(self):
        found = read_sitemap(
            "http://a.test/", urlset("/a?x=1&copy=2", "/b?x&amp;y", "<![CDATA[/c?x&y]]>").encode()
        )
        assert found.pages == [
            "http://a.test/a?x=1&copy=2",
            "http://a.test/b?x&y",
            "http://a.test/c?x&y",
        ]
        assert "bare &" in found.warning

    @pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
    def test_entities_are_never_expanded(self, encoding):
        Path("secret").write_text("SECRET")
        doctype = f'<!DOCTYPE urlset [<!ENTITY a "SECRET"><!ENTITY b SYSTEM "{Path("secret").resolve().as_uri()}">]>'
        xml = f"{doctype}<urlset><url><loc>/&a;</loc></url><url><loc>/&b;</loc></url><url><loc>/c</loc></url></urlset>"
        pages = read_sitemap("http://a.test/", xml.encode(encoding)).pages
        assert pages[-1] == "http://a.test/c" and "SECRET" not in str(pages)

    @given(
        st.lists(st.from_regex(r"http://a\.test/[a-z]{0,3}\?[a-z&=;]{0,6}", fullmatch=True)),
        st.data(),
    )
    def test_what_is_listed_is_read_and_a_cut_file_invents_nothing(self, urls, data):
        xml = urlset(*map(escape, urls)).encode()
        assert read_sitemap("http://a.test/", xml).pages == urls
        assert read_sitemap("http://a.test/", "\r\n".join(urls).encode()).pages == urls
        found = read_sitemap("http://a.test/", xml[: data.draw(st.integers(0, len(xml)))]).pages
        assert found[:-1] == urls[: max(len(found) - 1, 0)]

    def test_the_public_sitemaps(self, data):
        for case in json.loads((data / "sitemaps/expected.json").read_text()):
            found = read_sitemap(
                case["served_at"] or "http://a.test/",
                unzipped((data / "sitemaps" / case["file"]).read_bytes()),
            )
            urls = found.sitemaps if case["kind"] == "index" else found.pages
            assert (len(urls), urls) == (case["count"], case.get("urls", urls)), case


@pytest.mark.parametrize("question", ["check", "audit"])
def test_a_baseline_under_another_path_is_pointed_out(question):
    Path("built").mkdir()
    Path("built/index.html").write_text(page("gone.html"))
    run("crawl", "built", "-o", "main.db")
    for address, is_other in (("https://a.test/en/2.2/", True), ("https://a.test/", False)):
        result = run(question, "built", "--site-url", address, "--baseline", "main.db")
        assert ("another --site-url" in result.err) == is_other == (result.status == 1)


def test_a_baseline_is_never_written_over(serve):
    server = serve({"/": page("/gone")})
    run("check", server.url, "--save", "a.db")
    assert run("check", server.url, "--baseline", "a.db", "--save", "a.db").refused("write over")


def test_a_crawl_that_ran_out_of_time_does_not_pass(serve):
    server = serve({"/": page(*range(30)), "*": ""})
    assert run("check", server.url, "--delay", 0.3, "--max-time", 2.5, "-q").refused("not")


@pytest.mark.parametrize(
    ("routes", "cause"),
    [
        ({"/robots.txt": text("User-agent: *\nDisallow: /")}, "Disallow: /"),
        ({"/": text("Hello")}, "not an HTML page"),
        ({}, "answered 404"),
    ],
)
def test_a_crawl_with_no_page_cannot_be_checked(serve, routes, cause):
    run("crawl", serve(routes).url, "-o", "a.db")
    assert run("check", "a.db").refused("holds no page", cause)
