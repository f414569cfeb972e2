"""Credentials, proxies, TLS, private addresses, and the files that people bring."""

import base64
import socket
import subprocess
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

import pytest

from sitewalk import CrawlError, InputError
from sitewalk.crawling.planning import make_plan
from sitewalk.fetch.worker import Worker
from sitewalk.policy.access import AccessPolicy
from sitewalk.policy.scope import Scope
from sitewalk.schedule.messages import Permit
from sitewalk.urls.addresses import is_private
from sitewalk.web.results import Want
from tests.support.running import run, wait_until
from tests.support.server import Reply, page, redirect, tls


@contextmanager
def daemon(command, config):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    Path("daemon.conf").write_text(config.replace("PORT", str(port)))

    def is_up():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([*command, Path("daemon.conf").resolve()]) as process:
        try:
            wait_until(is_up, 10)
            yield port
        finally:
            process.kill()


@pytest.mark.parametrize("in_url", [False, True])
def test_credentials_reach_the_start_site_and_nothing_else(serve, in_url):
    strangers = [serve({"*": ""}, "127.0.0.2"), serve({"*": ""})]
    home = Reply(
        page("/out", strangers[1].url, extra=f"<img src={strangers[0].url}i>"),
        headers={"Set-Cookie": "s=SECRET1"},
    )
    server = serve(
        {
            "/": home,
            "/out": redirect(strangers[0].url),
            "/robots.txt": redirect(f"{strangers[0].url}rules"),
        }
    )
    Path("jar.txt").write_text(
        "# Netscape HTTP Cookie File\r\n\r\n#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tc\tSECRET2\r\n"
    )
    start = (
        [server.url.replace("//", "//me:SECRET%403@")]
        if in_url
        else [server.url, "--auth", "me:SECRET@3"]
    )
    options = [
        "--header",
        "X-Key: SECRET4",
        "--cookies",
        "jar.txt",
        "--external",
        "--images",
        "--workers",
        1,
    ]
    result = run("crawl", *start, *options, "-o", "a.db")
    encoded, sent = base64.b64encode(b"me:SECRET@3").decode(), server.log[-1].headers
    assert (sent["authorization"], sent["x-key"]) == (f"Basic {encoded}", "SECRET4")
    assert sorted(sent["cookie"].split("; ")) == ["c=SECRET2", "s=SECRET1"]
    assert all(len(each.log) > 1 for each in strangers)
    assert run("export", "a.db", "--to", "warc", "-o", "a.warc").status == 0
    seen = str([hit.headers for each in strangers for hit in each.log]) + result.err
    seen += Path("a.db").read_text("latin-1") + Path("a.warc").read_text("latin-1")
    assert "SECRET" not in seen and encoded not in seen
    assert "began with credentials" in run("crawl", server.url, "-o", "a.db").err


@pytest.mark.parametrize(
    "arguments",
    [
        ["htp://me:SECRET@a.test"],
        ["http://me:SECRET@[bad"],
        ["localhost:9", "--header", "SECRET"],
        ["localhost:9", "--auth", "SECRET"],
        ["localhost:9", "--cookies", "sid=SECRET"],
        ["localhost:9", "--auth", "me:x", "--login", "me:SECRET"],
        ["localhost:9", "--atuh", "me:SECRET"],
        ["localhost:9", "--proxy", "ftp://me:SECRET@a.test"],
        ["localhost:9", "--header", "A: SECRET\r\nB: c"],
    ],
)
def test_a_mistake_never_shows_a_secret(arguments):
    result = run("crawl", *arguments)
    assert result.refused() and "SECRET" not in result.err


@pytest.mark.parametrize(
    "line",
    [
        "sql URL select",
        "check . --baseline URL",
        "crawl localhost:9 --since URL",
        "crawl localhost:9 --cookies URL",
        "crawl localhost:9 --ca-cert URL",
        "crawl localhost:9 -o URL",
        "crawl --urls-from URL",
        "export . --to html -o URL",
        "links . --histogram URL",
    ],
)
@pytest.mark.parametrize("start", ["http://me:SECRET@", "https://me:a/SECRET@b@"])
def test_a_url_where_a_file_belongs_is_named_without_its_password(line, start):
    result = run(*line.replace("URL", f"{start}a.test/x").split())
    assert result.refused("a.test") and "SECRET" not in result.err


def test_an_at_sign_in_a_path_is_no_password():
    message = "https://a.test/@ann, http://a.test:81/a:b@c and mailto:a@b.test gave no page"
    assert str(CrawlError(message)) == message


def test_the_users_cookie_header_and_the_sites_cookies_make_one_header(serve, fates):
    stranger, long = serve({"/": ""}, "127.0.0.2"), f"__Host-c={'x' * 9000}"
    server = serve(
        {
            "/": Reply(page("/a"), headers={"Set-Cookie": "b=2"}),
            "/a": Reply(page("/b"), headers={"Set-Cookie": "a=3"}),
            "/b": page(stranger.url),
        }
    )
    fates(server, header=["Cookie: a=1", f"cookie: {long}"], external=True)
    assert [sorted(hit.headers["cookie"].split("; ")) for hit in server.log[1:]] == [
        [long, "a=1"],
        [long, "a=1", "b=2"],
        [long, "a=3", "b=2"],
    ]
    assert [hit.headers.get("cookie") for hit in stranger.log] == [None, None]


def policy(*urls, **options):
    plan = make_plan(urls, options)
    return AccessPolicy(plan, Scope(plan))


def test_credentials_for_https_are_never_sent_in_the_clear_or_to_a_subdomain():
    access = policy("https://a.test", auth="u:p", subdomains=True)
    assert [
        access.trusts(url) for url in ("https://a.test/x", "http://a.test/x", "https://b.a.test/")
    ] == [True, False, False]


class TestCertificates:
    def test_an_unknown_authority(self, serve, fates, authority):
        server = serve({"/": ""}, tls=tls(authority))
        with pytest.raises(CrawlError, match=r"certificate is not trusted.*--ca-cert"):
            fates(server)
        assert server.log == []
        assert fates(server, ca_cert="ca.pem")["/"].status == 200

    def test_insecure_takes_any(self, serve, fates, authority, caplog):
        server = serve({"/": ""}, tls=tls(authority, "other.test", is_checked=False))
        assert fates(server, insecure=True)["/"].status == 200
        assert "not checked" in caplog.text

    @pytest.mark.parametrize(
        ("options", "cause"),
        [
            ({"name": "other.test"}, "name"),
            ({"not_before": datetime(2020, 1, 1), "not_after": datetime(2021, 1, 1)}, "expired"),
        ],
    )
    def test_a_bad_one(self, serve, fates, authority, options, cause):
        bad = serve({"/": ""}, tls=tls(authority, **options))
        row = fates(serve({"/": page(bad.url)}), ca_cert="ca.pem", external=True)[bad.url]
        assert (row.state, row.reason) == ("failed", "tls") and cause in row.detail


def test_http_2_against_nginx(crawl, authority, program):
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path("site.pem")
    Path("index.html").write_text(page("big.bin", *(f"index.html?{n}" for n in range(40))))
    Path("big.bin").write_bytes(bytes(2**21))
    here = Path.cwd()
    paths = "".join(
        f"{name}_temp_path {here}/tmp;"
        for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    config = f"""daemon off; master_process off; user root; pid {here}/pid; events {{}}
        http {{ {paths} access_log {here}/log; gzip on; types {{ text/html html; }} server {{
        listen 127.0.0.1:PORT ssl http2; root {here}; ssl_certificate site.pem; ssl_certificate_key site.pem; }} }}"""
    with daemon([program("nginx"), "-e", "stderr", "-c"], config) as port:
        assert [
            row.status for row in crawl(f"https://127.0.0.1:{port}", ca_cert="ca.pem").pages()
        ] == [200] * 42
    assert {line.split()[7] for line in Path("log").read_text().splitlines()} == {'HTTP/2.0"'}


@pytest.mark.parametrize("secure", [False, True])
def test_a_real_proxy(serve, authority, program, secure, monkeypatch):
    server = serve({"/": page("/a%e9?b"), "*": ""}, tls=tls(authority) if secure else None)
    config = (
        'Port PORT\nListen 127.0.0.1\nBasicAuth me SECRET\nLogLevel Connect\nLogFile "proxy.log"\n'
    )
    with daemon([program("tinyproxy"), "-d", "-c"], config) as port:
        options = [server.url, "--ca-cert", "ca.pem", "--retries", 0, "-o", "a.db", "--fresh"]
        assert run("crawl", *options, "--proxy", f"127.0.0.1:{port}").refused("proxy")
        assert server.log == []
        assert run("crawl", *options, "--proxy", f"http://me:SECRET@127.0.0.1:{port}").status == 0
        assert (
            server.targets == ["/robots.txt", "/", "/a%e9?b"]
            and f":{server.port}" in Path("proxy.log").read_text()
        )
        assert "SECRET" not in Path("a.db").read_text("latin-1")
        assert not any("proxy-authorization" in hit.headers for hit in server.log)
        monkeypatch.setenv("https_proxy" if secure else "http_proxy", f"127.0.0.1:{port}")
        assert run("crawl", *options).refused("proxy")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        assert run("crawl", *options).status == 0


class TestPrivateAddresses:
    def test_which_values_are_private(self):
        private = "127.0.0.9 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 [::1] fe80::1 fc00::1 ::ffff:10.0.0.1 64:ff9b::a00:1 localhost a.localhost"
        assert all(map(is_private, private.split()))
        assert not any(map(is_private, ["93.184.216.34", "[2606:2800:220:1::1]", "example.org"]))

    def test_a_start_hosts_first_address_decides(self):
        internet, intranet = policy("a.test"), policy("a.test")
        assert not internet.public_only("a.test") and internet.public_only("b.test")
        internet.locate("a.test", "93.184.216.34")
        internet.locate("a.test", "10.0.0.1")
        intranet.locate("a.test", "10.0.0.1")
        assert internet.public_only("a.test") and not intranet.public_only("b.test")

    def test_the_address_that_a_name_resolves_to_is_checked(self, serve):
        server = serve({"/": ""}, name="localhost")
        with closing(Worker(make_plan([server.url], {}))) as worker:
            worker.accept([Permit(1, server.url, Want.PAGE, public_only=True)])
            while not (outcomes := worker.step(1)):
                pass
        assert (outcomes[0].result.reason, server.log) == ("private", [])

    def test_a_public_site_cannot_lead_to_loopback(self, serve, crawl):
        inside = serve({}, "127.0.0.2")
        # This server plays a proxy, which gives the crawl a public start without leaving loopback.
        proxy = serve(
            {
                "http://a.test/": page("/go", inside.url),
                "http://a.test/go": redirect(f"{inside.url}b"),
            }
        )
        options = {"proxy": proxy.origin, "external": True, "delay": 0}
        reasons = [row.reason for row in crawl("http://a.test/", "a.db", **options).pages()]
        assert reasons.count("private") == 2 and not any(
            "127.0.0.2" in each for each in proxy.targets
        )
        crawl("http://a.test/", "a.db", allow_private=True)
        assert f"{inside.url}b" in proxy.targets


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbfhttps://a.test/\r\n\r\n# note\r\n  b.test/x,y  # why\r\nA.test\r\n",
        "URL\na.test\nb.test/x,y".encode("utf-16"),
        b'Our pages;;\n;;\nTitle;Page URL;Clicks\nHome;a.test;3\n"X; Y";"b.test/x,y";4\n;;\n',
        b'url,title\ra.test,"Home\rpage"\r"b.test/x,y",X\r',
        b"a.test\tHome\nb.test/x,y\tX",
    ],
)
def test_lists_of_urls_as_people_save_them(content):
    Path("urls.txt").write_bytes(content)
    assert make_plan([], {"urls_from": "urls.txt"}).starts == (
        "https://a.test/",
        "https://b.test/x,y",
    )


@pytest.mark.parametrize(
    ("option", "content", "cause"),
    [
        ("urls_from", b"a.test\n\nnot a url\n", "line 3: not a url"),
        ("urls_from", b"a.test/caf\xe9", "line 1: it is not UTF-8"),
        ("urls_from", b"# nothing\n", "lists no URL"),
        ("cookies", b"# jar\nname=value\n", "line 2: not a cookie"),
        ("cookies", b"a.test\tFALSE\t/\tFALSE\t2.000.000.000\tc\tv\n", "line 1: not a cookie"),
        ("cookies", b"a.test\tFALSE\t/\tFALSE\t0\tc\tv\0\n", "line 1: .*control character"),
        ("cookies", b"a.test\tFALSE\t/\tFALSE\t0\t\x1bc\tv\n", "line 1: .*control character"),
    ],
)
def test_a_bad_line_is_named(option, content, cause):
    Path("file").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        make_plan(["a.test"], {option: "file"})
