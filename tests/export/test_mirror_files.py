"""A mirror's names, and what it does with a folder that is not empty."""

import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sitewalk
from sitewalk.cli.main import main
from sitewalk.export.mirror.names import WantedName, paths_for
from sitewalk.export.short_names import LONGEST_PATH
from sitewalk.urls.resolving import resolve
from tests.support.server import Reply, page
from tests.support.systems import symlink

PARTS = [
    *("a", "A", "a.html", "index.html", "", ".", "%2e%2e", "..%2f..", "%5c", "%00", "%ff", "%fe"),
    *(
        "%C3%A9",
        "e%CC%81",
        "aux",
        "con.html",
        "nul%20.txt",
        "CONIN$",
        "a.",
        "a%20",
        "c:",
        "*",
        ".git",
        "-.git",
    ),
    *("x" * 130, "%00" * 35, "%E8%A1%A8" * 100, "y" * 300 + ".pdf"),
]
URLS = st.builds(
    lambda origin, parts, query: resolve(f"{origin}/{'/'.join(parts)}{query}"),
    st.sampled_from(["http://a.test", "https://a.test", "http://[::1]:81", "http://index.html"]),
    st.lists(st.sampled_from(PARTS), max_size=5),
    st.sampled_from(["", "?", "?a=/../b", "?A=/../b", "?" + "q" * 400]),
)
UNSAFE = re.compile(
    r'^\.|[. ]$|^$|[\x00-\x1f<>:"\\|?*]|^(aux|con|nul|conin\$) *(\.|$)', re.IGNORECASE
)


@given(st.dictionaries(URLS, st.sampled_from(["", ".html"]), max_size=12))
def test_names_are_safe_and_distinct_on_every_disk(added):
    wanted_names = [WantedName(url, extension, bool(extension)) for url, extension in added.items()]
    paths = paths_for(wanted_names)
    assert paths == paths_for(wanted_names[::-1])
    places = {"index.html"}
    for url, path in paths.items():
        assert len(path.encode()) <= LONGEST_PATH and path.endswith(added[url])
        assert not any(map(UNSAFE.search, path.split("/"))) and path not in places
        places.add(path)
    folders = {f"{each}/" for path in places for each in Path(path).parents}
    on_disk = {unicodedata.normalize("NFD", each).lower().rstrip("/") for each in places | folders}
    assert len(on_disk) == len(places | folders)


def test_a_folder_is_measured_as_it_is_written():
    url = f"http://a.test/{'%00' * 30}/{'%00' * 35}/a"  # each becomes three bytes
    assert len(paths_for([WantedName(url, "", False)])[url].encode()) <= LONGEST_PATH


def files_in(folder):
    files = (each for each in Path(folder).rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix() for each in files}


def test_names_stay_near_the_sites_own(serve, crawl):
    script, data = Reply("1", type="text/javascript"), "application/octet-stream"
    saved_as = {"Content-Disposition": 'attachment; filename="../q.xlsx"'}
    names = {
        "/d/": ("same", "d/index.html"),
        "/d/index.html": ("same", "d/index.html"),
        "/d": ("page", "d.html"),
        "/v1.2": ("page", "v1.2.html"),
        "/?p=1": ("page", "index_p=1.html"),
        "/app.js": (script, "app.js"),
        "/app.js?v=1": (script, "app_v=1.js"),
        "/lib.js?v=1": (script, "lib.js"),
        "/-.git/hooks.js": (script, "git/hooks.js"),
        "/comp/comm.js": (script, "comp/comm.js"),
        "/2301.001v2": (Reply("%PDF-", type="application/pdf"), "2301.001v2.pdf"),
        "/get.php?id=1": (Reply("x", type=data, headers=saved_as), "get.php_id=1.xlsx"),
        "/text.html": (Reply("<script>", type="text/plain"), "text.html.txt"),
        f"/{'n' * 300}.tar.gz": (Reply("x", type=data), f"{'n' * 120}.tar.gz"),
    }
    server = serve({"/": page(*names), **{path: reply for path, (reply, _) in names.items()}})
    crawl(server.url, files=True).export("mirror", "out")
    expected = {"index.html", *(name for _, name in names.values())}
    assert files_in(f"out/127.0.0.1_{server.port}") == expected


@pytest.fixture
def site(crawl):
    Path("built/docs").mkdir(parents=True)
    Path("built/index.html").write_text(page("docs/a.html"))
    Path("built/docs/a.html").write_text("A")
    return crawl("built", files=True)


def test_a_second_export_replaces_only_the_first(site):
    site.export("mirror", "out")
    Path("out/folder.localhost/notes.txt").write_text("mine")
    Path("out/folder.localhost/docs/a.html").write_text("old")
    site.export("mirror", "out")
    assert Path("out/folder.localhost/notes.txt").read_text() == "mine"
    assert Path("out/folder.localhost/docs/a.html").read_text() == "A"


def test_a_file_may_become_a_folder_and_back(serve, crawl):
    server = serve({"*": Reply("x", type="application/octet-stream")})
    for path in ("a", "a/b/c", "a"):
        server.routes["/"] = page(path)
        crawl(server.url, files=True).export("mirror", "out")
        assert files_in(f"out/127.0.0.1_{server.port}") == {"index.html", path}


@pytest.mark.parametrize(
    "name", ["index.html", ".sitewalk-mirror", "folder.localhost", "folder.localhost/docs/a.html/b"]
)
def test_a_file_of_the_users_is_never_lost(site, name):
    mine = Path("out", name)
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    with pytest.raises(sitewalk.InputError, match="no earlier mirror wrote it"):
        site.export("mirror", "out")
    assert files_in("out") == {name} and mine.read_text() == "mine"


@pytest.mark.parametrize("name", ["docs", "index.html"])
def test_no_symbolic_link_is_followed(site, name):
    site.export("mirror", "out")
    Path("elsewhere").mkdir()
    link = Path("out/folder.localhost", name)
    link.rename("aside")
    symlink(link, Path("elsewhere" if name == "docs" else "elsewhere/new").resolve())
    with pytest.raises(sitewalk.InputError, match="symbolic link"):
        site.export("mirror", "out")
    assert not files_in("elsewhere")


def test_the_crawled_folder_is_refused_as_the_output(site, capsys):
    assert main(["export", "built", "--to", "mirror", "-o", "built"]) == 2
    assert f"Will not write over {Path('built/index.html')}" in capsys.readouterr().err
    assert files_in("built") == {"index.html", "docs/a.html"}
