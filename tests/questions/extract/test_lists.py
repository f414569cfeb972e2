"""Lists and their detail pages."""

import pytest

from tests.support.catalogue import (
    GONE,
    ITEMS,
    LISTS,
    MOVED,
    UNLINKED,
    card,
    catalogue,
    listing,
    price_of,
    tags_of,
)
from tests.support.running import run
from tests.support.server import Reply, page, redirect, text

FOLLOW = ["a.next", ".card a"]
FIELDS = {"title": "h2", "item": "a@href", "item.name": "h1"}
TITLES = [f"Item {n}" for n in ITEMS]


@pytest.fixture
def rows(serve, crawl):
    def extract(routes, fields=FIELDS, start="/shop", follow=FOLLOW, each=".card", **options):
        site = crawl(serve(routes).origin + start, follow=follow, retries=0)
        return list(site.extract(fields, each=each, **options))

    return extract


def column(rows, name):
    return [row[name] for row in rows]


def test_one_command_gives_the_table_with_no_needless_request(serve):
    server = serve(catalogue())
    result = run(
        *("extract", f"{server.url}shop", "--follow", "a.next", "--follow", ".card a"),
        *("--each", ".card", "title=h2", "item=a@href", "tags[]=.tag"),
        *("item.price=jsonld:Product.offers.price", "--format", "json"),
    )
    assert list(result.json[0]) == ["url", "title", "item", "tags", "item.price"]
    assert [(row["title"], row["tags"], row["item.price"]) for row in result.json] == [
        (f"Item {n}", tags_of(n), price_of(n)) for n in ITEMS
    ]
    items = [f"/item/{n}" for n in ITEMS if n != UNLINKED]
    assert sorted(server.targets) == sorted(["/robots.txt", f"/old/{MOVED}", *LISTS, *items])
    failure, related = result.err.splitlines()
    assert failure == f"Cells are empty for 1 link in “item”: {server.url}item/{GONE} answered 404."
    assert "--each also matches on 5 detail pages" in related


def test_page_chooses_the_pages_that_give_rows(rows):
    assert column(rows(catalogue(), page="/shop?*"), "title") == TITLES[3:]
    assert column(rows(catalogue(), page="*"), "title") == TITLES + ["Item 5"] * 5


def test_a_whole_crawl_gives_details_too_and_says_that_rows_repeat(rows, caplog):
    found = rows(catalogue(), follow=(), page="/shop*")
    assert found[1]["item.name"] == f"All about {MOVED}" and len(found) == 2 * len(ITEMS)
    assert "7 rows repeat" in caplog.text and "shop?sort=name" in caplog.text


def test_details_of_details_and_of_several_links(rows):
    fields = {"item": "a@href", "item.maker": ".maker@href", "item.maker.name": "h1"}
    found = rows(catalogue(), fields, follow=[*FOLLOW, ".maker"])
    assert column(found, "item.maker.name") == ["Odd", "Even", "Odd", None, "Even", None, "Odd"]
    fields = {"items[]": ".card a@href", "items.name": "h1", "items.tags[]": ".tag"}
    (second,) = rows(catalogue(), fields, each=None, page="*zz")
    assert second["items.name"] == [None, "All about 6"] and second["items.tags"] == tags_of(5)


def test_each_detail_that_failed_leaves_empty_cells_and_a_note(rows, caplog):
    causes = {
        "/500": "answered 500",
        "/closed": "robots.txt",
        "/a.pdf": "is application/pdf, not an HTML page",
        "/loop": "redirects in a loop",
        "/withdrawn": "redirects back to the list",
        "/members": "redirects to a login page",
        "http://127.0.0.2:1/": "another site",
        "javascript:open(3)": "is not the address of another web page",
        "/cart?add-to-cart=1": "may change the site",
    }
    routes = {
        "/shop": "".join(f"<p class=card><a href='{href}'>x</a>" for href in [*causes, "/stub"]),
        "/robots.txt": text("User-agent: *\nDisallow: /closed"),
        "/500": Reply("<h1>Oops</h1>", 500),
        "/a.pdf": Reply("%PDF-", type="application/pdf"),
        "/loop": redirect("/loop"),
        "/withdrawn": redirect("/shop"),
        "/members": redirect("/login?next=members"),
        "/stub": "<meta http-equiv=refresh content='0;url=/how-to-log-in'><h1>Moved</h1>",
        "/how-to-log-in": "<h1>Found</h1>",
        "*": "<h1>Log in</h1><input type=password>",
    }
    found = rows(routes, {"item": "a@href", "item.name": "h1"}, follow=".card a")
    assert column(found, "item.name") == [None] * len(causes) + ["Found"]
    for message, (href, cause) in zip(caplog.messages, causes.items(), strict=True):
        assert href in message and cause in message


def test_a_link_to_a_part_of_the_list_has_no_details(rows, caplog):
    (row,) = rows({"/shop": "<h1>Shop</h1><p class=card><a href=#fig>Fig</a>"})
    assert row["item.name"] is None and "“#fig” is not the address" in caplog.text


def test_details_that_were_not_crawled_name_the_option(rows, caplog):
    assert set(column(rows(catalogue(), follow="a.next"), "item.name")) == {None}
    (message,) = caplog.messages
    assert "6 links in “item”" in message and "Add a --follow" in message and "2 more" in message


def test_a_list_that_breaks_off_says_so(rows, caplog):
    assert (
        len(rows(catalogue() | {LISTS[1]: Reply("", 500)}, {"title": "h2"}, follow="a.next")) == 3
    )
    (message,) = caplog.messages
    assert message.startswith("Rows may be missing") and "after=zz answered 500" in message


def test_a_follow_or_a_detail_that_matched_nothing_gets_a_note(rows, caplog):
    rows(catalogue(), FIELDS | {"item.by": ".makers"}, follow=["a.nxt", ".card a", ".maker"])
    follow, detail, _ = caplog.messages
    assert follow.startswith("--follow a.nxt matched no link") and ".next" in follow
    assert detail.startswith("“item.by” (.makers) matched nothing on 3") and ".maker" in detail


def test_a_field_whose_match_is_always_empty_gets_a_note(rows, caplog):
    rows({"/shop": "<div class=card><h2><img src=logo.png></h2><h2>Fig</h2>"}, {"title": "h2"})
    assert "“title” (h2) found only empty text on 1 page" in caplog.text


def test_rows_with_no_value_are_kept_and_counted(rows, caplog):
    assert len(rows({"/shop": card(1) + "<p class=card>Advert"}, {"t": "h2"}, follow=())) == 2
    (message,) = caplog.messages
    assert message.startswith("1 row has no value at all")


def test_a_link_in_a_row_leads_to_no_further_rows(rows):
    tagged = card(31).replace("</div>", "<a href=/tag/red>red</a></div>")
    routes = catalogue() | {"/shop": tagged, "/tag/red": listing([31, 15])}
    assert column(rows(routes), "title") == ["Item 31"]


@pytest.mark.parametrize("row", ["<p class=card>{}</p>{}", "<p class=card>{}{}</p>"])
def test_a_pager_of_words_turns_pages_in_order_even_from_within_the_row(rows, row):
    def one(n):
        turns = {"First": 1, "Next ›": min(n + 1, 5), "Last": 5}.items()
        pager = "".join(f"<a class=turn href=/{to}>{word}</a>" for word, to in turns)
        return row.format(f"<b><a href=/item>{n}</a></b>", pager)

    routes = {"/item": "<h1>It</h1>", **{f"/{n}": one(n) for n in range(1, 6)}}
    found = rows(routes, {**FIELDS, "title": "b"}, start="/1", follow=[".turn", "b a"])
    assert column(found, "title") == ["1", "2", "3", "4", "5"]


def test_absolute_addresses_still_find_their_pages_on_a_preview(serve, crawl):
    server = serve({"/": "<p><a href=https://shop.test/a>x</a>", "/a": "<h1>A</h1>"})
    site = crawl(server.url, follow="a", site_url="https://shop.test/")
    (row,) = site.extract({"item": "a@href", "item.name": "h1"}, each="p", absolute=True)
    assert (row["item"], row["item.name"]) == ("https://shop.test/a", "A")


class TestOrder:
    def test_items_come_as_the_lists_have_them(self, rows):
        names = column(rows(catalogue(), {"name": "h1"}, each=None, page="/item/*"), "name")
        assert names == [f"All about {n}" for n in ITEMS if n not in (GONE, UNLINKED)]

    def test_numbered_pages_with_a_link_to_the_last(self, rows):
        def numbered(hit):
            at = int(hit.target.partition("=")[2] or 1)
            near = [n for n in (at - 1, at + 1, at + 2, 12) if 1 < n <= 12]
            links = "".join(f"<li><a href='/shop?p={n}'>{n}</a>" for n in near)
            return f"{card(at)}{card(at + 100)}<ul class=pager>{links}<a href=?p=12>Last</a></ul>"

        found = rows({"*": numbered}, {"title": "h2"}, follow=".pager")
        assert column(found, "title")[::2] == [f"Item {n}" for n in range(1, 13)]

    @pytest.mark.parametrize("follow", [["nav a", ".next"], [".next", "nav a"]])
    def test_each_category_is_read_to_its_end(self, rows, follow):
        menu = f"<nav>{page('/tea', '/cups', '/pots')}</nav>"
        routes = {"/": menu}
        for name in ("tea", "cups", "pots"):
            routes[f"/{name}"] = f"{menu}<p>{name}</p><a class=next href=/more-{name}>Next</a>"
            routes[f"/more-{name}"] = f"{menu}<p>more {name}</p>"
        found = column(rows(routes, {"p": "p"}, "/", follow, "p"), "p")
        assert found == ["tea", "more tea", "cups", "more cups", "pots", "more pots"]

    def test_a_next_link_may_stand_in_what_each_matches(self, rows):
        routes = {
            "/shop": "<li><a class=x href=/a>A</a><li><a class=x href=/b>B</a><li><a class=next href=/2>Next</a>",
            "/2": "<li><a class=x href=/c>C</a>",
            "*": "<h1>Detail</h1><li>A menu",
        }
        found = rows(
            routes, FIELDS | {"title": ".x", "item": ".x@href"}, follow=[".x", ".next"], each="li"
        )
        assert column(found, "title") == ["A", "B", None, "C"]
