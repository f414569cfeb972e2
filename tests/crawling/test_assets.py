"""What `--assets` requests, and what it leaves alone."""

import itertools
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from tests.support.running import contents, query
from tests.support.server import Reply, page, raw, redirect, text

PICTURE = Reply(b"GIF89a", type="image/gif")
HOME = """<link rel=stylesheet href=/old.css><link rel="Shortcut Icon" href=/icon>
<link rel=apple-touch-icon href=/touch><meta property=og:image content=/social>
<meta property=og:image:width content=600><link rel=alternate hreflang=de href=/de>
<style>@import "/css/inline.css"; a { background: url(/in-element) }</style>
<style type=text/less>a { background: url(/no) }</style>
<picture><source srcset="/wide 900w, /narrow 300w"><img src=/fallback></picture>
<img src=/placeholder data-src=/lazy data-srcset="/no-{width} 1x"><img src=//:0 data-src=/lazy>
<video src=/film poster=/poster><source data-src=/other-film><track src=/captions></video>
<audio src=/sound></audio><p style="background: url('/in-attribute')"><a href=/next>go</a>"""


def css(body, **headers):
    return Reply(body, type="text/css", headers=headers)


def routes():
    return {
        "/": Reply(HOME, headers={"Link": "</fr>; rel=alternate; hreflang=fr"}),
        "/next": Reply(page(), headers={"Link": "</original>; rel=canonical"}),
        "/old.css": redirect("/css/a.css"),
        "/css/a.css": css("@import 'b.css'; a { background: url(in-sheet) }"),
        "/css/b.css": css("@import 'a.css'; @font-face { src: url(font), url(no) }"),
        "/css/inline.css": css(""),
        "/de": page("/no"),
        "/fr": redirect("/fr/"),
        "/fr/": page("/no"),
        "*": PICTURE,
    }


def links(file, server):
    rows = query(file, "SELECT kind, target FROM links ORDER BY 1, 2")
    return {
        kind: " ".join(target.removeprefix(server.origin) for _, target in group)
        for kind, group in itertools.groupby(rows, lambda row: row[0])
    }


def test_each_is_requested_once_and_recorded_by_its_kind(serve, fates):
    server = serve(routes())
    rows = fates(server, "a.db", assets=True)
    assert links("a.db", server) == {
        "canonical": "/original",
        "font": "/css/font",
        "hreflang": "/de /fr",
        "icon": "/icon /touch",
        "image": "/lazy /wide",
        "link": "/next",
        "media": "/captions /film /other-film /sound",
        "poster": "/poster",
        "social-image": "/social",
        "srcset": "/fallback /narrow /placeholder",
        "style": "/css/a.css /css/b.css /css/inline.css /old.css",
        "style-image": "/css/in-sheet /in-attribute /in-element",
    }
    assert Counter(server.targets) == Counter([*rows, "/robots.txt"])
    assert {row.final_status for row in rows.values()} == {200}
    assert [path for path, row in rows.items() if row.depth is not None] == ["/", "/next"]
    sent = {hit.target: hit.headers for hit in server.log}
    assert sent["/css/in-sheet"]["referer"] == f"{server.url}css/a.css"
    assert sent["/narrow"]["referer"] == server.url and "referer" not in sent["/de"]
    accepted = [sent[path]["accept"][:8] for path in ("/narrow", "/css/a.css", "/film", "/de")]
    assert accepted == ["image/pn", "text/css", "*/*", "text/htm"]


@pytest.mark.parametrize("first", [{}, {"images": True}, {"assets": True, "max_pages": 1}])
def test_adding_assets_reads_the_stored_pages_again(serve, fates, first):
    server = serve(routes())
    fates(server, "whole.db", **{**first, "assets": True, "max_pages": None})
    server.log.clear()
    fates(server, "a.db", **first)
    if not first:
        assert set(links("a.db", server)) == {"image", "link", "style"}
    fates(server, "a.db", assets=True, max_pages=None)
    assert contents("a.db") == contents("whole.db")
    assert max(Counter(server.targets).values()) == 1


def test_a_file_from_when_assets_covered_less_is_completed(serve, fates):
    server = serve(routes())
    fates(server, "whole.db", assets=True)
    fates(server, "a.db")
    with closing(sqlite3.connect("a.db")) as database, database:
        database.execute("DELETE FROM meta WHERE key = 'further_assets'")
        database.execute("UPDATE meta SET value = '{\"assets\": true}' WHERE key = 'settings'")
    fates(server, "a.db")
    assert contents("a.db") == contents("whole.db")


def test_an_unchanged_sheet_is_read_from_the_earlier_crawl(serve, fates):
    def sheet(hit):
        return (
            Reply(status=304) if "if-none-match" in hit.headers else css("a{b:url(x)}", ETag='"1"')
        )

    server = serve({"/": "<link rel=stylesheet href=a.css>", "/a.css": sheet})
    fates(server, "old.db", assets=True)
    assert fates(server, "new.db", assets=True, since="old.db")["/x"].status == 404
    assert [hit.status for hit in server.log if hit.target == "/a.css"] == [200, 304]


def test_a_sheet_that_is_also_linked_is_read(serve, fates):
    server = serve(
        {"/": page("a.css", extra="<link rel=stylesheet href=a.css>"), "/a.css": css("a{b:url(x)}")}
    )
    assert fates(server, assets=True)["/x"].status == 404
    assert server.targets.count("/a.css") == 1


def test_a_film_is_not_downloaded(serve, fates):
    head = b"HTTP/1.1 200 OK\r\nContent-Type: video/mp4\r\nContent-Length: 2000000000\r\n\r\n"
    server = serve(
        {"/": "<video src=film></video>", "/film": raw(head, itertools.repeat(bytes(9999)))}
    )
    assert fates(server, "a.db", assets=True, images=True)["/film"].bytes == 2_000_000_000
    assert query("a.db", "SELECT received FROM host")[0][0] < 100_000


def test_imports_end_and_a_large_sheet_is_refused(serve, fates):
    home = "<link rel=stylesheet href=a.css><link rel=stylesheet href=big.css>"
    server = serve({"/": home, "/big.css": css(" " * 2000), "*": css("@import 'deeper/a.css';")})
    rows = fates(server, assets=True, max_page_size=1000)
    assert rows["/big.css"].reason == "too-large"
    assert sum(path.endswith("a.css") for path in server.targets) == 10


def test_imports_that_branch_end_too(serve, fates):
    sheet = css("".join(f"@import '{name}/a.css';" for name in "abcd"))
    server = serve({"/": "<link rel=stylesheet href=a.css>", "*": sheet})
    fates(server, assets=True)
    assert 100 < len(server.targets) <= 4 * 101 + 3


@pytest.mark.parametrize("external", [False, True])
def test_manners_hold(serve, fates, external):
    other = serve({"*": css("a{b:url(/no)}")}, "127.0.0.2")
    home = f"""<link rel=stylesheet href=a.css><link rel=stylesheet href={other.url}b.css>
    <link rel=canonical href=/logout><link rel=icon href=/closed/icon>
    <link rel=alternate hreflang=de href={other.url}de><link rel=alternate hreflang=fr href=/x>
    <picture><source srcset="/small 1x, /large 2x"><img referrerpolicy=no-referrer></picture>
    <a href=/x data-method=post>go</a><a href=/next>go</a><video src=/x></video><audio src=/x></audio>"""
    sheet = "a{b:url(/closed/picture);c:url(/post/3/delete);d:url(/quiet)}"
    server = serve(
        {
            "/": home,
            "/next": "<link rel=canonical href=/x>",
            "/a.css": css(sheet, **{"Referrer-Policy": "no-referrer"}),
            "/robots.txt": text("User-agent: *\nDisallow: /closed/"),
        }
    )
    fates(server, assets=True, external=external, auth="alice:secret")
    assert {*server.targets} == {
        "/robots.txt",
        "/",
        "/next",
        "/a.css",
        "/quiet",
        "/small",
        "/large",
    }
    assert [hit.target for hit in server.log if "referer" in hit.headers] == ["/a.css"]
    assert {*other.targets} == ({"/robots.txt", "/b.css", "/de"} if external else set())


def test_a_version_that_a_later_link_leads_to_is_requested_once(serve, crawl):
    home = page(
        "/slow", extra="<link rel=alternate hreflang=de href=/de><link rel=canonical href=/c>"
    )
    slow = Reply(page("/de"), wait=0.2)
    server = serve({"/": home, "/slow": slow, "/de": page(), "/c": page()})
    site = crawl(server.url, assets=True)
    assert max(Counter(server.targets).values()) == 1
    assert site.why("/de").path == [server.url, f"{server.url}slow", f"{server.url}de"]
    assert site.why("/c").path == []
    assert len([*site.rank()]) == 3


def test_a_version_past_a_limit_makes_no_false_orphan(serve, crawl):
    server = serve(
        {"/": page("/de", extra="<link rel=canonical href=/de>"), "/de": page("/b"), "/b": "b"}
    )
    server.routes["/sitemap.xml"] = text(f"{server.url}b")
    assert [*crawl(server.url, assets=True, sitemaps=True, depth=0).check()] == []
