"""A mirror's pages: which bytes change, and that a browser shows them with no server."""

import codecs
import io
from base64 import b64encode
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

import sitewalk
from sitewalk.cli.main import main
from tests.support.server import Reply, Server, page, redirect


def png(size):
    stream = io.BytesIO()
    Image.new("RGB", (size, size), "teal").save(stream, "PNG")
    return Reply(stream.getvalue(), type="image/png")


def css(body, parameters=""):
    return Reply(body, type=f"text/css{parameters}")


def mirror(routes, folder="out", **options):
    """The site's origin, and its folder in the mirror. The server has stopped by then."""
    server = Server(routes)
    try:
        site = sitewalk.crawl(server.url, files=True, **options)
    finally:
        server.stop()
    with site:
        site.export("mirror", folder)
    return server.origin, Path(folder, f"127.0.0.1_{server.port}").resolve()


SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"><path d="M0 0h7v7z"/></svg>'
SHARED = {
    "/a": "A",
    "/a/b": "B",
    "/i.png": png(3),
    "/i,2.png": png(3),
    "/s.css": css("p { color: red }"),
    "/app.js": Reply("1", type="text/javascript"),
    "/old": redirect("/older#one"),
    "/older": redirect("/a"),
    "/moved": redirect("/a"),
    "/q?a=1&copy=2": "Q",
    "/100%25%20%23%C3%A9": "odd",
    "/icon": Reply(SVG, type="image/svg+xml"),
    "/old-icon": redirect("/icon"),
    "/mask.css": css("b { -webkit-mask: var(--shape) no-repeat }"),
}
ICON = f"data:image/svg+xml;base64,{b64encode(SVG.encode()).decode()}"
# Each is a page in /p/, and what becomes of it. ORIGIN is the live site. None means no change.
MARKUP = [
    ("<svg><style>a{b:url(/i.png)}b{c:url(x<g>y)}</style></svg>", "<svg><style>a{b:url(../i.png)}b{c:url(ORIGIN/p/x<g>y)}</style></svg>"),
    ("<A HREF = ' /a#x ' >\r\n<a href=/a/b>\r", "<A HREF = ' ../a.html#x ' >\r\n<a href=../a/b.html>\r"),
    ('<a href="/old#two"><area href="/moved#two">', '<a href="../a.html#one"><area href="../a.html#two">'),
    ('<a href="/q?a=1&copy=2"><a href="&#47;q?a=1&amp;copy=2">', '<a href="../q_a=1%26copy=2.html">' * 2),
    ('<a href="/100%25 %23é">', '<a href="../100%25%20%23%C3%A9.html">'),
    ('<a href="gone?a&amp;b#c">', '<a href="ORIGIN/p/gone?a&amp;b#c">'),
    ('<a href="//b.test/x">', '<a href="http://b.test/x">'),
    ('<a href="HTTP://b.test"><a href="mailto:a@b.test"><a href="#x"><a href=""><a href>', None),
    ('<img src="./../i.png"><img src=""><img src="data:,x" data-src="{{ url }}">', None),
    ('<!-- <a href="/a"> --><script>"<a href=/a>"</script><textarea><a href=/a></textarea>', None),
    ('<p href="/a" title="href=/a">href="/a"<template><a href="/{{id}}"></template>', None),
    ('<template><a href="/a"></template>', '<template><a href="../a.html"></template>'),
    ("<noscript><img src=/i.png></noscript>", "<noscript><img src=../i.png></noscript>"),
    ("<b><a href=/a><p>x</b>y</a>", "<b><a href=../a.html><p>x</b>y</a>"),
    ('<img srcset="/i,2.png 2x,/i.png, /no 3x">', '<img srcset="../i%2C2.png 2x,../i.png, ORIGIN/no 3x">'),
    ("<img data-src=/i.png><video poster=/i.png>", "<img data-src=../i.png><video poster=../i.png>"),
    ("<body background=/i.png><embed src=/icon>", "<body background=../i.png><embed src=../icon.svg>"),
    ('<form action="/a"><q cite="/a">', '<form action="ORIGIN/a"><q cite="ORIGIN/a">'),
    ('<svg><image xlink:href="/i.png"/><use href="#a"/>', '<svg><image xlink:href="../i.png"/><use href="#a"/>'),
    ("<meta http-equiv=Refresh content=\"9; URL='/a'\">", "<meta http-equiv=Refresh content=\"9; URL='../a.html'\">"),
    ('<base href="/a/" target=t><a href="b">', '<base target=t><a href="../a/b.html">'),
    ('<base href="/a"><a href="#x">', '<base><a href="../a.html#x">'),
    ('<script src="/app.js" integrity="sha256-x" crossorigin></script>', '<script src="../app.js"></script>'),
    ('<link rel=preconnect href="https://b.test" crossorigin>', None),
    ('<meta http-equiv="Content-Security-Policy" content="default-src https:"><p>', "<p>"),
    ('<p style="font:&quot;A&quot;;background:url(&quot;/i.png&quot;)">', '<p style="font:&quot;A&quot;;background:url(&quot;../i.png&quot;)">'),
    ("<style>\r\n@import '/s.css';\r\na{b:URL( /i\\.png )}</style>", "<style>\r\n@import '../s.css';\r\na{b:URL( ../i.png )}</style>"),
    ('<style>a{b:image-set("/i.png" 1x type("a/b"))}</style>', '<style>a{b:image-set("../i.png" 1x type("a/b"))}</style>'),
    ("<style>a{b:url('/no(1)')}</style>", "<style>a{b:url('ORIGIN/no\\0000281\\000029')}</style>"),
    ('<style>@namespace url(/a);/*url(/a)*/a{b:url(#c);content:"url(/a)"}</style>', None),
    ('<script>s={"concatemoji":"\\/emoji.js?v=6"}</script>', '<script>s={"concatemoji":"../emoji.js"}</script>'),
    (f"<svg><style>a{{b:url(data:,&#{'9' * 5000};);c:url(/a)}}</style>", f"<svg><style>a{{b:url(data:,&#{'9' * 5000};);c:url(../a.html)}}</style>"),
    ("<center><BODY background=/i.png><body style=a:url(/a)>", "<center><BODY background=../i.png><body style=a:url(../a.html)>"),
    ("<style>a{--m:url(/icon);mask:var(--m)}</style>", f"<style>a{{--m:url({ICON});mask:var(--m)}}</style>"),
    ('<b style="--shape:url(/icon);filter:url(/old-icon#f)">', f'<b style="--shape:url({ICON});filter:url({ICON}#f)">'),
    ('<iframe srcdoc="&lt;a href=&quot;/a&quot;>"></iframe>', '<iframe srcdoc="&lt;a href=&quot;../a.html&quot;>"></iframe>'),
]  # fmt: skip
XHTML = '<html xmlns="http://www.w3.org/1999/xhtml"><script src="{}"/><![CDATA[ > <a href="/a"> ]]><a href="{}"/></html>'
JAPANESE = '<meta charset="{}">表<a href="{}">ソ</a>'
# A reply, its file, and what that holds.
ENCODED = [
    (
        Reply(b"<!doctype html><head><meta charset=utf-8>\xe9\x81<a href=/a>", type="text/html; charset=latin1"),
        b'<!doctype html><head><meta charset="windows-1252"><meta charset=utf-8>\xe9\x81<a href=../a.html>',
    ),
    (Reply("<meta charset=utf-8>é", type="text/html; charset=utf-8"), "<meta charset=utf-8>é".encode()),
    (Reply("<p>plain", type="text/html; charset=utf-8"), b"<p>plain"),
    (Reply(b"\xef\xbb\xbf\xe2\x82<a href=/a>\xff"), b"\xef\xbb\xbf\xe2\x82<a href=../a.html>\xff"),
    (Reply("é<a href=/a>".encode("utf-16")), "é<a href=../a.html>".encode("utf-16")),
    (
        Reply("é<a href=/a>".encode("utf-16be"), type="text/html; charset=utf-16be"),
        codecs.BOM_UTF16_BE + "é<a href=../a.html>".encode("utf-16be"),
    ),
    *(
        (Reply(JAPANESE.format(name, "/a").encode(name)), JAPANESE.format(name, "../a.html").encode(name))
        for name in ("shift_jis", "iso-2022-jp")
    ),
    (Reply(b"<meta charset=koi8-r><a href=/k?\xc1>"), b"<meta charset=koi8-r><a href=../k_%EF%BF%BD.html>"),
    (Reply("<a href=/a>", type="text/html; charset=iso-2022-kr"), b"<a href=../a.html>"),
    (
        Reply(b"<meta charset=iso-2022-jp><a href=/a>\x1b$<img src=/i.png>"),
        b"<meta charset=iso-2022-jp><a href=../a.html>\x1b$<img src=/i.png>",
    ),
    (Reply("<p>", headers={"Refresh": "3;url=/a#x"}), b'<meta http-equiv="refresh" content="3; url=../a.html#x"/><p>'),
]  # fmt: skip


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    routes = {f"/p/{n}": before for n, (before, _) in enumerate(MARKUP)}
    routes |= {f"/e/{n}": reply for n, (reply, _) in enumerate(ENCODED)}
    routes |= {
        "/k?%C1": "K",
        "/x/page": Reply(XHTML.format("/app.js", "/a"), type="application/xhtml+xml"),
        "/holder": "<object data=/x/object></object><link rel=stylesheet href=/x/old.css><script src=/x/js.php></script>",
        "/x/object": "<a href=/a>",
        "/x/old.css": css(b"a{content:'\xe9';b:url(/i.png)}", "; charset=latin1"),
        "/x/js.php": 'write("<a href=/a>")',
    }
    unlinked = {
        "/robots.txt": Reply("User-agent: *\nAllow: /", type="text/plain"),
        "/emoji.js?v=6": SHARED["/app.js"],
    }
    routes = {**SHARED, **routes, **unlinked, "/": page(*SHARED, *list(routes)[:-3])}
    return mirror(routes, tmp_path_factory.mktemp("mirror"), follow_traps=True)


@pytest.mark.parametrize("number", range(len(MARKUP)))
def test_only_the_urls_change(cases, number):
    (origin, folder), (before, after) = cases, MARKUP[number]
    expected = (after or before).replace("ORIGIN", origin)
    assert (folder / f"p/{number}.html").read_bytes().decode() == expected


@pytest.mark.parametrize("number", range(len(ENCODED)))
def test_a_page_keeps_its_encoding_and_what_its_headers_said(cases, number):
    assert (cases[1] / f"e/{number}.html").read_bytes() == ENCODED[number][1]


def test_other_bodies(cases):
    folder = cases[1] / "x"
    assert (folder / "page.xhtml").read_text() == XHTML.format("../app.js", "../a.html")
    assert (folder / "object.html").read_text() == "<a href=../a.html>"
    sheet = b"@charset \"windows-1252\";a{content:'\xe9';b:url(../i.png)}"
    assert (folder / "old.css").read_bytes() == sheet
    assert (folder / "js.php.js").read_text() == 'write("<a href=/a>")'
    assert (cases[1] / "robots.txt").read_text().startswith("User-agent")


def test_a_browser_shows_it_with_no_server(program):
    home = """<!doctype html><base href="/deep/"><title>é</title>
        <meta http-equiv=content-security-policy content="default-src http: 'unsafe-inline'">
        <link rel=stylesheet href="/load.php?modules=x" crossorigin integrity="sha256-x">
        <script src="/js/main.js?v=1" crossorigin></script>
        <img src="/icon" crossorigin><a href="/old">on</a><b>masked</b>
        <i style="--picture: url(/i.png)">x</i>"""
    sheet = "@import 'deep/more'; b { mask-image: url(/icon) }"
    mirror(
        {
            **SHARED,
            "/": redirect("/start.php"),
            "/start.php": Reply(home.encode("latin-1"), type="text/html; charset=latin1"),
            "/load.php?modules=x": css(sheet),
            "/deep/more": css(
                "a { --word: 'ü' } i { background: var(--picture) }", ";charset=utf-8"
            ),
            "/js/main.js?v=1": Reply("word = 'ж'", type="text/javascript; charset=utf-8"),
        }
    )
    failed = []
    chromium = program("chromium")
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium).new_page()
        tab.on("requestfailed", lambda request: failed.append(request.url))
        tab.goto(Path("out/index.html").resolve().as_uri(), wait_until="commit")
        tab.wait_for_url("**/start.php.html")
        seen = tab.evaluate("""[document.title, word, document.images[0].naturalWidth,
            getComputedStyle(document.links[0]).getPropertyValue("--word").slice(1, -1)]""")
        tab.click("a")
        tab.wait_for_url("**/a.html#one")
    assert (seen, failed) == (["é", "ж", 7, "ü"], [])


def test_the_command_implies_files_and_says_what_is_left_out(serve, capsys):
    home = page("/a", extra="<img src=/i.png><script type=module src=/app.js></script>")
    server = serve({**SHARED, "/": home})
    assert main(["export", server.url, "--depth", "0", "--to", "mirror", "-o", "out"]) == 0
    assert Path(f"out/127.0.0.1_{server.port}/i.png").read_bytes() == SHARED["/i.png"].body
    said = capsys.readouterr().err
    assert "1 URL beyond --depth" in said and "no module scripts" in said
    assert f"Open {Path('out/index.html')}" in said and "--files" not in said


def test_without_files_styles_stay_on_the_live_site(serve, crawl, caplog):
    server = serve({**SHARED, "/": "<link rel=stylesheet href=s.css>"})
    crawl(server.url).export("mirror", "out")
    home = Path(f"out/127.0.0.1_{server.port}/index.html")
    assert home.read_text() == f"<link rel=stylesheet href={server.url}s.css>"
    assert "without --files" in caplog.text


def test_an_ascii_page_lends_its_charset_to_a_script():
    home = Reply("<script src=a.js></script>", type="text/html; charset=utf-8")
    _, folder = mirror({"/": home, "/a.js": Reply("'é'", type="text/javascript")})
    assert (folder / "index.html").read_text() == f'<meta charset="utf-8">{home.body}'


def test_a_preview_points_to_the_public_site():
    home = '<a href="https://pub.test/a"><a href="/gone"><a href="https://pub.test/gone">'
    _, folder = mirror({**SHARED, "/": home}, site_url="https://pub.test/")
    gone = '<a href="https://pub.test/gone">'
    assert (folder / "index.html").read_text() == f'<a href="a.html">{gone}{gone}'


@pytest.mark.parametrize("host", ["pub.test", "docs.localhost"])
def test_a_folder_with_a_site_url_points_there(crawl, host):
    Path("built").mkdir()
    Path("built/index.html").write_text('<a href="/gone">')
    crawl("built", files=True, site_url=f"http://{host}/").export("mirror", "out")
    assert Path("out", host, "index.html").read_text() == f'<a href="http://{host}/gone">'


def test_a_folder_has_no_real_address(crawl):
    Path("built").mkdir()
    Path("built/index.html").write_text('<a href="/empty.txt"><a href="gone">')
    Path("built/empty.txt").touch()
    crawl("built", files=True).export("mirror", "out")
    home = Path("out/folder.localhost/index.html")
    assert home.read_text() == '<a href="empty.txt"><a href="gone">'
    assert home.with_name("empty.txt").read_bytes() == b""
