"""`no_proxy` and `--resolve`."""

from contextlib import closing

import pycurl
import pytest

from sitewalk import InputError
from sitewalk.crawling.planning import make_plan
from sitewalk.policy.access import AccessPolicy
from sitewalk.policy.no_proxy import NoProxy
from sitewalk.policy.scope import Scope
from tests.support.running import query
from tests.support.server import page, text, tls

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
            ("a.test:443:staging.test", "one IP address"),
            ("a.test:443:10.0.0.5:8443", "one IP address"),
            ("a.test:80:10.0.0.5", "Add --resolve a.test:443:ADDRESS"),
        ],
    )
    def test_a_mistake_is_refused(self, entry, complaint):
        with pytest.raises(InputError, match=complaint):
            make_plan(["https://a.test/"], {"resolve": entry})
