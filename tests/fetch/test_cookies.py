"""Which cookies a request carries."""

import time
from pathlib import Path

import pytest

from sitewalk import CrawlError
from sitewalk.schedule.cookies import CookieJar
from tests.support.server import Reply, page, tls


def setting(*cookies, then):
    return Reply(page(then), headers=[("Set-Cookie", each) for each in cookies])


def sent(hit):
    pairs = hit.headers.get("cookie", "").split("; ")
    return dict(pair.split("=", 1) for pair in pairs if pair)


def test_those_of_single_sign_on_go_whole(serve, fates):
    from_site = {f"chunk{n}": "s" * 4000 for n in range(4)}
    in_file = {"token": "f" * 9000, **{f"c{n}": "1" for n in range(200)}}
    typed = {"typed": "t" * 9000}
    lines = (f"127.0.0.1\tFALSE\t/\tFALSE\t0\t{name}\t{value}\n" for name, value in in_file.items())
    Path("jar.txt").write_text("".join(lines))
    first = setting(*(f"{name}={value}" for name, value in from_site.items()), then="/a")
    server = serve({"/": first, "/a": setting("chunk0=new", "token=; Max-Age=0", then="/b")})
    fates(server, cookies="jar.txt", header=f"Cookie: typed={typed['typed']}")
    assert sent(server.log[1]) == in_file | typed
    assert sent(server.log[2]) == in_file | typed | from_site
    del in_file["token"]
    assert sent(server.log[3]) == in_file | typed | from_site | {"chunk0": "new"}


def test_a_flood_of_cookies_leaves_the_login(serve, fates):
    routes = {"/": setting("login=1", then="/0"), "/5": ""}
    for n in range(5):
        routes[f"/{n}"] = setting(*(f"c{n}x{m}=1; Max-Age=99" for m in range(45)), then=f"/{n + 1}")
    Path("jar.txt").write_text(f"127.0.0.1\tFALSE\t/\tFALSE\t{time.time() + 60:.0f}\tgiven\t1\n")
    server = serve(routes)
    fates(server, cookies="jar.txt")
    assert {"login", "given"} <= set(sent(server.log[-1])) and len(sent(server.log[-1])) == 181


def test_one_that_no_browser_would_keep_is_named(serve, fates, caplog):
    large = f"huge={'x' * 5000}"
    server = serve({"/": setting(large, "a=1", then="/a"), "/a": setting(large, then="/")})
    fates(server)
    assert sent(server.log[-1]) == {"a": "1"}
    assert caplog.text.count("set the cookie huge, which is over 4,096 bytes") == 1


def test_so_is_a_server_that_may_take_less(serve, fates, caplog):
    with pytest.raises(CrawlError):
        fates(serve({"*": Reply(status=431)}), header=f"Cookie: a={'x' * 9000}")
    assert "answered 431 to a request with 9,010 bytes of cookies" in caplog.text


@pytest.mark.parametrize(
    ("ending", "is_deleted"),
    [
        ("a=; Max-Age=0", True),
        ("a=gone; EXPIRES=Thu, 01 Jan 1970 00:00:01 GMT; path=/app/", True),
        ("a=; Max-Age=0; Path=/", False),
        ("a=; Max-Age=0; Domain=other.localhost", False),
        ("a=; Max-Age=0; Domain=.a.localhost", False),
        ("A=; Max-Age=0", False),
        ("a=; Expires=Thu, 01-Jan-70 00:00:10 GMT", True),
        ("a=x\ty; Max-Age=999", False),
        ("a=x\ty; Expires=Fri, 01 Jan 2900 00:00:00 GMT", False),
    ],
)
def test_a_site_deletes_just_the_cookie_that_it_names(serve, fates, ending, is_deleted):
    routes = {"/app/": setting("a=é", then="b"), "/app/b": setting(ending, then="c")}
    server = serve(routes, name="www.a.localhost")
    fates(server, start="/app/")
    assert [sent(hit) for hit in server.log[2:]] == [{"a": "é"}, {} if is_deleted else {"a": "é"}]


@pytest.mark.parametrize("field", ["sid=plain", "sid=; Max-Age=0", "sid=plain; Domain=a.test"])
def test_plain_http_cannot_touch_a_secure_cookie(serve, crawl, authority, field):
    plain = serve({"/": setting(field, then="/")}, name="a.test")
    secure = serve({"/": page("/a"), "/a": ""}, tls=tls(authority, is_checked=False), name="a.test")
    Path("jar.txt").write_text("a.test\tFALSE\t/\tTRUE\t0\tsid\tsecure\n")
    resolve = [f"a.test:{each.port}:127.0.0.1" for each in (plain, secure)]
    crawl([plain.url, secure.url], cookies="jar.txt", resolve=resolve, insecure=True, delay=0.01)
    assert plain.log[-1].began < secure.log[-1].began
    assert secure.log[-1].headers["cookie"] == "sid=secure"


@pytest.mark.parametrize(
    ("url", "names"),
    [
        ("https://a.test/", "own wide secure later"),
        ("http://a.test/", "own wide later"),
        ("http://www.a.test/", "wide"),
        ("http://a.test/app?x", "deep own wide later"),
        ("http://a.test/app/x", "deep own wide later"),
        ("http://a.test/apple", "own wide later"),
        ("http://nota.test/", ""),
        ("http://127.0.0.1/", "local"),
        ("http://[::1]:8/", "six"),
    ],
)
def test_a_cookie_goes_where_it_fits(url, names):
    lines = """\
        a.test FALSE / FALSE 0 own
        #HttpOnly_.A.test TRUE / FALSE 0 wide
        a.test FALSE / TRUE 0 secure
        a.test FALSE /app/ FALSE 0 deep
        a.test FALSE / FALSE 99 expired
        a.test FALSE / FALSE 101 later
        127.0.0.1 FALSE / TRUE 0 local
        0.1 TRUE / FALSE 0 number
        ::1 FALSE / FALSE 0 six"""
    jar = CookieJar("\t".join([*line.split(), "1"]) for line in lines.splitlines())
    assert [cookie.name for cookie in jar.for_url(url, now=100)] == names.split()
