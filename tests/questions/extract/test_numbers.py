"""`extract` with `--numbers` and `--plot`."""

from pathlib import Path

import pytest

import sitewalk
from tests.support.catalogue import ITEMS, catalogue, price_of
from tests.support.running import run

FUEL = """<html lang=de><script type=application/ld+json>{"@type": "Offer", "price": "1.799"}</script>
    <meta itemprop=price content=1.799><b data-n=1.799>1.799</b><i>1</i><i>2,5</i><a href=12>12</a>"""


def saved(markup):
    Path("page.html").write_text(markup)
    return sitewalk.open_pages(["page.html"])


def test_lists_and_details_are_read_as_numbers(serve, crawl):
    site = crawl(f"{serve(catalogue()).url}shop", follow=["a.next", ".card a"])
    fields = {"stock": ".stock", "item": "a@href", "item.price": "jsonld:Product.offers.price"}
    rows = list(site.extract(fields, each=".card", numbers=True))
    assert [row["stock"] for row in rows] == [n * 1000 for n in ITEMS]
    assert [row["item.price"] for row in rows] == [price_of(n) and n + 0.5 for n in ITEMS]


@pytest.mark.parametrize(("locale", "shown"), [(None, 1799), ("de", 1799), ("en", 1.799)])
def test_what_is_written_for_machines_has_a_decimal_point(locale, shown):
    fields = {"a": "jsonld:Offer.price", "b": "meta@content", "c": "b", "d[]": "i"}
    fields |= {"e": "b@data-n", "f": "string(//meta/@content)", "g": "a@href"}
    with saved(FUEL) as site:
        (row,) = site.extract(fields, numbers=True, locale=locale)
    assert list(row.values())[1:] == [1.799, 1.799, shown, [1, 2.5], 1.799, 1.799, "12"]


def test_the_address_of_a_detail_page_stays_text():
    with saved(FUEL) as site:
        (row,) = site.extract({"to": "a@href", "to.name": "h1", "n": "a"}, numbers=True)
    assert (row["to"], row["n"]) == ("12", 12)


def test_rows_past_the_limit_tell_the_format():
    with saved("<p>1,250<p>2,5") as site:
        (row,) = site.extract({"n": "."}, each="p", numbers=True, limit=1)
    assert row["n"] == 1.25


def test_an_open_format_names_the_option():
    with saved("<p>1,250") as site, pytest.raises(sitewalk.InputError, match="--locale"):
        site.extract({"n": "p"}, numbers=True)


def test_a_chart_has_the_list_s_title_and_each_item_once(serve, crawl):
    site = crawl(f"{serve(catalogue()).url}shop")
    site.extract({"title": "h2", "stock": ".stock"}, each=".card", page="/shop*", plot="a.svg")
    chart = Path("a.svg").read_text()
    assert ">Shop<" in chart
    assert [chart.count(f">Item {n}<") for n in ITEMS] == [1] * len(ITEMS)


def test_a_wrong_column_is_named_before_any_request(serve):
    server = serve({})
    result = run("extract", server.url, "price=.p", "--plot", "a.png", "--y", "prize")
    assert result.refused("Did you mean “price”?")
    assert server.log == []
