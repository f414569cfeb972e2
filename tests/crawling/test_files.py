"""What `--files` requests, and what it leaves alone."""

import gzip
import shutil
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

import sitewalk
from tests.released import kept_site
from tests.support.kept_files import bodies
from tests.support.manners import check_manners
from tests.support.running import contents
from tests.support.server import Reply, page, redirect, text

# No path with `no-` in it may be requested.
HOME = """<link rel=stylesheet href=/old.css><link rel=stylesheet href=/deep/0.css>
<link rel=icon href=/icon><link rel=manifest href=/manifest><script src=/script></script>
<link rel=preload as=font href=/preloaded><link rel=modulepreload href=/module>
<link rel=preload as=image imagesrcset="/hero 1x, /hero-2 2x">
<link rel=preload as=style href=/css/late.css><link rel=preload as=fetch href=/no-api>
<link rel=prefetch href=/no-prefetch><link rel=canonical href=/no-canonical>
<link rel=alternate type=application/rss+xml href=/no-feed><link rel=EditURI href=/no-rpc>
<link rel=alternate hreflang=de href=/no-de>
<style>@font-face { src: url(/inline.woff2), url(/inline.ttf) }</style>
<picture><source srcset="/wide 900w, /narrow 300w"><img src=/img srcset="/img-2 2x"></picture>
<video src=/film poster=/poster><track src=/captions></video><audio><source src=/sound></audio>
<object data=/object></object><embed src=/embed><input type=image src=/button>
<svg><use href="/sprite#a"/><use xlink:href="/old-sprite#b"/><use href="#c"/></svg>
<p style="background: url(/in-attribute)"><a href=/paper.pdf>Paper</a><a href=/img>Larger</a>
<a href=/download>Download</a><a href=/next>Next</a>"""
NEXT = "<script src=/script></script><img src=/next-img><a href=/film>Film</a>"
SHEET = """@import 'b.css';
a { background: image-set("one" 1x, url(two) 2x); cursor: url(data:,no-data) }
@font-face { src: url(f.eot); src: url(f.woff2) format("woff2"), url(f.ttf), url(f.svg#f) }
/* url(no-comment) */ @media print { a { background: url(printed) } }"""
FILES = """/icon /manifest /script /preloaded /module /hero /hero-2 /inline.woff2 /inline.ttf /wide
/narrow /img /img-2 /film /poster /captions /sound /object /embed /button /sprite /old-sprite
/in-attribute /paper.pdf /archive.zip /next-img /css/one /css/two /css/f.eot /css/f.woff2 /css/f.ttf
/css/f.svg /css/printed /css/late /deep/bottom"""


def css(body):
    return Reply(body, type="text/css")


def file(hit):
    return Reply(f"\0{hit.target}", type="application/x-any")


def routes():
    return {
        "/": Reply(HOME),
        "/next": Reply(NEXT),
        "/old.css": redirect("/css/a.css"),
        "/download": redirect("/archive.zip"),
        "/css/a.css": css(SHEET),
        "/css/b.css": css("@import url(a.css);"),
        "/css/late.css": css("a { background: url(late) }"),
        **{f"/deep/{n}.css": css(f"@import '{n + 1}.css';") for n in range(15)},
        "/deep/15.css": css("a { background: url(bottom) }"),
        **{path: Reply(f"\0{path}", type="application/x-any") for path in FILES.split()},
    }


def whole_site():
    return {path: each.body.encode() for path, each in routes().items() if each.status == 200}


@pytest.mark.parametrize("workers", [None, 2])
def test_all_that_is_needed_is_kept_and_requested_once(serve, crawl, workers):
    server = serve(routes())
    site = crawl(server.url, "a.db", files=True, workers=workers)
    assert Counter(server.targets) == Counter([*routes(), "/robots.txt"])
    assert bodies("a.db", server.origin) == whole_site()
    assert [*site.check()] == []


def test_another_host_gives_only_embeds_and_by_its_own_rules(serve, crawl):
    rules = "User-agent: *\nDisallow: /no-\nCrawl-delay: 0.05"
    sheet = css("@font-face { src: url(f.woff2), url(f.ttf) } a { background: url(no-picture) }")
    other = serve({"/robots.txt": text(rules), "/a.css": sheet, "*": file}, "127.0.0.2")
    home = f"""<link rel=stylesheet href={other.url}a.css><script src={other.url}no-script></script>
    <img src={other.url}img><img src=/moved><iframe src={other.url}frame></iframe>
    <a href={other.url}paper.pdf>Paper</a><a href={other.url}>Home</a>"""
    server = serve({"/": home, "/moved": redirect(f"{other.url}moved")})
    crawl(server.url, "a.db", files=True)
    kept = ["/a.css", "/f.woff2", "/f.ttf", "/img", "/moved"]
    assert Counter(other.targets) == Counter([*kept, "/robots.txt"])
    assert set(bodies("a.db", other.origin)) == {server.url, *kept}
    check_manners(other.log, robots={other.origin: rules})


def test_a_page_that_another_host_gives_for_a_file_is_not_followed(serve, crawl):
    other = serve({"*": page("/more", extra="<img src=/picture>")}, "127.0.0.2")
    server = serve({"/": f"<object data={other.url}object></object><img src={other.url}img>"})
    crawl(server.url, files=True)
    assert sorted(other.targets) == ["/img", "/object", "/robots.txt"]


@pytest.mark.parametrize("names", ["a", "abcd"])
def test_endless_imports_end(serve, crawl, names):
    sheet = css("".join(f"@import '{name}/a.css';" for name in names))
    server = serve({"/": "<link rel=stylesheet href=a.css>", "*": sheet})
    site = crawl(server.url, files=True)
    assert 100 < len(server.targets) < 110 * len(names)
    assert site.summary().skipped.keys() == {"imports"}


def test_many_themes_keep_all_their_imports(serve, crawl):
    parts = css("".join(f"@import '{n}.css';" for n in range(30)))
    sheets = {f"/{n}/all.css": css("@import 'parts.css';") for n in range(4)}
    home = "".join(f"<link rel=stylesheet href={path}>" for path in sheets)
    sheets |= {f"/{n}/parts.css": parts for n in range(4)}
    server = serve({"/": home, **sheets, "*": css("a { color: red }")})
    assert crawl(server.url, files=True).summary().files == 4 * (2 + 30)


def test_what_acts_is_not_requested(serve, crawl):
    home = """<a href=/report.pdf data-method=delete>Remove</a><object data=/report.pdf></object>
    <a href=/logout>Log out</a><img src=/logout><link rel=stylesheet href=a.css>"""
    server = serve({"/": home, "/a.css": css("a{b:url(/post/3/delete);c:url(/quiet)}"), "*": file})
    crawl(server.url, files=True, auth="alice:secret")
    assert set(server.targets) == {"/robots.txt", "/", "/a.css", "/quiet"}


@pytest.mark.parametrize("first", [{}, {"assets": True}, {"images": True}, {"max_pages": 1}])
def test_adding_it_to_a_finished_crawl_fetches_only_what_is_missing(serve, crawl, first):
    server = serve(routes())
    crawl(server.url, "whole.db", **first | {"files": True, "max_pages": None})
    crawl(server.url, "a.db", **first)
    had = {*bodies("a.db", server.origin), "/robots.txt"}
    server.log.clear()
    crawl(server.url, "a.db", files=True, max_pages=None)
    assert had.isdisjoint(server.targets) and max(Counter(server.targets).values()) == 1
    assert bodies("a.db", server.origin) == whole_site()
    assert contents("a.db") == contents("whole.db")
    server.log.clear()
    crawl(server.url, "a.db")
    assert server.targets == []


def test_the_pages_within_a_limit_get_all_their_files(serve, crawl):
    server = serve(routes())
    crawl(server.url, "a.db", max_pages=1)
    crawl(server.url, "a.db", files=True)
    linked = {"/next", "/next-img", "/paper.pdf", "/archive.zip"}
    assert set(whole_site()) - set(bodies("a.db", server.origin)) == linked


def test_it_can_be_added_to_a_released_file(serve, crawl, monkeypatch):
    script = f"{kept_site.START}s.js"
    server = serve(kept_site.ROUTES | {script: Reply("go()", type="text/javascript")})
    monkeypatch.setenv("http_proxy", server.origin)
    shutil.copy(Path(kept_site.__file__).with_name("format-1-finished.db"), "old.db")
    before = bodies("old.db")
    crawl(kept_site.START, "old.db", files=True)
    assert [url for url in server.targets if not url.endswith("/robots.txt")] == [script]
    assert bodies("old.db") == before | {script: b"go()"}


def test_a_folder_gives_its_files(crawl):
    files = {
        "index.html": b"<link rel=stylesheet href=a.css><a href=paper.pdf>Paper</a>",
        "a.css": b"@font-face { src: url(f.woff2), url(f.ttf) }",
        "f.woff2": b"woff",
        "f.ttf": b"",
        "paper.pdf": b"%PDF" * 700_000,
    }
    Path("build").mkdir()
    for name, body in (files | {"unused.png": b"png"}).items():
        Path("build", name).write_bytes(body)
    crawl("build", "a.db", files=True)
    kept = bodies("a.db", "http://folder.localhost/")
    assert {name or "index.html": body for name, body in kept.items()} == files


def test_a_rendered_page_gets_the_files_of_its_dom(serve, program):
    program("chromium")
    home = """<link rel=stylesheet href=a.css><img><script src=a.js></script>"""
    script = "document.querySelector('img').src = 'made'; fetch('data')"
    replies = {"/a.js": Reply(script, type="text/javascript"), "/a.css": css("a{b:url(in-sheet)}")}
    server = serve({"/": home, **replies, "*": file})
    sitewalk.crawl(server.url, "a.db", files=True, render=True).close()
    needed = ["/", "/a.css", "/a.js", "/in-sheet", "/made", "/data"]
    assert Counter(server.targets) == Counter([*needed, "/robots.txt"])
    assert set(bodies("a.db", server.origin)) == set(needed)


def test_a_rendered_page_gets_the_files_of_its_source_too(serve, program):
    """A WARC replays what the server sent, so a browser then asks for these."""
    program("chromium")
    home = "<img src=replaced><script>document.querySelector('img').src = 'made'</script>"
    server = serve({"/": home, "*": file})
    sitewalk.crawl(server.url, "a.db", files=True, render=True).close()
    assert set(bodies("a.db", server.origin)) == {"/", "/made", "/replaced"}


def test_a_file_that_a_script_fetches_too_is_under_the_limit_for_files(serve, program):
    program("chromium")
    home = "<script>fetch('film')</script><video src=film></video>"
    server = serve({"/": home, "/film": Reply(bytes(3000), type="video/mp4")})
    sitewalk.crawl(server.url, "a.db", files=True, render=True, max_page_size=1000).close()
    assert set(bodies("a.db", server.origin)) == {"/", "/film"}


def test_since_warns_of_what_only_the_old_crawl_had(serve, caplog):
    server = serve({"/": page()})
    sitewalk.crawl(server.url, "old.db", files=True, header="X-Key: 1").close()
    sitewalk.crawl(server.url, files=True, header="X-Key: 1", since="old.db").close()
    assert "old.db" not in caplog.text
    sitewalk.crawl(server.url, since="old.db").close()
    assert "old.db was crawled with credentials" in caplog.text
    assert "old.db was crawled with --files" in caplog.text


def test_a_gzip_file_stays_one_though_its_server_calls_that_its_coding(serve):
    packed, coded = gzip.compress(b"content"), {"Content-Encoding": "gzip"}
    routes = {
        "/a.tar.gz": Reply(packed, type="application/x-tar", headers=coded),
        "/a.tar": Reply(packed, type="application/x-tar", headers=coded),
        "/a.js.gz": Reply(packed, type="text/javascript", headers=coded),
    }
    server = serve({"/": page(*routes), **routes})
    sitewalk.crawl(server.url, "a.db", files=True).close()
    kept = bodies("a.db", server.origin)
    assert [kept[path] for path in routes] == [packed, b"content", b"content"]


def test_a_document_can_be_the_start(serve, crawl):
    server = serve({"/a.pdf": Reply("%PDF", type="application/pdf")})
    with pytest.raises(sitewalk.CrawlError, match="--files would keep it"):
        sitewalk.crawl(f"{server.url}a.pdf")
    site = crawl(f"{server.url}a.pdf", "a.db", files=True)
    with pytest.raises(sitewalk.CrawlFileError, match=r"a\.pdf is not an HTML page"):
        site.check()
    assert bodies("a.db", server.origin) == {"/a.pdf": b"%PDF"}


def test_a_crawl_is_replaced_only_by_one_that_gives_as_much(serve):
    one, two = (Reply(body, type="application/pdf") for body in ("one", "two"))
    server = serve({"/": [one, Reply(status=404), two, page(), one]})

    def after(**options):
        with suppress(sitewalk.CrawlError):
            sitewalk.crawl(server.url, "a.db", files=True, **options).close()
        return bodies("a.db", server.origin)["/"]

    assert after() == after() == after(fresh=True) == b"one"
    assert after(fresh=True) == b"two"
    assert after(fresh=True) == page().encode()
    with pytest.raises(sitewalk.CrawlError, match="not an HTML page"):
        sitewalk.crawl(server.url, "a.db", files=True, fresh=True)
    assert after() == page().encode()
