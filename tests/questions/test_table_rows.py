"""Links, group headings, accounts, nested tables and repeats."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitewalk.parse.numbers import read_numbers
from tests.support.running import run
from tests.support.tables import markup, rows_of


def test_links_follow_their_columns():
    html = "<base href=https://example.org/a/>" + markup(
        "Name|Size|See; <a href=fig#top>Fig</a><sup><a href=#n1>1</a></sup>|3|"
        "<a href=/x>x</a> <a href=mailto:a@example.org>y</a>; <a href=javascript:go()>Pear</a>|4|"
    )
    assert rows_of(html, links=True, numbers=True) == [
        ["Name", "Name link", "Size", "See", "See link"],
        [
            "Fig",
            "https://example.org/a/fig#top",
            3,
            "x y",
            "https://example.org/x mailto:a@example.org",
        ],
        ["Pear", "", 4, "", ""],
    ]


def test_a_group_heading_is_kept_and_is_in_no_column_of_numbers():
    html = markup("Item|Sold; Nut|1; Fruit; Fig|3")
    assert rows_of(html)[2] == ["Fruit", "Fruit"]
    assert rows_of(html, numbers=True)[1:] == [["Nut", 1], ["Fruit", None], ["Fig", 3]]


@pytest.mark.parametrize("heading", ["Fruit", "2019"])
def test_among_numbers_alone_a_heading_gets_a_column(heading):
    assert rows_of(markup(f"Size|Sold; 1|2; {heading}; 3|4"), numbers=True) == [
        ["Size", "Sold", "group"],
        [1, 2, None],
        [None, None, heading],
        [3, 4, heading],
    ]


def test_a_number_that_spans_columns_of_numbers_is_their_value():
    assert rows_of(markup("a|b; n/a|2; 1500; 3|4"), numbers=True)[2] == [1500, 1500]


def test_a_word_beside_an_empty_cell_stays_in_its_column():
    assert rows_of(markup("Year|Note; 2019|a; Unknown|"), numbers=True)[2] == ["Unknown", ""]


@pytest.mark.parametrize(
    "text", ["|apple|2001;|pear|2003;NEW|plum|2007", "Ann|1990|1991;Bob|1985|1999;Cy|1970|2004"]
)
def test_years_above_years_are_no_header(text):
    assert len(rows_of(markup(text).replace("<th>", "<td>"))[1:]) == 3


def test_a_whole_number_with_a_dash_is_no_loss():
    assert rows_of(markup("Name|Grade; Al|1-; Bo|2"), numbers=True)[1] == ["Al", "1-"]


@given(
    st.integers(1, 10**11),
    st.sampled_from(["$", "€", "US$", "CHF "]),
    st.sampled_from(
        [
            "-{c}{n}",
            "{c}-{n}",
            "({c}{n})",
            "{c}({n})",
            "{c} ( {n} )",
            "({n}) {c}",
            "−{n} {c}",
            "{c}{n}-",
        ]
    ),
)
def test_a_loss_as_accountants_write_it(cents, currency, form):
    cell = form.format(c=currency, n=f"{cents / 100:,.2f}")
    assert read_numbers([cell]) == [-cents / 100]


def test_a_currency_or_a_bracket_in_a_cell_of_its_own():
    html = (
        "<table><tr><th>Item<th colspan=3>2023<tr><td>Sales<td>$<td>1,200<td>"
        "<tr><td>Loss<td><td>(300<td>)<tr><td>Tax<td>$<td>—<td></table>"
    )
    assert rows_of(html, numbers=True) == [
        ["Item", "2023"],
        ["Sales", 1200],
        ["Loss", -300],
        ["Tax", None],
    ]


def test_joining_marks_keeps_an_empty_column_that_has_a_name():
    html = "<table><tr><th>Item<th>Notes<th colspan=3>Price<tr><td>Fig<td><td>$<td>2<td></table>"
    assert rows_of(html, numbers=True) == [["Item", "Notes", "Price"], ["Fig", "", 2]]


def test_500_tables_in_each_other():
    Path("a.html").write_text("<table><td>x" * 500)
    assert [row["index"] for row in run("tables", "a.html").rows] == [*map(str, range(500))]


def test_rows_that_repeat_in_another_order_get_a_note_that_names_the_pages(serve):
    server = serve(
        {
            "/list": markup("#|Name|Age; 1|Bo|7; 2|Al|9"),
            "/list?sort=name": markup("#|Name|Age; 1|Al|9; 2|Bo|7"),
        }
    )
    url = f"{server.origin}/list"
    result = run("tables", url, f"{url}?sort=name", "--table", 0, "--stack")
    assert len(result.rows) == 4
    assert f"2 rows repeat from page to page: 2 of {url} on {url}?sort=name" in result.err
