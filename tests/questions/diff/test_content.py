"""A page's own content, the template around it, and lists of pages."""

from pathlib import Path

import pytest

import sitewalk
from sitewalk.questions import each_page
from tests.support.blog import ENTRIES, blog, crawl_both, found, framed, prose, records
from tests.support.running import on_terminal, run
from tests.support.server import Reply, page, text

POSTS = range(1, 13)


@pytest.mark.parametrize("entry", ENTRIES)
def test_a_new_post_folds_the_lists_that_it_shifts(serve, entry):
    crawl_both(serve, blog(POSTS, entry=entry), blog([*POSTS, 13], entry=entry))
    assert [each for each in found() if each[0] != "lists"] == [
        ("added", "/page/12"),
        ("added", "/post/13"),
    ]
    assert [each.new for each in records() if each.change == "lists"] == ["on 4 pages: /post/13"]


def test_folding_hides_no_edit(serve):
    after = blog([*POSTS, 13], intro="We have moved.", texts={5: f"New. {prose(5)}"}, side="Shut.")
    after["/page/3"] = after["/page/3"].replace(prose(9)[:59], "A blurb by hand.")
    crawl_both(serve, blog(POSTS), after)
    edits = {each.url.split("/", 3)[3]: each for each in records() if each.change == "content"}
    assert (edits[""].old, edits[""].new) == ("Notes from the garden.", "We have moved.")
    assert edits["page/3"].new == "A blurb by hand."
    assert edits["post/5"].new.startswith("New.")
    assert [each[2:] for each in map(fields_of, records()) if each[0] == "template"] == [
        ("Open daily.", "on 16 pages: Shut.")
    ]
    screen = on_terminal("diff", "old.db", "new.db")
    assert "changes: 2 added" in screen.splitlines()[0] and "http://" not in screen


@pytest.mark.parametrize("line", ["9 to {}", "555 010{}", "{}"])
def test_a_number_on_a_list_is_not_taken_for_its_pager(serve, line):
    crawl_both(serve, blog(POSTS, intro=line.format(5)), blog([*POSTS, 13], intro=line.format(6)))
    assert ("content", "/") in found()


def fields_of(change):
    return change.change, change.url, change.old, change.new


def test_an_index_that_is_reordered_or_loses_a_live_page_is_edited(serve):
    def site(order):
        items = "".join(f"<li><a href=/post/{n}>Post {n}</a> for #" for n in order)
        best = {f"/best/{n}": framed(n, f"<ol>{items}</ol>".replace("#", n)) for n in "abc"}
        return blog(POSTS, intro="".join(f"<a href={url}>{url}</a>" for url in best)) | best

    for order in ([2, 1, 3], [1, 2]):
        crawl_both(serve, site([1, 2, 3]), site(order))
        assert found() == [("content", f"/best/{n}") for n in "abc"]


@pytest.mark.parametrize("size", [2, 3, 5])
def test_a_small_site_has_a_template_too(serve, size):
    def site(side, price):
        paths = ["/", *(f"/{n}" for n in range(1, size))]
        routes = {path: framed(path, f"<p>{prose(path)}", side=side) for path in paths}
        return routes | {"/": framed("Shop", f"<p>{price} euros{page(*paths)}", side=side)}

    crawl_both(serve, site("Open.", 5), site("Shut.", 6))
    changes = {each.change: fields_of(each)[2:] for each in records()}
    assert len(records()) == 2 and changes["template"] == ("Open.", f"on {size} pages: Shut.")
    assert [line[:7] for line in changes["content"]] == ["5 euros", "6 euros"]


def test_a_reordered_menu_is_a_change_of_the_template(serve):
    crawl_both(
        serve, blog(POSTS, side="<b>Us</b><b>Shop</b>"), blog(POSTS, side="<b>Shop</b><b>Us</b>")
    )
    assert [fields_of(each)[2:] for each in records()] == [("Us", "on 16 pages: Shop")]


def test_what_nobody_sees_and_a_template_learnt_differently_are_no_change(serve):
    def site(posts, nonce):
        head = f"<script>{nonce}</script><meta name=built content={nonce}>"
        side = f"Open daily.<input type=hidden value={nonce}><span hidden>{nonce}</span>"
        routes = {f"/{n}": framed(n, f"<p>{prose(n)}", head=head, side=side) for n in posts}
        return routes | {"/": framed("Home", page(*posts), head=head, side=side)}

    after = site(range(9), "b")
    after["/0"] = after["/0"].replace(".</div>", ". More.</div>")
    crawl_both(serve, site([0], "a"), after)
    assert [each[1] for each in found() if each[0] != "added"] == ["/", "/0"]
    shown = run("diff", "old.db", "new.db", "--url", "/0").out
    assert "More." in shown and "Open daily" not in shown


def test_keep_and_drop_choose_the_content_and_no_file_is_written(serve, monkeypatch):
    def site(views):
        return blog(range(20), texts={3: f"{prose(3)} <i>{views} views</i>"})

    crawl_both(serve, site(1), {path: f"{html} " for path, html in site(2).items()})
    files = [Path(name).read_bytes() for name in ("old.db", "new.db")]
    assert found(drop="i") == []
    assert found(keep="h1") == [("template", "/post/3")]
    monkeypatch.setattr(each_page, "WORTH_HELPERS", 0)
    assert found() == [("content", "/post/3")]
    assert files == [Path(name).read_bytes() for name in ("old.db", "new.db")]


def test_a_page_is_named_once_but_a_wrong_canonical_hides_nothing(serve):
    def site(word, replies):
        head = "<link rel=canonical href=/a/>"
        links = page(*(f"/a/?reply={n}" for n in replies), "/a/index.html", "/b", "/a/")
        post = framed("A", f"<p>{word} {prose(1)}", head=head)
        other = framed("A", f"<p>{word} {prose(2)}", head=head)
        return {"/": f"<nav>{links}</nav><p>{prose(0)}", "/b": other, "*": post}

    crawl_both(serve, site("Old", [1, 2]), site("New", [2, 3]))
    assert found() == [("content", "/a/"), ("content", "/b")]


def test_the_views_that_the_trap_rule_left_hide_no_new_page_and_are_no_change(serve):
    def site(order, *more):
        def answer(hit):
            path = hit.target.partition("?")[0]
            views = (f"{path}?sort={n}" for n in range(8))
            return framed(path, f"<p>{prose(path)}<nav>{page(*views, *order, *more)}</nav>")

        return {"*": answer}

    paths = [f"/{letter}" for letter in "abcdefghijkl"]
    slow = {"connections": 1}  # or all would be requested before the rule has learnt
    crawl_both(serve, site(paths), site(paths[::-1]), old=slow, **slow)
    with sitewalk.open("old.db") as old:
        assert old.summary().traps
    assert found() == []
    crawl_both(serve, site(paths), site(paths[::-1], "/new"), old=slow, **slow)
    assert found() == [("added", "/new"), ("template", "/")]


def test_indexing_canonical_and_description(serve):
    def canonical(url):
        return lambda hit: f"<link rel=canonical href={url.format(hit.origin)}>"

    paths = ["/meta", "/header", "/open", "/shut/", "/self", "/left", "/text"]
    before = {
        "/": page(*paths),
        "/open": "<meta name=robots content=noindex>",
        "/shut/": page("/shut/deep"),
        "/self": canonical("{}/self"),
        "/left": canonical("{}/left"),
        "/text": "<meta name=description content=Old>",
        "*": "",
    }
    after = before | {
        "/robots.txt": text("User-agent: *\nDisallow: /shut/"),
        "/meta": "<meta name=robots content=noindex>",
        "/header": Reply(headers={"X-Robots-Tag": "noindex"}),
        "/open": "",
        "/left": canonical("https://staging.example/left"),
        "/text": "<meta name=description content=New>",
    }
    crawl_both(serve, before, after)
    assert sorted((c.url.split("/", 3)[3], c.change, c.new) for c in records()) == [
        ("header", "indexing", "noindex by header"),
        ("left", "canonical", "https://staging.example/left"),
        ("meta", "indexing", "noindex by meta tag"),
        ("open", "indexing", "indexable"),
        ("shut/", "indexing", "closed by robots.txt"),
        ("shut/deep", "indexing", "closed by robots.txt"),
        ("text", "description", "New"),
    ]
