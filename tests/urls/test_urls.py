"""URLs and encodings, as a browser reads them."""

import base64
import json

import pytest
import webencodings
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from sitewalk import InputError
from sitewalk.parse.document import parse_html
from sitewalk.parse.page import read_page
from sitewalk.parse.resolver import Resolver
from sitewalk.urls.file_names import safe_name
from sitewalk.urls.globs import Globs
from sitewalk.urls.parts import natural_key
from sitewalk.urls.resolving import resolve, try_resolve
from sitewalk.urls.typed import looks_like_url, shown, typed_url
from sitewalk.web.headers import Headers
from tests.support.server import Reply, page


def test_base_href(serve, fates):
    server = serve({"/a/b/page": page("x", "#s", extra='<base href="/docs/">')})
    assert set(fates(server, start="/a/b/page")) == {"/a/b/page", "/docs/x", "/docs/"}


def test_the_exact_bytes_go_on_the_wire(serve, fates):
    targets = [
        "/i.php?/topic/7/&z=1&a",
        "/a%3Ab?t=x%2Fy&n=%E9",
        "/%e9",
        "/about",
        "/about/",
        "/q?",
        "/a//b",
    ]
    server = serve({"/": page(*targets)})
    fates(server)
    assert sorted(server.targets) == sorted(["/robots.txt", "/", *targets])


def test_host_names():
    assert resolve("http://bücher.example.test") == resolve("http://XN--bcher-kva.example.test/")
    assert resolve("http://my_shop.example.test:80") == "http://my_shop.example.test/"


def test_a_query_takes_the_pages_encoding(serve, fates):
    body = '<a href="/чай?q=чай">.</a><a href="/?&#x6771;">.</a>'.encode("cp1251")
    server = serve({"/": Reply(body, type="text/html; charset=windows-1251")})
    fates(server)
    assert {"/%D1%87%D0%B0%D0%B9?q=%F7%E0%E9", "/?%26%2326481%3B"} < set(server.targets)


def test_bad_hrefs_do_not_stop_the_crawl(serve, crawl):
    hrefs = ["http://www..example.test/", "http://[bad", "", "#top", "mailto:a@b.test", "/next"]
    server = serve(
        {"/": page(*hrefs, extra="<a>none</a><template><a href=/t></a></template>"), "/next": ""}
    )
    counts = {link.url: link.count for link in crawl(server.url).links()}
    assert counts == {server.url: 2, f"{server.url}next": 1, "http://www..example.test/": 1}


@pytest.mark.parametrize(
    ("content_type", "body", "title"),
    [
        ("text/html", b"<meta charset=windows-1252><title>caf\xe9", "café"),
        ("text/html; charset=iso-8859-1", b"<title>\x80", "€"),
        ("text/html; charset=bogus", b"<meta charset=utf-8><title>\xc3\xa9", "é"),
        ('TEXT/HTML;Charset="koi8-r"', b"<title>\xde\xc1\xca", "чай"),
        ("application/xhtml+xml", "<title>é".encode("utf-16"), "é"),
    ],
)
def test_decoding(serve, fates, content_type, body, title):
    assert fates(serve({"/": Reply(body, type=content_type)}))["/"].title == title


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("Example.org", "https://example.org/"),
        ("example.org/a.html#x", "https://example.org/a.html"),
        ("localhost:8000/a", "http://localhost:8000/a"),
        ("127.0.0.2", "http://127.0.0.2/"),
        ("[::1]:81", "http://[::1]:81/"),
        (" HTTP://u:p@example.org ", "http://example.org/"),
    ],
)
def test_typed_urls(typed, url):
    assert typed_url(typed) == url


@pytest.mark.parametrize(
    "typed", ["", "htp://a.test", "ftp://a.test", "http://", "two words", "http://a..test"]
)
def test_mistyped_urls(typed):
    with pytest.raises(InputError, match="not a web address"):
        typed_url(typed)


@pytest.mark.parametrize(
    "path",
    [
        "site.db",
        "example.org.db",
        "out/a.db",
        "_build/html",
        "./a.b",
        "a.html",
        r"C:\a",
        "C:/a.test",
        r"c:\docs@1.2",
    ],
)
def test_a_path_is_never_taken_for_a_url(path):
    assert not looks_like_url(path)


def test_a_message_shows_no_password_even_after_a_line_break():
    assert shown("http://me:\nhunter2@a.test/") == "http://a.test/"


def test_a_folded_cookie_is_not_stored():
    headers = Headers("HTTP/1.1 200 OK\r\nSet-Cookie:\r\n id=hunter2;\r\n\tSecure\r\nAge: 1\r\n")
    assert headers.without_secrets() == "HTTP/1.1 200 OK\r\nAge: 1\r\n"


def test_globs_match_the_whole_and_only_star_is_special():
    globs = Globs(["/a?x=[1]", "/café/*", "https://b.test/*"])
    assert globs.match("http://a.test/a?x=[1]") and globs.match("http://a.test/caf%C3%A9/x/y")
    assert globs.match("https://b.test/z") == "https://b.test/*"
    assert not globs.match("http://a.test/abx=1") and not globs.match("http://a.test/x/café/")


@pytest.mark.parametrize("href", ["http:///", "http://[bad", "http//a/"])
def test_a_glob_matches_an_href_that_is_no_url_as_it_is_written(href):
    assert Globs(["/*", "http*"]).match(href) == "http*"


@pytest.mark.parametrize("text", ["-.a", "- -a", ". -.a. "])
def test_a_file_name_is_neither_hidden_nor_an_option(text):
    assert safe_name(text) == "a"


def test_page_2_comes_before_page_10():
    names = ["/p", "/p-1", "/p2", "/p10", "/p10/a", "/pa"]
    assert sorted(set(names), key=natural_key) == names


def test_a_link_with_an_endless_number_is_listed(serve, crawl):
    site = crawl(serve({"/": page("/" + "1" * 0xD800)}).url)
    assert [row.reason for row in site.pages()] == [None, "too-long"]


HREFS = st.lists(
    st.sampled_from([*"aa//.-_~?# é\\@:\n", "..", "../", "../", "%2e", "http:", "http://"]),
    max_size=6,
).map("".join)


@given(st.lists(HREFS), st.lists(st.sampled_from(["", "x", "y?q=a/b", "z/"]), min_size=1))
def test_the_resolvers_cache_changes_no_answer(hrefs, names):
    resolver = Resolver()
    for name in names:
        base = f"http://a.test/d/{name}"
        cached = resolver.at(base, "utf-8")
        assert cached.of_all(hrefs) == [try_resolve(href, base) for href in hrefs]


SOUP = [
    "<a href=a>",
    "<a href='b#x'>",
    "</a>",
    "<table>",
    "<td>",
    "<p>",
    "<!--",
    "-->",
    "<script>",
    "</script>",
    "<area href=c>",
    "<b>",
    "</p>",
    "x",
    "<textarea>",
]


@given(st.lists(st.sampled_from(SOUP), max_size=14).map("".join))
def test_links_in_tag_soup_equal_lexbors(html):
    _, links = read_page("http://a.test/", html.encode(), Headers(), Resolver())
    theirs = [a.attributes["href"][0] for a in LexborHTMLParser(html).css("a[href], area[href]")]
    assert {
        url[-1]: n for each in links for url, n in zip(each.urls, each.counts, strict=True)
    } == {name: theirs.count(name) for name in theirs}


def test_the_url_standards_cases(data):
    cases = [
        c for c in json.loads((data / "urls/urltestdata.json").read_text()) if isinstance(c, dict)
    ]
    checked = 0
    for case in cases:
        found = try_resolve(case["input"], case["base"] or "about:blank")
        if case.get("protocol") in ("http:", "https:"):
            target = case["href"].partition("#")[0][case["href"].index("/", 8) :]
            assert found == f"{case['protocol']}//{case['host']}{target}", case
            checked += 1
        else:
            assert found is None, case
    assert checked > 200


def test_html5libs_encoding_cases(data):
    cases = [json.loads(line) for line in (data / "encodings/cases.jsonl").read_text().splitlines()]
    found = [parse_html(base64.b64decode(case["html_b64"])).encoding.lower() for case in cases]
    assert len(cases) == 82
    assert found == [webencodings.lookup(case["encoding"]).name for case in cases]
