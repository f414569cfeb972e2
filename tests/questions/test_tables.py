"""`tables`."""

import json
import re
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

import pytest
from babel.numbers import format_decimal, get_decimal_symbol
from hypothesis import given
from hypothesis import strategies as st

import sitewalk
from sitewalk import InputError
from sitewalk.parse.document import parse_html
from sitewalk.parse.numbers import AmbiguousNumbersError, NotNumbersError, read_numbers
from sitewalk.parse.tables import read_tables
from tests.support.running import run
from tests.support.server import page


def table(html, which=0, *, before="", **options):
    Path("page.html").write_text(f"{before}<table>{html}</table>")
    with sitewalk.open_pages("page.html") as site:
        rows = site.table(which, **options)
        return [rows.columns, *(list(row.values()) for row in rows)]


def column(*cells, **options):
    html = "<tr><th>k<th>v" + "".join(f"<tr><td>k<td>{cell}" for cell in cells)
    return [row[1] for row in table(html, **options)[1:]]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (
            "<tr><th rowspan=2>K<th>P<th>Q<tr><td colspan=2>5<tr><td rowspan=9>m<td>6<td>7",
            "K,P,Q/K,5,5/m,6,7",
        ),
        (
            "<tr><th rowspan=2>Town<th colspan=2>Rain<tr><th>May<th>June<tr><th>A<td>1<td>2",
            "Town,Rain May,Rain June/A,1,2",
        ),
        ("<tr><th colspan=2>Title<tr><tr><th>a<th>b<tr><td> <td>&nbsp;<tr><td>1<td>2", "a,b/1,2"),
        ("<tr><td>Title<td><tr><td>a<td>b<tr><td>x<td>2", "a,b/x,2"),
        (
            "<thead><tr><td>a<td>a<td></thead><tfoot><tr><th>sum<td>3</tfoot><tr><td>x<td>3<td>!",
            "a,a 2,column 3/x,3,!/sum,3,",
        ),
        ("<tr><td>1<td>2<tr><td>3<td>4", "column 1,column 2/1,2/3,4"),
        ("<tr><td colspan=2>1<tr><td>3<td>4", "column 1,column 2/1,1/3,4"),
        ("<tr><td><b>a</b><td><b>b</b><tr><td>x<td>y", "a,b/x,y"),
        (
            "<tr><th>a<th hidden>h<th>b<tr><td>1<td style='DISPLAY:none'>h<td>2<tr hidden><td>9",
            "a,b/1,2",
        ),
        ("<tr><th>a<th>b<tr><td>1<td><table><tr><td>2<td>3</table>", "a,b/1,2 3"),
        (
            "<tr><th>a<th>b<tr><td rowspan=0>1<td>2<tr><td>3<tbody><tr><th>a<th>b<tr><td>4<td>5",
            "a,b/1,2/1,3/4,5",
        ),
    ],
)
def test_the_grid(html, expected):
    assert "/".join(",".join(row) for row in table(html)) == expected


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('<span style="display: none">0042</span>42<style>.k{}</style>', "42"),
        ('120<sup><a href="#n3">3</a></sup>', "120"),
        ('120<a href="#n3"><sup>3</sup></a>', "120"),
        ("120<sup>[3]</sup>", "120"),
        ("8 m<sup>2</sup>", "8 m²"),
        ("10<sup>-3</sup> 2<sup>0.5</sup> 1<sup>st</sup>", "10⁻³ 2^0.5 1st"),
        ("1<br>2<p>3</p>4", "1 2 3 4"),
        ("<img alt=Yes>", "Yes"),
        *((same, same) for same in ("00420", "1.10", "NA", "3E5")),
    ],
)
def test_cell_text(cell, text):
    assert column(cell) == [text]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["2,5", "1.234,50", "1&nbsp;200"], [2.5, 1234.5, 1200]),
        (["&minus;4", "-$30", "&ndash;", "$-1", "(7)"], [-4, -30, None, -1, -7]),
        (["1,234", "0.5", "3E5", "N/A"], [1234, 0.5, 300000, None]),
        (["12,34,567", "1'000", "9007199254740993"], [1234567, 1000, 9007199254740993]),
        (["+5%", "0,125 %"], [5, 0.125]),
    ],
)
def test_numbers(cells, values):
    assert column(*cells, numbers=True) == values


@pytest.mark.parametrize(
    "cells",
    [
        ["1", "two"],
        ["1,5", "2.5"],
        ["$1", "€1"],
        ["5%", "0.5"],
        ["1", "5k"],
        ["00420", "1"],
        ["1", "1e999"],
        ["1", "3-4"],
        ["1", "10²"],
    ],
)
def test_a_doubtful_column_stays_text_with_a_note(cells, caplog):
    assert column(*cells, numbers=True) == cells
    assert "Column “v” stays text" in caplog.text


def test_dates_stay_text():
    assert column("03.04.2025", "2025-04-03", numbers=True) == ["03.04.2025", "2025-04-03"]


def test_the_language_or_the_locale_decides_what_the_column_cannot():
    assert column("1,234", numbers=True, before="<html lang=en-GB>") == [1234]
    assert column("1,234", numbers=True, before="<html lang=de>") == [1.234]
    assert column("1,234", numbers=True, before="<html lang=de>", locale="en") == [1234]
    with pytest.raises(InputError, match=r"column “v”.*--locale"):
        column("1,234", numbers=True)


@given(
    st.lists(st.decimals(-(10**9), 10**9, places=3), min_size=1, max_size=5),
    st.sampled_from(["en", "de", "fr", "en_IN", "sv", "pt_BR"]),
)
def test_any_locales_numbers_are_read_right_or_not_at_all(numbers, locale):
    cells = [format_decimal(Decimal(number), locale=locale) for number in numbers]
    assert read_numbers(cells, get_decimal_symbol(locale)) == [*map(float, numbers)]
    with suppress(AmbiguousNumbersError):
        assert read_numbers(cells) == [*map(float, numbers)]


@given(st.text("0123456789.,-−+$%() e'", max_size=9))
def test_a_number_keeps_its_digits_and_its_sign(cell):
    with suppress(AmbiguousNumbersError, NotNumbersError):
        (value,) = read_numbers([cell])
        if value and "e" not in cell:
            assert (value < 0) == any(sign in cell for sign in "-−(")
            digits = [
                re.sub(r"\D", "", text).strip("0") for text in (f"{Decimal(str(value)):f}", cell)
            ]
            assert digits[0] == digits[1]


@given(st.lists(st.lists(st.tuples(st.integers(1, 3), st.integers(0, 3)), max_size=4), max_size=5))
def test_every_cell_stands_once_in_a_rectangle(rows):
    html = "<tr><th>h" + "".join(
        "<tr>" + "".join(f"<td colspan={w} rowspan={h}>{y}:{x}" for x, (w, h) in enumerate(row))
        for y, row in enumerate(rows)
    )
    (found,) = read_tables(parse_html(f"<table>{html}".encode()), 0, 10_000)
    assert all(len(row) == len(found.header) for row in found.rows)
    cells = {f"{y}:{x}" for y, row in enumerate(rows) for x in range(len(row))}
    assert {cell for row in [found.header, *found.rows] for cell in row} >= cells


def test_a_table_past_the_limit_is_refused_and_the_rest_go_on():
    bomb = "<table><tr>" + "<td colspan=1000 rowspan=0>x" * 1000 + "<tr>" * 10_000 + "</table>"
    Path("a.html").write_text(f"{bomb}<table id=b><caption>B</caption><tr><th>a<tr><td>1</table>")
    listed = run("tables", "a.html")
    assert [list(row.values())[1:] for row in listed.rows] == [
        ["0", "", "", "", "", ""],
        ["1", "b", "B", "1", "1", ""],
    ]
    assert "--max-table-cells" in listed.err
    assert run("tables", "a.html", "--table", 0).refused("5,000,000 cells")
    assert run("tables", "a.html", "--table", 1, "--max-table-cells", 1).refused(
        "--max-table-cells"
    )


@pytest.fixture
def years(serve):
    def year(number, header="<th>Year<th>Rain<th>url", row="<td>{}<td>1,5<td>u"):
        return f"<div id=data><table><tr>{header}<tr>{row.format(number)}</table></div>"

    swapped = year(10, "<th>RAIN<th>year<th>Sun", "<td>1.234<td>{}<td>7")
    return serve(
        {
            "/": page(10, 2, 3, "other"),
            "/2": year(2),
            "/3": year(3),
            "/10": swapped,
            "/other": year(0, "<th>z"),
        }
    )


def test_stacking_joins_by_header(years):
    result = run(
        "tables",
        years.url,
        "--depth",
        1,
        "--table",
        "#data",
        "--stack",
        "--page",
        "/*",
        "--plot",
        "p.svg",
    )
    assert (
        result.out.replace(years.url, "")
        == "url,Year,Rain,url 2,Sun\n2,2,1.5,u,\n3,3,1.5,u,\n10,10,1234,,7\n"
    )
    assert "Left out 1 table" in result.err
    drawn = Path("p.svg").read_text()
    assert (
        all(f">{label}<" in drawn for label in ("Year", "Rain", "Sun"))
        and years.origin not in drawn
    )


def test_a_url_means_that_one_page_and_mistakes_list_the_tables(years):
    assert run("tables", f"{years.url}2", "--table", 0).out == 'Year,Rain,url\n2,"1,5",u\n'
    assert years.targets == ["/robots.txt", "/2"]
    assert run("tables", f"{years.url}2", "--table", "#prices").refused("0 of http", "Year, Rain")
    assert run("tables", f"{years.url}2", f"{years.url}3", "--table", 0).refused("--stack")
    assert run("tables", years.url, "--table", 0).refused("No page that was read has a table")


@pytest.mark.parametrize(
    ("first", "name"),
    [("2024-0{}", "a.png"), ("{}", "a.pdf"), ("$\\x{}$", "a.svg"), ("0{}/02/2024", "b.png")],
)
def test_plots(first, name):
    table(
        "<tr><th>x<th>_a<th>b"
        + "".join(f"<tr><td>{first.format(n)}<td>{n}<td>-" for n in (3, 1, 2)),
        plot=name,
    )
    assert (
        Path(name).read_bytes()[:5]
        == {"png": b"\x89PNG\r", "pdf": b"%PDF-", "svg": b"<?xml"}[name[2:]]
    )


@pytest.mark.parametrize(
    ("encoding", "meta"),
    [
        ("utf-8", ""),
        ("utf-8-sig", ""),
        ("utf-16", ""),
        ("cp1252", ""),
        ("gb18030", "<meta charset=gb18030>"),
    ],
)
def test_a_saved_page_in_any_encoding(encoding, meta):
    Path("A.HTM").write_bytes(f"{meta}<TABLE>\r\n<TR><TH>Café<TR><TD>€ 5".encode(encoding))
    assert run("tables", "A.HTM", "--table", 0, "--numbers").out == "Café\n5\n"


def test_the_public_tables(data):
    for case in json.loads((data / "tables/expected.json").read_text()):
        tables = read_tables(
            parse_html((data / "tables" / case["file"]).read_bytes(), "utf-8"), None, 10**6
        )
        assert len(tables) == case.get("n_tables", len(tables))
        if case["table"] is None or "policy" in case:
            continue
        found = tables[case["table"]]
        assert found.rows == case.get("rows", found.rows), case
        assert (len(found.rows), len(found.header)) == (
            case.get("n_rows", len(found.rows)),
            case.get("n_cols", len(found.header)),
        )
        assert all(found.rows[y][x] == text for y, x, text in case.get("cells", ())), case
        named = [(x, text) for row in case.get("header", ()) for x, text in enumerate(row)]
        named += [(x, text.removesuffix("[2]")) for _, x, text in case.get("header_cells", ())]
        assert all(text in found.header[x] for x, text in named), case
