"""A folder of built pages: its address, what answers for it, and what never reaches the network."""

import json
import os
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

import sitewalk
from tests.support.running import contents, query, run
from tests.support.server import page, redirect, text
from tests.support.systems import IS_WINDOWS, symlink

ROOT = "http://folder.localhost/"


def build(files, folder="build"):
    for name, content in files.items():
        file = Path(folder, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def rows(site, root=ROOT):
    return {row.url.removeprefix(root): row for row in site.pages()}


def outcomes(site, root=ROOT):
    return {
        path: (row.redirect_to or "").removeprefix(root) or row.title or row.status or row.reason
        for path, row in rows(site, root).items()
    }


class TestAddress:
    def test_two_checkouts_give_the_same_crawl(self, crawl):
        for name in ("one", "two"):
            crawl(build({"index.html": page("a"), "a.html": page("/")}, name), f"{name}.db")
        assert contents("one.db") == contents("two.db")
        assert [each.url for each in sitewalk.stream("one")] == [ROOT, f"{ROOT}a"]
        with sitewalk.Crawl(["one", "two", "./one/"], site_url="https://a.test/docs") as running:
            assert running.starts == ("https://a.test/docs/", "http://folder2.localhost/")

    def test_the_file_is_named_for_the_folder_and_a_sitemap_needs_its_address(self):
        assert run("crawl", build({"index.html": "Hello"}, "site/public") + "/").status == 0
        assert run("export", "public.db", "--to", "sitemap", "-o", "s.xml").refused("--site-url")

    def test_a_file_is_for_one_folder_and_not_for_the_live_site(self, crawl, serve):
        live = serve({"/": "Live"})
        for name in ("one", "two"):
            build({"index.html": name}, name)
        crawl("one", "one.db", site_url=live.url).close()
        crawl(live.url, "live.db").close()
        before = contents("one.db"), contents("live.db")
        for source, file in (("two", "one.db"), (live.url, "one.db"), ("one", "live.db")):
            with pytest.raises(sitewalk.CrawlFileError, match="holds a crawl of"):
                crawl(source, file, site_url=live.url, fresh=True)
        assert (contents("one.db"), contents("live.db")) == before

    def test_a_crawl_goes_on_at_its_address_and_starts_afresh_at_another(self, crawl, caplog):
        build({"index.html": page("a", "b", "/out"), "a.html": "A", "b.html": "B"})
        crawl("build", "s.db", site_url="https://a.test/v1/", max_pages=2).close()
        site = crawl(Path("build").resolve(), "s.db", max_pages=None)
        assert site.summary().pages == 3 and "afresh" not in caplog.text
        assert query("s.db", "SELECT count(*) FROM requests") == [(4,)]
        site.close()
        site = crawl("build", "s.db", site_url="https://b.test")
        assert set(rows(site, "https://b.test/")) == {"", "a", "b", "out"}
        assert "afresh" in caplog.text

    def test_a_file_from_when_folders_had_ports_is_still_of_use(self, crawl, caplog):
        build({"index.html": page("gone")})
        port = 20000 + zlib.crc32(os.fsencode(Path("build").resolve())) % 10000
        old = f"http://127.0.0.1:{port}/"
        crawl("build", "old.db", site_url=old).close()
        with closing(sqlite3.connect("old.db")) as file, file:
            file.execute("DELETE FROM meta WHERE key LIKE '%folders'")
            file.execute("UPDATE meta SET value = ? WHERE key = 'settings'", [json.dumps({})])
        with sitewalk.open("old.db") as baseline, crawl("build", since="old.db") as site:
            assert not list(site.check(baseline=baseline))
        with pytest.raises(sitewalk.CrawlFileError, match="holds a crawl of"):
            crawl(shutil.copytree("build", "other"), "old.db")
        build({"index.html": page("new")})
        for _ in range(2):
            with crawl("build", "old.db") as site:
                assert set(rows(site, old)) == {"", "gone"} and "afresh" not in caplog.text
        assert set(rows(crawl("build", "old.db", fresh=True))) == {"", "new"}

    def test_since_takes_only_what_is_unchanged(self, crawl, serve):
        live = serve({"/": "Live"})
        for name in ("one", "two"):
            build({"index.html": page("a.html") * 500, "a.html": page(title=name)}, name)
            for file in Path(name).iterdir():
                os.utime(file, (1e9, 1e9))
        crawl("one", "one.db", site_url=live.url)
        site = crawl("two", "two.db", site_url=live.url, since="one.db")
        assert rows(site, live.url)["a.html"].title == "two"
        assert query("two.db", "SELECT received < 5000 FROM host") == [(True,)]
        crawl(live.url, since="one.db")
        assert "if-modified-since" not in live.log[-1].headers


class TestManners:
    @pytest.mark.parametrize("options", [{}, {"workers": 1}, {"max_pages": 50}])
    def test_the_rest_of_the_host_is_another_site(self, crawl, serve, options):
        routes = {"/robots.txt": text("User-agent: *\nDisallow: /closed\nDisallow: /docs/")}
        live = serve({**routes, "/blog": page("/further"), "/back": redirect("/docs/b.html")})
        root, secure = f"{live.url}docs/", live.url.replace("http:", "https:")
        links = page("/blog", "/closed", "/back", "/docs", "/docsy", f"{secure}docs/a.html", "no")
        robots = "User-agent: *\nDisallow: /docs/no\nDisallow: /blog\nCrawl-delay: 600"
        sitemap = f"<urlset><url><loc>{root}c.html</loc></url></urlset>"
        pages = {f"{name}.html": page(title=name) for name in "abc"}
        build({"index.html": links, "robots.txt": robots, "sitemap.xml": sitemap, **pages})
        options = {**options, "site_url": root, "sitemaps": True, "header": "X-Key: 1"}
        found = outcomes(crawl("build", "s.db", **options), root)
        assert (found["a.html"], found["c.html"], found["no"]) == ("a", "c", "robots")
        assert found[f"{live.url}blog"] == "off-site" and not live.log
        assert outcomes(crawl("build", "s.db", external=True, **options), root)["b.html"] == 200
        assert sorted(live.targets) == ["/back", "/blog", "/docsy", "/robots.txt"]
        assert not any("x-key" in hit.headers for hit in live.log)

    def test_a_public_host_keeps_its_pace_and_a_proxy_learns_nothing_of_the_folder(
        self, crawl, serve
    ):
        proxy = serve({"*": ""})
        names = [f"{number}.html" for number in range(30)]
        build({"index.html": page("/blog", *names), **dict.fromkeys(names, "Text")})
        options = {"site_url": "http://a.test/docs/", "proxy": proxy.url, "sitemaps": True}
        with sitewalk.Crawl("build", external=True, **options) as running:
            assert running.robots("http://a.test/docs/1.html").allowed and not proxy.log
            assert running.fetch("https://a.test/docs/1.html").body == b"Text"
            assert len(list(running)) == 31
        assert proxy.targets == ["http://a.test/robots.txt", "http://a.test/blog"]
        assert proxy.log[1].began - proxy.log[0].ended >= 1

    def test_the_folders_robots_txt_never_speaks_for_a_real_host(self, crawl, serve):
        twin = serve({"/robots.txt": redirect("http://a.test/robots.txt"), "*": ""}, "127.0.0.2")
        build({"index.html": page(f"{twin.url}closed")})
        site = crawl("build", site_url="http://a.test", external=True)
        assert rows(site)[f"{twin.url}closed"].reason == "robots"
        assert twin.targets == ["/robots.txt"]

    def test_neither_a_twin_nor_a_subdomain_is_crawled(self, crawl, serve):
        proxy = serve({"*": ""})
        options = {"site_url": "http://a.test", "proxy": proxy.url, "subdomains": True}
        build({"index.html": page("http://www.a.test/", "http://blog.a.test/")})
        assert crawl("build", **options).summary().skipped == {"off-site": 2}
        build({"_redirects": "/* http://www.a.test/:splat 301!"})
        with pytest.raises(sitewalk.CrawlError, match="another site"):
            crawl("build", **options)
        with pytest.raises(sitewalk.InputError, match="--login"):
            crawl("build", login="/login", auth="a:b", **options)
        assert not proxy.log

    def test_scripts_get_their_files_from_the_folder(self, crawl, serve, program):
        live, script = serve({}), "document.title = 'Made'"
        build({"index.html": "<script src=app.js></script>", "app.js": script})
        site = crawl("build", site_url=live.url, render=True, browser=program("chromium"))
        assert rows(site, live.url)[""].title == "Made" and not live.log


class TestServing:
    def test_paths_are_answered_as_by_a_static_host(self, crawl):
        expected = {
            "guide": "guide.html",
            "guide/": "guide/index.html",
            "dir?x=1": "dir/?x=1",
            "bare": 404,
            "bare/": 404,
            "caf%C3%A9%20%23": "café #.html",
            "linked.html": "outside",
            "..%2Foutside.html": 404,
            "..%5Coutside.html": 404,
            "a%00b": 404,
            "n" * 300: 404,
            "pipe": 404,
        }
        names = ["guide.html", "guide/index.html", "dir/index.htm", "bare/a.html", "café #.html"]
        build({name: f"<meta charset=utf-8>{page(title=name)}" for name in names})
        build({"index.html": page(*expected)})
        Path("outside.html").write_text(page(title="outside"))
        symlink("build/linked.html", "../outside.html")
        os.mkfifo("build/pipe")
        assert expected.items() <= outcomes(crawl("build")).items()

    def test_types_and_size_limits(self, crawl):
        files = {"a.css": "p {}", "a.tar.gz": "x", "a.unheard": "<p>", "big.html": "x" * 999}
        found = rows(crawl(build({"index.html": page(*files), **files}), max_page_size=900))
        assert [found[name].content_type or found[name].reason for name in files] == [
            "text/css",
            "application/gzip",
            "application/octet-stream",
            "too-large",
        ]

    def test_redirects(self, crawl, serve, caplog):
        api = serve({})
        rules = f"""\ufeff# moved
            /old\t/new.html   # a comment
            /kept.html /new.html
            /forced.html /new.html#top 302!
            /blog/* /news/:splat
            /gone / 410
            /api/* {api.url}:splat 200
            /away https://far.test/
            oops
            /* /app.html 200
        """.replace("\n", "\r\n")
        expected = {
            "old/?a=1": "new.html?a=1",
            "kept.html": "kept",
            "forced.html": "new.html",
            "blog/a/b": "news/a/b",
            "gone": 410,
            "api/users": "proxied",
            "away": "https://far.test/",
            "any/thing": "app",
        }
        build({f"{name}.html": page(title=name) for name in ("new", "kept", "forced", "app")})
        site = crawl(build({"index.html": page(*expected), "_redirects": rules}))
        assert expected.items() <= outcomes(site).items() and not api.log
        assert (rows(site)["old/?a=1"].status, rows(site)["forced.html"].status) == (301, 302)
        assert caplog.text.count("_redirects, line") == 1 and "line 9" in caplog.text

    def test_a_root_with_no_index_leads_to_every_page(self, crawl):
        odd = "a;b.html" if IS_WINDOWS else "a:b.html"  # it must not pass for a scheme
        build(dict.fromkeys([odd, "one/index.html", "two/deep/c.html", ".git/d.html"], "x"))
        assert outcomes(crawl("build")) == {
            "": "Files",
            **dict.fromkeys([odd, "one/", "two/deep/c.html"], 200),
        }


class TestUnlinked:
    def test_check_reads_each_file_once(self):
        names = ["guide", "dir/index", "lost", "far/index", "404", "no/a", "closed"]
        build({f"{name}.html": f"<p>{name}{page('/gone')}" for name in names})
        build(dict.fromkeys([".git/a.html", "node_modules/a/b.html"], page("gone")))
        build({"macros.html": "{% macro a() %}<a href='{{ b }}'>", "google1.html": "token"})
        build({"index.html": page("guide", "dir/index.html")})
        build({"robots.txt": "User-agent: *\nDisallow: /closed"})
        symlink("build/same.html", "lost.html")
        found = run("check", "build", "--exclude", "/no/*", "--save", "s.db").rows
        unlinked = ["404.html", "far/", "lost.html"]
        assert {row["page"] for row in found} == {
            ROOT + name for name in ["guide", "dir/index.html", *unlinked]
        }
        assert len(found) == 5
        assert query(
            "s.db", "SELECT url FROM pages WHERE status = 200 AND depth IS NULL ORDER BY 1"
        ) == [(ROOT + name,) for name in unlinked]

    def test_it_can_be_added_later_and_respects_limits(self, crawl):
        build({"index.html": page("a.html"), "a.html": page("b.html")})
        build(dict.fromkeys(["b.html", "c.html", "d.html"], "<p>Text"))
        for options, pages in (
            ({"depth": 0}, 1),
            ({"unlinked": True}, 1),
            ({"depth": None, "max_pages": 4}, 4),
            ({"max_pages": None}, 5),
        ):
            with crawl("build", "s.db", **options) as site:
                assert (site.summary().pages, site.finished) == (pages, True)

    def test_an_error_page_raises_no_false_alarm(self, crawl):
        lost = "<link rel=stylesheet href=/v1/a.css>" + page("/v1/", "/v1/gone")
        build({"index.html": "<p>Home", "200.html": "<p>Home", "404.html": lost, "a.css": ""})
        assert not list(crawl("build", unlinked=True, assets=True).check())
        site = crawl("build", unlinked=True, assets=True, site_url="https://a.test/v1/")
        assert [each.url for each in site.check()] == ["https://a.test/v1/gone"]

    def test_it_is_harmless_on_a_url(self, fates, serve):
        assert list(fates(serve({"/": ""}), unlinked=True)) == ["/"]
