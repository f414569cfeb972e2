"""Two crawls that were made in different ways: of a folder and a site, or with other options."""

from pathlib import Path

import pytest

import sitewalk
from tests.support.blog import crawl_both, found, prose
from tests.support.server import Reply, page

DOCS = "https://a.test/docs/"


def crawl_folder(name, files, **options):
    """Into NAME.db."""
    for path, content in files.items():
        Path(name, path).parent.mkdir(parents=True, exist_ok=True)
        Path(name, path).write_text(content)
    sitewalk.crawl(name, f"{name}.db", workers=0, **options).close()


def crawl_site(name, url, **options):
    sitewalk.crawl(url, f"{name}.db", workers=0, **options).close()


def swap():
    Path("old.db").rename("was.db")
    Path("new.db").rename("old.db")
    Path("was.db").rename("new.db")


@pytest.mark.parametrize("new_host", ["a.test", "new.test"])
def test_a_canonical_link_that_names_the_published_page_has_not_changed(new_host):
    def canonical(path, host="a.test"):
        return f"<link rel=canonical href=https://{host}/{path}><p>{prose(len(path))}</p>"

    old = {"index.html": page("a.html", extra=canonical("")), "a.html": canonical("a.html")}
    crawl_folder("old", old, site_url="https://a.test/")
    new = {"index.html": old["index.html"], "b.html": canonical("b.html", new_host)}
    crawl_folder("new", new | {"_redirects": "/a.html /b.html"})
    assert found() == [("moved", "/a.html")]


def test_an_empty_title_is_no_title():
    crawl_folder("old", {"index.html": "Home"})
    crawl_folder("new", {"index.html": "<title></title>Home"})
    assert found() == []


def test_robots_txt_of_a_folder_under_a_path_closes_a_page():
    files = {"index.html": page("a.html"), "a.html": prose(1)}
    crawl_folder("old", files, site_url=DOCS)
    crawl_folder("new", files | {"robots.txt": "User-agent: *\nDisallow: /docs/a"}, site_url=DOCS)
    assert found() == [("indexing", "/docs/a.html")]


def test_folders_at_two_paths_of_one_host_are_compared_page_by_page():
    files = {"index.html": page("a.html", "b.html"), "a.html": prose(1), "b.html": prose(2)}
    crawl_folder("old", files, site_url="https://a.test/v1/")
    crawl_folder("new", files | {"b.html": prose(3)}, site_url="https://a.test/v2/")
    assert found() == [("content", "/v2/b.html")]


@pytest.mark.parametrize("external", [False, True])
def test_a_folder_says_nothing_of_the_rest_of_its_host(serve, external):
    docs = page("a.html", "/blog/", extra=prose(0))
    routes = {"/": page("/docs/", "/blog/"), "/blog/": page("post"), "/docs/": docs}
    live = serve(routes | {"/blog/post": prose(1), "/docs/a.html": prose(2)})
    crawl_site("old", live.url)
    files = {"index.html": docs, "a.html": prose(3)}
    crawl_folder("new", files, site_url=f"{live.url}docs/", external=external, delay=0)
    assert found() == [("content", "/docs/a.html")]
    swap()
    assert found() == [("content", "/docs/a.html")]


def test_a_page_whose_status_alone_was_asked_for_hides_those_behind_it(serve):
    routes = {"/": "<link rel=alternate hreflang=de href=/de/>", "/de/": page("a"), "/de/a": "a"}
    routes["/sitemap.xml"] = lambda hit: f"<urlset><url><loc>{hit.origin}/de/</loc></url></urlset>"
    _, new = crawl_both(serve, routes, routes, old={"sitemaps": True}, assets=True)
    assert "/de/" in new.targets and found() == []
    swap()
    assert found() == []


def test_a_page_that_only_revisit_found_is_not_removed_by_a_crawl_without_it(serve):
    crawl_site("first", serve({"/": page("a"), "/a": "a"}).url)
    routes = {"/": "Home", "/a": "a", "/b": "b", "/sitemap.xml": "<urlset></urlset>"}
    listed = {"/sitemap.xml": lambda hit: f"<urlset><url><loc>{hit.origin}/b</loc></url></urlset>"}
    old = {"revisit": "first.db", "sitemaps": True}
    crawl_both(serve, routes | listed, routes, old=old, sitemaps=True)
    assert found() == [("removed", "/b")]


def test_an_unlinked_file_is_the_page_that_a_sitemap_lists_without_its_ending():
    listed = "".join(f"<url><loc>{DOCS}{name}</loc></url>" for name in ("kept", "lost"))
    files = {"index.html": "Home", "kept.html": f"<p>{prose(1)}"}
    sitemap = {"sitemap.xml": f"<urlset>{listed}</urlset>", "lost.html": prose(2)}
    crawl_folder("old", files | sitemap, site_url=DOCS, sitemaps=True)
    crawl_folder("new", files, site_url=DOCS, unlinked=True)
    assert found() == [("removed", "/docs/lost")]


def test_unlinked_pages_are_not_removed_by_a_depth_that_kept_them_unread():
    files = {"index.html": page("a.html"), "a.html": "a", "alone.html": "<p>Alone"}
    crawl_folder("old", files, unlinked=True)
    crawl_folder("new", files, unlinked=True, depth=0)
    assert found() == []


def test_a_file_that_one_crawl_refused_as_too_large_has_not_changed(serve):
    film = Reply(bytes(2000), type="video/mp4")
    site = {"/": page("/film", "/gone"), "/film": film}
    limited = {"files": True, "max_file_size": 1000}
    crawl_both(serve, site | {"/gone": film}, site, old=limited)
    assert found() == [("status", "/gone")]
    swap()
    assert found() == [("status", "/gone")]
