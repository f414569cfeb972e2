"""`no_proxy` and `--resolve`."""

from contextlib import closing

import pycurl
import pytest

from sitewalk import CrawlError, InputError
from sitewalk.crawling.planning import make_plan
from sitewalk.policy.access import AccessPolicy
from sitewalk.policy.no_proxy import NoProxy
from sitewalk.policy.scope import Scope
from tests.support.running import query
from tests.support.server import Reply, page, redirect, text, tls

HOSTS = ["a.test", "www.a.test", "nota.test", "a.test.", "10.1.2.3", "10.2.0.1", "[fd00::5]"]
LISTS = [
    *(
        "*",
        "b.test,*",
        "*.a.test",
        "a.test",
        ".a.test",
        "A.TEST.",
        "test",
        "www.a.test",
        ",",
        "2.3",
    ),
    *("b.test , a.test", "10.1.2.3", "10.1.0.0/16", "10.1.9.9/8", "10.1.2.3/32", "10.0.0.0/33"),
    *("fd00::5", "fd00:0::5", "fd00::/8", "fe80::/10,10.2.0.0/15"),
]


@pytest.mark.parametrize("no_proxy", LISTS)
def test_no_proxy_means_what_it_means_to_libcurl(no_proxy):
    def curl_goes_direct(host):
        """No connection is made: all that counts is the port for which it wants a socket."""
        ports = []
        with closing(pycurl.Curl()) as curl, pytest.raises(pycurl.error):
            curl.setopt(pycurl.URL, f"http://{host}:2/")
            curl.setopt(pycurl.PROXY, "http://127.0.0.1:1")
            curl.setopt(pycurl.NOPROXY, no_proxy)
            curl.setopt(pycurl.RESOLVE, ["*:2:127.0.0.1"])
            curl.setopt(
                pycurl.OPENSOCKETFUNCTION,
                lambda _, to: ports.append(to.addr[1]) or pycurl.SOCKET_BAD,
            )
            curl.perform()
        return ports[0] == 2  # fmt: skip

    ours = [host for host in HOSTS if NoProxy(no_proxy).covers(f"http://{host}:2/")]
    assert ours == list(filter(curl_goes_direct, HOSTS))


def test_an_entry_with_a_port_covers_that_port():
    listed = NoProxy("a.test:81,10.0.0.1:81")
    urls = ["http://www.a.test:81/", "http://10.0.0.1:81/", "http://a.test/", "http://10.0.0.1:8/"]
    assert [listed.covers(url) for url in urls] == [True, True, False, False]


def test_so_does_one_with_a_port_that_urls_leave_out():
    listed = NoProxy("a.test:443,[fd00::5]:80")
    urls = ["https://a.test/", "https://a.test./", "http://[fd00::5]/", "http://a.test/"]
    assert [listed.covers(url) for url in urls] == [True, True, True, False]


def test_a_range_takes_one_host_past_the_proxy(serve, crawl, monkeypatch):
    far = "http://127.0.1.1:9/"
    near, proxy = serve({"/": page(far)}, "127.0.0.2"), serve({"*": ""})
    monkeypatch.setenv("http_proxy", proxy.origin)
    monkeypatch.setenv("NO_PROXY", "a.test, 127.0.0.0/24")
    crawl(near.url, external=True)
    assert (near.targets, proxy.targets) == (["/robots.txt", "/"], [f"{far}robots.txt", far])


class TestResolve:
    def test_staging_is_crawled_under_its_real_name(self, serve, crawl, authority, monkeypatch):
        routes = {"/": page("https://a.test/b", "/no"), "/b": ""}
        routes["/robots.txt"] = text("User-agent: *\nDisallow: /no")
        staging, proxy = (
            serve({}, "127.0.0.2", tls=tls(authority, "a.test"), name="a.test"),
            serve({}),
        )
        staging.routes = {**routes, "/": page(f"{staging.url}b", "/no")}
        monkeypatch.setenv("https_proxy", proxy.origin)
        options = {"ca_cert": "ca.pem", "delay": 0}
        crawl(staging.url, "a.db", resolve=f"A.test:{staging.port}:127.0.0.2", depth=0, **options)
        crawl(staging.url, "a.db", depth=1, workers=1)  # the file remembers it
        assert staging.targets == ["/robots.txt", "/", "/b"] and proxy.log == []
        assert {hit.headers["host"] for hit in staging.log} == {f"a.test:{staging.port}"}
        assert query("a.db", "SELECT url FROM pages WHERE depth = 0") == [(staging.url,)]

    def test_another_server_is_asked_for_its_own_robots_txt(self, serve, crawl, caplog):
        first = serve({"/": page("/a", "/b"), "*": ""}, name="a.test")
        second = serve(
            {"/robots.txt": text("User-agent: *\nDisallow: /a")}, "127.0.0.2", first.port
        )
        crawl(first.url, "a.db", resolve=f"a.test:{first.port}:127.0.0.1", depth=0, delay=0)
        crawl(first.url, "a.db", resolve=f"a.test:{first.port}:127.0.0.2", depth=1)
        assert second.targets == ["/robots.txt", "/b"] and "change of --resolve" in caplog.text

    def test_the_live_site_is_never_asked(self, serve, fates, caplog):
        live = serve({"*": ""}, name="www.a.localhost")
        other_port = serve({"*": ""}, name="a.localhost")
        staging = serve({}, "127.0.0.2", live.port, name="a.localhost")
        staging.routes = {"/": page(live.url, other_port.url), "/robots.txt": text("")}
        entries = [f"{host}:{live.port}:127.0.0.2" for host in ("a.localhost", "www.a.localhost")]
        rows = fates(staging, "a.db", resolve=entries[0], external=True, delay=0)
        assert rows[live.url].reason == rows[other_port.url].reason == "live-site"
        assert fates(staging, "a.db", resolve=entries)[live.url].status == 200
        caplog.clear()
        fates(staging, "a.db")
        assert f"Asking 127.0.0.2 for a.localhost:{live.port}" in caplog.text
        staging.routes = {"*": lambda hit: redirect(live.origin + hit.target)}
        with pytest.raises(CrawlError, match=f"--resolve www.a.localhost:{live.port}:ADDRESS"):
            fates(staging, resolve=entries[0], auth="stage:secret", delay=0)
        assert live.log == other_port.log == []

    def test_a_mistyped_host_is_pointed_out(self, serve, fates, caplog):
        fates(serve({"/": ""}), resolve="a.tset:80:127.0.0.2")
        assert "asked at its usual address" in caplog.text

    def test_a_private_staging_server_opens_no_other(self, serve, fates):
        inside = serve({"*": ""}, "127.0.0.3")
        staging = serve({"/": page(inside.url)}, "127.0.0.2", name="a.test")
        options = {"resolve": f"a.test:{staging.port}:127.0.0.2", "external": True, "delay": 0}
        assert fates(staging, **options)[inside.url].reason == "private" and inside.log == []

    def test_the_live_sites_dates_are_not_offered_to_staging(self, serve, fates):
        dated = Reply("", headers={"Last-Modified": "Fri, 01 Jan 2021 00:00:00 GMT"})
        live = serve({"/": dated}, name="a.localhost")
        staging = serve({"/": dated}, "127.0.0.2", live.port)
        fates(live, "live.db")
        for old, new in (("live.db", "first.db"), ("first.db", "second.db")):
            fates(live, new, since=old, resolve=f"a.localhost:{live.port}:127.0.0.2")
        pages = [hit for hit in staging.log if hit.target == "/"]
        assert ["if-modified-since" in hit.headers for hit in pages] == [False, True]

    def test_a_proxy_that_was_named_is_asked_for_the_address(self, serve, crawl):
        proxy = serve({})
        with pytest.raises(Exception, match="proxy"):
            crawl("http://a.test/", proxy=proxy.origin, resolve="a.test:80:127.0.0.9", retries=0)
        assert [(hit.method, hit.target) for hit in proxy.log] == [("CONNECT", "127.0.0.9:80")]

    def test_a_private_address_is_allowed_for_that_name_alone(self, serve, crawl):
        cdn = serve({"*": ""}, "127.0.0.2", name="cdn.test")
        inside = serve({}, "127.0.0.3")
        proxy = serve({"http://a.test/": page(cdn.url, inside.url)})
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("http_proxy", proxy.origin)  # which makes the start a public one
            resolve = f"cdn.test:{cdn.port}:127.0.0.2"
            site = crawl("http://a.test/", external=True, resolve=resolve, delay=0)
        assert cdn.targets == ["/robots.txt", "/"]
        assert [row.url for row in site.pages() if row.reason == "private"] == [inside.url]

    def test_only_that_host_and_port(self):
        plan = make_plan(
            ["bücher.test"], {"resolve": ["Bücher.test:443:[fd00::5]", "b.test:80:::1"]}
        )
        access = AccessPolicy(plan, Scope(plan))
        urls = [plan.starts[0], "http://b.test/", "https://b.test/", "http://www.b.test/"]
        assert [access.address(url) for url in urls] == ["[fd00::5]", "[::1]", "", ""]

    @pytest.mark.parametrize(
        ("entry", "complaint"),
        [
            ("a.test:10.0.0.5", "HOST:PORT:ADDRESS"),
            ("https://a.test:443:10.0.0.5", "HOST:PORT:ADDRESS"),
            ("a.test:99999:10.0.0.5", "HOST:PORT:ADDRESS"),
            ("a.test\\b:443:10.0.0.5", "HOST:PORT:ADDRESS"),
            ("a.test:443:[fd00::5%eth0]:8443", "HOST:PORT:ADDRESS"),
            ("a.test:443:staging.test", "one IP address"),
            ("a.test:443:10.0.0.5:8443", "one IP address"),
            ("a.test:80:10.0.0.5", "Add --resolve a.test:443:ADDRESS"),
            ("www.a.test:443:10.0.0.5", "Add --resolve a.test:443:ADDRESS"),
        ],
    )
    def test_a_mistake_is_refused(self, entry, complaint):
        with pytest.raises(InputError, match=complaint):
            make_plan(["https://a.test/"], {"resolve": entry})
