"""Crawls of real servers: robots.txt, pace, redirects and scope."""

import gzip
import zlib

import brotli
import pytest

import sitewalk
from sitewalk import CrawlError
from tests.support.manners import check_manners
from tests.support.running import contents, query
from tests.support.server import Reply, page, redirect, text, tls

NO_SECRETS = "User-agent: *\nDisallow: /secret"


def fetched(fates):
    return {path for path, row in fates.items() if row.state == "fetched"}


def test_a_page_and_its_links_are_stored(serve, crawl):
    home = """<title> Home\n page </title><meta name=description content="About us">
        <link rel=canonical href=/?c><meta name=robots content="NOINDEX"><link rel=stylesheet href=s.css>
        <a href=/a rel=nofollow>First</a><a href=/a#x>Second</a><a href=/b rel="ugc nofollow"><img src=i.png alt=Logo></a>
        <iframe src=/f></iframe><script src=j.js></script>"""
    server = serve({"/": home, "/a": Reply(b"%PDF", type="application/pdf"), "/f": ""})
    site = crawl(server.url, "site.db")
    first = next(site.pages())
    assert (first.title, first.description, first.noindex) == ("Home page", "About us", 1)
    assert (first.canonical, first.bytes, first.depth) == (f"{server.url}?c", len(home), 0)
    links = query("site.db", "SELECT target, kind, count, text, nofollow FROM links ORDER BY 1")
    assert [(target.removeprefix(server.url), *rest) for target, *rest in links] == [
        ("a", "link", 2, "First", 0),
        ("b", "link", 1, "Logo", 1),
        ("f", "frame", 1, None, 0),
        ("i.png", "image", 1, "Logo", 0),
        ("j.js", "script", 1, None, 0),
        ("s.css", "style", 1, None, 0),
    ]
    assert sorted(server.targets) == ["/", "/a", "/b", "/f", "/robots.txt"]
    assert {hit.headers["user-agent"] for hit in server.log} == {f"sitewalk/{sitewalk.__version__}"}


def test_one_process_and_several_give_the_same_rows(serve, crawl):
    server = serve(
        {
            f"/{n or ''}": page(*(f"/{(n * 7 + k) % 300 or ''}" for k in range(9)))
            for n in range(290)
        }
    )
    for workers in (0, 3, None):
        crawl(server.url, f"{workers}.db", workers=workers)
    assert contents("0.db") == contents("3.db") == contents("None.db")
    assert len(server.log) == 3 * 301


class TestRobots:
    def test_an_error_means_nothing_is_fetched(self, serve, fates):
        server = serve({"/robots.txt": Reply("<h1>Oops", 503, headers={"Retry-After": 0}), "/": ""})
        with pytest.raises(CrawlError, match=r"robots\.txt could not be read: it answered 503"):
            fates(server)
        assert server.targets == ["/robots.txt"] * 3

    @pytest.mark.parametrize("status", [401, 403, 404])
    def test_a_missing_one_allows_all(self, serve, fates, status):
        assert fetched(
            fates(serve({"/robots.txt": text("User-agent: *\nDisallow: /", status), "/": ""}))
        ) == {"/"}

    def test_five_redirects_are_followed_to_any_host(self, serve, fates):
        other = serve(
            {**{f"/{n}": redirect(f"/{n + 1}") for n in range(4)}, "/4": text(NO_SECRETS)},
            "127.0.0.2",
        )
        server = serve({"/robots.txt": redirect(f"{other.url}0", 301), "/": page("/secret")})
        row = fates(server)["/secret"]
        assert (row.state, row.reason) == ("skipped", "robots")
        assert "line 2: Disallow: /secret" in row.detail
        assert server.targets == ["/robots.txt", "/"]

    def test_a_redirect_loop_counts_as_missing(self, serve, fates):
        assert fetched(fates(serve({"/robots.txt": redirect("/robots.txt"), "/": ""}))) == {"/"}

    def test_the_users_own_token_is_obeyed_as_well(self, serve, fates):
        rules = "User-agent: mine\nDisallow: /a\nUser-agent: sitewalk\nDisallow: /b"
        server = serve({"/robots.txt": text(rules), "/": page("/a", "/b", "/c")})
        assert fetched(fates(server, user_agent="Mine/1.0 (+https://a.test)")) == {"/", "/c"}
        assert server.log[-1].headers["user-agent"] == "Mine/1.0 (+https://a.test)"

    def test_a_teaching_dialect_never_allows_more_than_the_standard(self, serve, fates):
        rules = "User-agent: *\nAllow: /a\nDisallow: /a/b\nDisallow: /c\nAllow: /c/d"
        server = serve({"/robots.txt": text(rules), "/": page("/a", "/a/b", "/c/d")})
        assert fetched(fates(server, robots="first-match")) == {"/", "/a"}

    def test_ignoring_it_warns_and_holds_for_start_sites_only(self, serve, fates, caplog):
        closed = text("User-agent: *\nDisallow: /")
        other = serve({"/robots.txt": closed}, "127.0.0.2")
        server = serve({"/robots.txt": closed, "/": page(other.url)})
        assert fetched(fates(server, ignore_robots=True, external=True)) == {"/"}
        assert other.targets == ["/robots.txt"]
        assert "Ignoring robots.txt" in caplog.text


class TestPace:
    @staticmethod
    def site(serve, rules="", pages=6):
        return serve({"/robots.txt": text(rules), "/": page(*range(pages)), "*": Reply(wait=0.05)})

    def test_a_delay_means_one_connection(self, serve, fates):
        server = self.site(serve)
        fates(server, "site.db", delay=0.05)
        check_manners(server.log, robots={server.origin: ""}, delay=0.05)
        ((requests, gap),) = query("site.db", "SELECT requests, smallest_gap FROM host")
        assert requests == 8 and gap >= 0.05

    def test_crawl_delay_is_a_floor_with_one_connection(self, serve, fates):
        rules = "User-agent: *\nCrawl-delay: 0.1"
        server = self.site(serve, rules)
        fates(server, delay=0, connections=8)
        check_manners(server.log, robots={server.origin: rules}, connections=8)

    @pytest.mark.parametrize(("option", "most"), [(None, 16), (3, 3)])
    def test_connections_are_used_and_not_exceeded(self, serve, fates, option, most):
        server = self.site(serve, pages=40)
        fates(server, connections=option, workers=2)
        check_manners(server.log, robots={server.origin: ""}, connections=most)
        with pytest.raises(AssertionError):
            check_manners(server.log, robots={server.origin: ""}, connections=1)

    def test_two_ports_of_one_host_share_its_pace(self, serve, crawl):
        servers = [self.site(serve, pages=2), self.site(serve, pages=2)]
        crawl([server.url for server in servers], delay=0.05)
        check_manners(
            servers[0].log + servers[1].log, robots={s.origin: "" for s in servers}, delay=0.05
        )

    def test_progress_says_why_it_waits(self, serve, fates):
        seen = []
        fates(self.site(serve, "User-agent: *\nCrawl-delay: 0.3", pages=1), progress=seen.append)
        assert "waiting 1 s for 127.0.0.1: its Crawl-delay" in {each.waiting for each in seen}
        assert (seen[-1].pages, seen[-1].queued) == (2, 0)


class TestRedirects:
    def test_a_start_url_may_move_to_its_www_twin_on_https(self, serve, fates, authority, caplog):
        routes = {"/robots.txt": text(NO_SECRETS), "/": page("/a", "/secret"), "/a": ""}
        twin = serve(routes, tls=tls(authority, "www.site.localhost"), name="www.site.localhost")
        rows = fates(serve({"/": redirect(twin.url, 301)}, name="site.localhost"), ca_cert="ca.pem")
        assert twin.targets == ["/robots.txt", "/", "/a"]
        assert (rows[twin.url].depth, rows[f"{twin.url}a"].depth) == (0, 1)
        assert "www.site.localhost" in caplog.text

    @pytest.mark.parametrize("options", [{}, {"assets": True}, {"max_pages": 10}])
    def test_what_led_to_the_twin_before_it_was_adopted_counts(self, serve, crawl, options):
        routes = {"/": "", "/linked": page("/deeper"), "/deeper": "", "/moved": "", "/i.png": ""}
        twin = serve(routes, name="www.site.localhost")
        late_redirect = Reply(status=301, headers={"Location": twin.url}, wait=0.5)
        early = page(f"{twin.url}linked", "/go", extra=f"<img src={twin.url}i.png>")
        routes = {"/": late_redirect, "/early": early, "/go": redirect(f"{twin.url}moved")}
        server = serve(routes, name="site.localhost")
        site = crawl([server.url, f"{server.url}early"], **options)
        rows = {row.url.removeprefix(twin.origin): row for row in site.pages()}
        assert [rows[path].depth for path in ("/linked", "/moved", "/deeper")] == [1, 1, 2]
        assert rows["/i.png"].reason == (None if "assets" in options else "asset")
        assert len(twin.targets) == len(set(twin.targets))

    def test_another_site_gets_no_request(self, serve, fates):
        other = serve({}, "127.0.0.2")
        server = serve({"/": page("/out"), "/out": redirect(other.url)})
        rows = fates(server)
        assert (rows["/out"].redirect_to, rows[other.url].reason) == (other.url, "off-site")
        with pytest.raises(CrawlError, match=f"another site.*{other.url}"):
            fates(server, start="/out")
        assert other.log == []

    def test_a_disallowed_target_is_skipped_not_broken(self, serve, fates):
        server = serve(
            {"/robots.txt": text(NO_SECRETS), "/": page("/go"), "/go": redirect("/secret")}
        )
        rows = fates(server)
        assert (rows["/secret"].state, rows["/go"].final_status) == ("skipped", None)
        assert "/secret" not in server.targets

    @pytest.mark.parametrize("workers", [0, 2])
    @pytest.mark.parametrize("via", ["/", "/set"])
    def test_a_cookie_test_is_passed(self, serve, fates, workers, via):
        bounce = redirect("/", **{"Set-Cookie": "seen=1"})
        first = bounce if via == "/" else redirect(via)
        server = serve(
            {
                "/": lambda hit: page("/a") if hit.headers.get("cookie") == "seen=1" else first,
                "/set": bounce,
            }
        )
        rows = fates(server, workers=workers)
        assert (rows["/"].status, rows["/"].reason, rows["/a"].depth) == (200, None, 1)

    def test_a_loop_is_stored_with_its_chain(self, serve, fates):
        server = serve({"/": page("/a"), "/a": redirect("/b"), "/b": redirect("/a")})
        row = fates(server)["/a"]
        assert (row.reason, row.final_url) == ("redirect-loop", None)
        assert row.detail == f"{server.url}a → {server.url}b → {server.url}a"
        assert len(server.log) == 4

    def test_twenty_in_a_row_are_followed_and_no_more(self, serve, fates):
        def hop(hit):
            name, number = hit.target[:2], int(hit.target[2:])
            return "" if (name, number) == ("/a", 20) else redirect(f"{name}{number + 1}")

        server = serve({"/": page("/a0", "/b0"), "*": hop})
        rows = fates(server)
        assert (rows["/a0"].final_url, rows["/a0"].final_status) == (f"{server.url}a20", 200)
        assert (rows["/b21"].state, rows["/b21"].reason) == ("skipped", "redirect-loop")

    def test_a_redirect_costs_no_click(self, serve, fates):
        routes = {
            "/": page("/a", "/r"),
            "/a": page("/b"),
            "/r": Reply(status=301, headers={"Location": "/b"}, wait=0.1),
            "/b": page("/c"),
        }
        rows = fates(serve(routes), depth=1)
        assert (rows["/b"].depth, rows["/b"].status, rows["/c"].reason) == (1, 200, "depth")

    def test_raw_bytes_in_a_location_are_escaped(self, serve, fates):
        assert "/caf%C3%A9" in fates(serve({"/": page("/r"), "/r": redirect("/caf\xc3\xa9")}))

    @pytest.mark.parametrize(
        "content", ["0; URL='next'", "5;url=next", "1, next", '0;Url = "next"']
    )
    def test_meta_refresh_is_followed_and_is_no_link(self, serve, crawl, content):
        meta = f'<meta content="{content.replace(chr(34), "&quot;")}" http-equiv=Refresh>'
        server = serve({"/": f"<noscript>{meta}</noscript><a href=own>.</a>"})
        assert [link.url for link in crawl(server.url).links()] == [f"{server.url}own"]
        assert "/next" in server.targets


class TestScope:
    ROUTES = {"/docs/": page("a", "b?x=1", "/docs-old/", "/blog/c"), "*": ""}  # noqa: RUF012

    @pytest.mark.parametrize(
        ("options", "paths"),
        [
            ({"under_path": True}, {"/docs/a", "/docs/b?x=1"}),
            ({"include": "/blog/*"}, {"/blog/c"}),
            ({"exclude": ["*?*", "/docs-*"]}, {"/docs/a", "/blog/c"}),
            ({"depth": 0}, set()),
            ({"max_pages": 2}, {"/blog/c"}),
        ],
    )
    def test_filters(self, serve, fates, options, paths):
        server = serve(self.ROUTES)
        assert fetched(fates(server, start="/docs/", **options)) == {"/docs/", *paths}
        assert set(server.targets) == {"/robots.txt", "/docs/", *paths}

    def test_subdomains(self, serve, fates):
        server = serve({}, name="site.localhost")
        below, beside = (
            f"http://{name}.localhost:{server.port}/x" for name in ("a.site", "my-site")
        )
        server.routes["/"] = page(below, beside)
        assert fetched(fates(server)) == {"/"}
        assert fetched(fates(server, subdomains=True)) == {"/", below}

    def test_nofollow(self, serve, fates):
        routes = {
            "/": "<a href=a rel=nofollow></a><a href=b></a>",
            "/b": "<meta name=robots content=nofollow><a href=c></a>",
        }
        assert fetched(fates(serve(routes))) == {"/", "/a", "/b", "/c"}
        assert fetched(fates(serve(routes), obey_nofollow=True)) == {"/", "/b"}

    def test_depth_counts_from_a_start_on_the_same_site(self, serve, crawl):
        other = serve({"/": page("/a"), "/a": page("/b"), "*": ""}, "127.0.0.2")
        server = serve({"/": page(f"{other.url}b", f"{other.url}only")})
        rows = {row.url: (row.depth, row.status) for row in crawl([server.url, other.url]).pages()}
        assert (rows[f"{other.url}b"], rows[f"{other.url}only"]) == ((2, 200), (None, 200))


@pytest.mark.parametrize(
    ("coding", "encode"),
    [
        ("gzip", gzip.compress),
        ("br", brotli.compress),
        ("deflate", zlib.compress),
        ("deflate", lambda body: zlib.compress(body, wbits=-15)),
        ("gzip", lambda body: gzip.compress(body) + b"<!-- cached -->"),
        ("UTF-8", bytes),
        ("gzip, br", lambda body: brotli.compress(gzip.compress(body))),
    ],
)
def test_content_codings(serve, fates, coding, encode):
    server = serve({"/": Reply(encode(b"<title>Hello"), headers={"Content-Encoding": coding})})
    assert fates(server)["/"].title == "Hello"
