"""What a report calls a crawl's URLs, and what a click on one opens."""

import shutil
import sqlite3
import threading
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import sitewalk
from sitewalk.report.naming import Naming
from sitewalk.store.reader import Reader
from tests.support.server import page
from tests.support.systems import symlink

ROOT = "http://folder.localhost/"


def build(folder, files):
    for name, content in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(content, "utf-8")


def uri(path):
    return Path(path).resolve().as_uri()


def stored_naming():
    with closing(Reader(Path("site.db"))) as reader:
        return Naming(reader)


def naming_of(sources, **options):
    sitewalk.crawl(sources, "site.db", **options).close()
    return stored_naming()


def test_a_folders_urls_open_its_files():
    files = {
        "guide/": "guide/index.html",
        "guide": "guide/index.html",
        "about": "about.html",
        "about.html?tab=2": "about.html",
        "old": "about.html",
        "a%20b.html": "a b.html",
        "c%23.html": "c#.html",
        "100%25.html": "100%.html",
        "g%C3%A4rten/": "gärten/index.html",
    }
    build("public", dict.fromkeys(files.values(), page()))
    build("public", {"index.html": page(*files, "gone", "out")})
    build("public", {"_redirects": "/old /about.html 301\n/out https://other.test/x 302"})
    naming = naming_of("public")
    assert (naming.name, naming.start) == ("public", "public/")
    for path, file in files.items():
        assert naming.address(f"{ROOT}{path}#top") == f"{uri(f'public/{file}')}#top"
        assert (naming.shown(ROOT + path), naming.short(ROOT + path)) == (
            f"public/{path}",
            f"/{path}",
        )
    assert naming.address(f"{ROOT}gone") is None
    assert naming.address(f"{ROOT}out") == "https://other.test/x"


def test_no_file_outside_the_folder_is_opened():
    build(".", {"secret.html": page(), "public/index.html": page(uri("secret.html"), "link.html")})
    symlink("public/link.html", "../secret.html")
    naming = naming_of("public")
    paths = "../secret.html", "%2E%2E/secret.html", "..%2Fsecret.html", "link.html", "%00"
    urls = [ROOT + path for path in (*paths, str(Path("secret.html").resolve()))]
    urls += [uri("secret.html"), uri("public/index.html"), "javascript:go()", "http://", "x", ""]
    assert [url for url in urls if naming.address(url) is not None] == []


def test_a_folder_without_an_index_opens_as_a_list():
    build("public", {"a.html": page()})
    assert naming_of("public").address(ROOT) == uri("public")


def test_a_folder_is_found_from_elsewhere_and_keeps_its_name_when_gone(monkeypatch):
    build("public", {"index.html": page()})
    naming_of("public")
    home = Path.cwd()
    build("elsewhere/public", {"index.html": page()})
    shutil.copy("site.db", "elsewhere")
    monkeypatch.chdir("elsewhere")
    assert stored_naming().address(ROOT) == uri(home / "public/index.html")
    shutil.rmtree(home / "public")
    naming = stored_naming()
    assert (naming.address(ROOT), naming.shown(ROOT), naming.name) == (None, "public/", "public")


@pytest.mark.parametrize(
    ("named", "name"),
    [(".", "site"), ("./out/html/", "out/html"), ("../site/out", "out"), ("{}/out/html", "html")],
)
def test_a_folders_name_does_not_say_where_it_lies(monkeypatch, named, name):
    build("site", dict.fromkeys(["index.html", "out/index.html", "out/html/index.html"], page()))
    monkeypatch.chdir("site")
    assert naming_of(named.format(Path.cwd())).name == name


def test_folders_of_one_name_are_told_apart():
    build(".", {"a/out/index.html": page(), "b/out/index.html": page()})
    folders = [Path(name).resolve() for name in ("a/out", "b/out")]
    naming = naming_of([str(folder) for folder in folders])
    for root, folder in zip([ROOT, "http://folder2.localhost/"], folders, strict=True):
        assert naming.shown(root) == f"{folder.as_posix()}/"
        assert naming.address(root) == uri(folder / "index.html")


@pytest.mark.parametrize("site_url", ["https://shop.test/docs/", "http://localhost:4000/"])
def test_a_site_url_is_the_address_of_the_first_folder_only(site_url):
    build(".", {"one/index.html": page("gone"), "two/index.html": page()})
    naming, second = naming_of(["one", "two"], site_url=site_url), "http://folder2.localhost/"
    assert (naming.start, naming.name) == (site_url, site_url.split("/")[2])
    assert (
        naming.address(f"{site_url}gone#a")
        == naming.shown(f"{site_url}gone#a")
        == f"{site_url}gone#a"
    )
    assert (naming.address(second), naming.short(second)) == (uri("two/index.html"), "two/")


def test_a_server_keeps_its_address(serve):
    server = serve({"/": page()})
    naming = naming_of(server.url)
    assert naming.address(server.url) == naming.shown(server.url) == naming.start == server.url
    assert naming.within(f"See {server.origin}, then.") == f"See {server.origin}, then."


def test_a_preview_goes_by_its_site_url(serve):
    server = serve({"/": page()})
    naming = naming_of(server.url, site_url="https://shop.test")
    assert naming.address(f"{server.url}a?b#c") == "https://shop.test/a?b#c"
    sentence = "({0}), {0}?a, “{0}/b” and {0}."
    assert naming.within(sentence.format(server.origin)) == sentence.format("https://shop.test")


def test_a_sentence_names_no_made_up_host():
    build("public", {"index.html": page()})
    naming = naming_of("public")
    sentence = "Is it {0}/a? ({0}/b), {0}/c,{0}/d?e=1 or “{0}”: {0}."
    assert naming.within(sentence.format(ROOT[:-1])) == sentence.format("public")
    assert naming.within("folder.localhost/ is slow") == "public/ is slow"
    others = "http://folder.localhost.test/ and http://folder.localhost:81/ or my-folder.localhost"
    assert naming.within(others) == others


@pytest.mark.parametrize("site_url", [None, "https://shop.test/"])
def test_the_port_on_which_a_release_served_a_folder_is_never_offered(site_url):
    """It used Python's server, and its files do not name the folder."""
    build("public", {"index.html": page("a.html"), "a.html": page()})
    handler = partial(SimpleHTTPRequestHandler, directory="public")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}/"
        naming = naming_of(root, site_url=site_url)
        server.shutdown()
    assert naming.address(root) == (site_url or root)  # today that is the user's own server
    with closing(sqlite3.connect("site.db")) as database, database:
        database.execute("DELETE FROM meta WHERE key LIKE '%folders'")
    naming, url = stored_naming(), f"{root}a.html"
    assert naming.address(url) == (site_url and f"{site_url}a.html")
    assert naming.within(f"See {url}.") == f"See {site_url or '/'}a.html."
    assert naming.name == ("shop.test" if site_url else "site.db")
