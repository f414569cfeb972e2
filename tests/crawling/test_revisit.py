"""`crawl --revisit`."""

import shutil
from pathlib import Path

import pytest

import sitewalk
from tests.support.blog import crawl_both, prose
from tests.support.running import query, run
from tests.support.server import page, redirect, text


def test_old_paths_are_requested_on_the_new_site_with_all_manners(serve):
    kept = ["/a?x=1", "/r", "/shut", "/excluded", "/404", "/go", "/allowed"]
    marked = "<a href=/drop data-confirm=Sure?>x</a><a href=/allowed data-method=delete>x</a>"
    before = dict.fromkeys(["/a?x=1", "/shut", "/excluded", "/allowed", "/b"], "")
    before |= {"/": page(*kept, extra=marked), "/r": redirect("/b"), "/go": redirect("/drop")}
    after = {"/": "", "/robots.txt": text("User-agent: *\nDisallow: /shut")}
    options = {"revisit": "old.db", "exclude": "/excluded", "depth": 0}
    old, new = crawl_both(serve, before, after, old={"follow_actions": "/allowed"}, **options)
    assert sorted(new.targets) == ["/", "/a?x=1", "/b", "/r", "/robots.txt"]
    assert old.log[-1].began < new.log[0].began
    assert query("new.db", "SELECT depth FROM pages WHERE url LIKE '%/b'") == [(None,)]


def ignoring_the_query(hit):
    path = hit.target.partition("?")[0]
    html = f"<link rel=canonical href={path}><title>{path}</title><p>{prose(path)}</p>"
    return page(*(f"{path}?sort={n}" for n in range(15)), extra=html)


@pytest.mark.parametrize("answer", [redirect("/"), ignoring_the_query])
def test_the_trap_rule_cuts_no_revisited_path(serve, answer):
    bases = [f"/{letter}" for letter in "abcdefghijklmnop"]
    paths = [*bases, *(f"{base}?sort={n}" for base in bases for n in range(15))]
    before = {"/": page(*paths), "*": lambda hit: prose(hit.target)}
    after = {"/": page(*bases), "*": answer}
    _, new = crawl_both(
        serve, before, after, old={"follow_traps": True}, revisit="old.db", connections=1
    )
    assert set(paths) <= set(new.targets)


def test_paths_go_to_where_the_start_url_lands_and_a_resumed_crawl_goes_on(serve):
    old = serve({"/": page("/a", "/b"), "*": ""})
    sitewalk.crawl(old.url, "old.db", workers=0).close()
    new = serve({"/": "", "*": ""}, name="www.new.localhost")
    bare = serve({"*": redirect(new.url)}, name="new.localhost")
    with sitewalk.Crawl(bare.url, "new.db", revisit="old.db", ordered=True) as crawl:
        next(iter(crawl))
    assert "/a" not in new.targets
    sitewalk.crawl(bare.url, "new.db", workers=0).close()
    assert {"/a", "/b"} <= set(new.targets) - set(bare.targets)
    Path("old.db").unlink()
    new.log.clear()
    sitewalk.crawl(bare.url, "new.db", workers=0).close()
    assert new.targets == []


def test_a_folder_is_revisited_from_a_released_file_which_stays_as_it_is():
    shutil.copy(Path(__file__).parents[1] / "released/format-1-finished.db", "old.db")
    old = Path("old.db").read_bytes()
    Path("built").mkdir()
    Path("built/index.html").write_text("<title>New</title>")
    assert run("crawl", "built", "--revisit", "old.db", "-o", "old.db").refused("old.db")
    with sitewalk.crawl("built", "new.db", revisit="old.db") as new, sitewalk.open("old.db") as was:
        assert any(change.new == "it answers 404" for change in new.diff(was))
    assert Path("old.db").read_bytes() == old
    with pytest.raises(sitewalk.SitewalkError):
        sitewalk.crawl("built", "other.db", revisit="missing.db")
    with pytest.raises(sitewalk.InputError, match="Crawl the folder"):
        sitewalk.crawl("built", "other.db", revisit="built")
    assert not Path("other.db").exists()


def test_a_crawl_that_has_taken_the_old_files_name_is_resumed(serve):
    server = serve({"/": ""})
    sitewalk.crawl(server.url, "old.db", workers=0).close()
    sitewalk.crawl(server.url, "new.db", revisit="old.db", workers=0).close()
    Path("new.db").replace("old.db")
    with sitewalk.crawl(server.url, "old.db", workers=0) as site:
        assert [each.status for each in site.pages()] == [200]


def test_an_old_folders_paths_move_with_it_and_those_beside_it_stay_behind(serve):
    host, new = serve({"/beside": redirect("/far"), "*": ""}), serve({"*": ""})
    Path("built").mkdir()
    Path("built/index.html").write_text(page("a.html", "/beside"))
    Path("built/a.html").write_text("a")
    sitewalk.crawl("built", "old.db", site_url=f"{host.url}docs/", external=True).close()
    sitewalk.crawl(new.url, "new.db", revisit="old.db", workers=0).close()
    assert "/a.html" in new.targets and "/beside" not in new.targets


def test_what_a_guest_could_follow_is_not_revisited_with_credentials(serve):
    links = "<a href=/item?id=3>Delete</a><a href=/bye>Sign out</a><a href=/a>More</a>"
    before = {"/": links, "/item?id=3": redirect("/"), "/bye": redirect("/"), "/a": ""}
    old, new = crawl_both(serve, before, {"*": ""}, revisit="old.db", header="X-Key: secret")
    assert {"/item?id=3", "/bye"} <= set(old.targets)
    assert "/a" in new.targets and not {"/item?id=3", "/bye"} & set(new.targets)
