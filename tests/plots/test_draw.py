"""The pictures, read back from SVG."""

import math
from pathlib import Path
from xml.etree import ElementTree

import pytest

from sitewalk.plots.draw.number_format import NumberFormat
from tests.support.running import run
from tests.support.tables import markup, rows_of


def texts(path="a.svg"):
    return [each.text for each in ElementTree.parse(path).iterfind(".//{*}text")]


def drawn(text, caption="", **options):
    rows_of(markup(text, caption), plot="a.svg", **options)
    return set(texts())


def test_lying_bars_have_their_words_values_and_units():
    shown = drawn(
        "Shop|Sales|Change; North; From $5 to $10 &lt|$12,500,000|−2.5%; 東京|$4,000,000|; Total|$16,500,000|",
        "Sales by shop",
    )
    assert shown >= {"Sales by shop", "Source: page.html", "From $5 to $10 <", "東京"}
    assert shown >= {"$12.5M", "$10M", "−2.5%", "n/a"} and "Total" not in shown


def test_lines_have_whole_years_and_a_legend():
    shown = drawn("Year|Men|Women; 2021|1500|1800; 2019|1200|; 2020|2900|1700")
    assert shown >= {"2019", "2020", "2021", "Men", "Women", "2,000"}


def test_the_command_overrules_the_chart_and_still_gives_every_row():
    Path("a.html").write_text(markup("Town|Area|People; Ayr|30|46000; Rye|4|4500; Total|34|50500"))
    options = ("--x", "area", "--y", "people", "--kind", "scatter")
    result = run("tables", "a.html", "--table", 0, "--plot", "a.svg", *options)
    assert [row["Town"] for row in result.rows] == ["Ayr", "Rye", "Total"]
    assert {"Area", "40,000"} <= set(texts()) and "Ayr" not in texts()


def test_a_letter_that_no_font_has_gets_a_note(caplog):
    rows_of(markup("Name|Size; \U00016fe4|1; b|2"), plot="a.png")
    assert "No installed font" in caplog.text


@pytest.mark.parametrize(
    ("unit", "values", "labels"),
    [
        ("", [12.5, 3.0, math.nan], ["12.5", "3.0", "n/a"]),
        ("£", [12.5, -3.0], ["£12.50", "−£3.00"]),
        ("", [87000.4, 1.35, 0.023], ["87,000", "1.35", "0.023"]),
        ("%", [99.95, 99.999, 100.0], ["99.95%", "99.999%", "100%"]),
        ("", [999_999.6, 2e7], ["1M", "20M"]),
        ("$", [2.92e9, 4.5e7], ["$2.92B", "$45M"]),
        ("%", [100 / 3], ["33.3%"]),
    ],
)
def test_values_are_rounded_to_what_matters(unit, values, labels):
    assert NumberFormat(unit, values).labels(values) == labels
