"""What a chart shows, as values."""

import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitewalk import InputError
from sitewalk.parse.document import parse_html
from sitewalk.parse.tables import read_tables
from sitewalk.plots.plan.planning import plan
from sitewalk.plots.request import plot_request
from sitewalk.questions.dataset import Dataset
from sitewalk.questions.tables.finding import Found
from sitewalk.questions.tables.rows import table_dataset
from tests.support.tables import markup

URL = "https://example.org/data/"
NAMES = [first + last for first in "QWERTYUIO" for last in "asdfghjkl"]


def planned(dataset, x=None, y=(), kind=None):
    return plan(dataset, plot_request("a.png", x, y, kind).check_columns(dataset.columns))


def dataset_of(pages):
    found = [
        Found(url, read_tables(parse_html(html.encode(), "utf-8"), 0, 10**6)[0])
        for url, html in pages.items()
    ]
    return table_dataset(found, stack=len(found) > 1, numbers=True, point=".")


def chart_of(text, caption="", **options):
    return planned(dataset_of({URL: markup(text, caption)}), **options)


def labels(chart):
    return chart.panels[0].data.labels


def values(chart):
    return chart.panels[0].data.series[0].values


def panels(chart):
    """The names of each panel's series."""
    return [[each.name for each in panel.data.series] for panel in chart.panels]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Fruit|Sold; Fig|3; Pear|9; Plum|4", "bar"),
        ("Fruit|Sold; Figs from the far south|3; Pear|9; Plum|4", "barh"),
        ("市|人口; 北海道札幌市中央区|3; 大阪|9; 京都|4", "barh"),
        ("Year|Sold; 2021|3; 2019|9; 2020|4", "line"),
        ("Threads|Speed; 1|3; 2|5; 4|9; 8|12", "line"),
        ("Height|Weight; 170|61; 155|50; 182|90; 161|66", "scatter"),
        ("Feed|Weight; oats|3; oats|4; oats|6; hay|1; hay|2; hay|2", "scatter"),
    ],
)
def test_the_kind(text, kind):
    assert chart_of(text).kind == kind


@pytest.mark.parametrize(
    "times",
    [
        ("1999", "2005", "2010 (est.)"),
        ("2019–20", "2020–21", "2021–22"),
        ("Q4 2023", "Q1 2024", "Q2 2024"),
        ("9 March 2024", "10 March 2024", "1 April 2024"),
        ("31/01/2024", "01/02/2024", "05/11/2024"),
        ("Jan", "Feb", "Oct"),
        ("1945.25", "1945.5", "1946"),
    ],
)
def test_times_are_put_in_order(times):
    chart = chart_of(f"When|Sold; {times[2]}|30; {times[0]}|10; {times[1]}|20")
    assert (chart.kind, values(chart)) == ("line", [10, 20, 30])
    assert chart.panels[0].data.is_over_time


def test_dates_that_can_be_read_in_two_ways_are_labels(caplog):
    assert chart_of("Day|Sold; 03/02/2024|1; 01/02/2024|5; 02/02/2024|2").kind == "bar"
    assert "day first or month first" in caplog.text


def test_a_year_beside_a_month_is_one_time():
    chart = chart_of("Year|Month|Rain; 2024|1|30; 2023|11|10; 2023|12|20")
    assert (panels(chart), values(chart)) == ([["Rain"]], [10, 20, 30])


@pytest.mark.parametrize("header", ["2022|2020|2021", "Pop. 2022|Pop. 2020|Pop. 2021"])
def test_years_as_columns_give_a_line_for_each_row(header):
    chart = chart_of(f"Town|{header}; Ayr|7|5|6; Rye|3|4|2")
    assert (chart.kind, labels(chart)) == ("line", ["2020", "2021", "2022"])
    assert (panels(chart), values(chart)) == ([["Ayr", "Rye"]], [5, 6, 7])


def test_a_column_that_tells_repeated_years_apart_gives_the_lines():
    chart = chart_of("Year|Fuel|GWh; 2020|Coal|9; 2020|Wind|2; 2021|Coal|7; 2021|Wind|4")
    assert (panels(chart), values(chart)) == ([["Coal", "Wind"]], [9, 7])


def test_labels_that_repeat_take_in_other_columns():
    rows = [f"{a}|{b}|{c}|5" for a in ("Won", "Lost") for b in ("home", "away") for c in "XY"]
    chart = chart_of("Result|Where|Cup|Games;" + ";".join(rows))
    assert labels(chart)[:2] == ["Won – home – X", "Won – home – Y"]


def test_one_row_is_turned_round():
    assert labels(chart_of("Poll|Yes|No|Unsure; May|50|30|20")) == ["Yes", "No", "Unsure"]


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        ("A|1; B|2; Total|3", "A B"),
        ("Gesamt|9; A|1; B|2", "A B"),
        ("A|1; B|2; Subtotal|3; C|4; D|1; Subtotal|5; Total|8", "A B C D"),
        ("A|1; B|3; Total|4; Average|2", "A B"),
        ("World|100; A|40; B|20", "A B"),
        ("A|123,456; B|654,321; Both|777,777", "A B"),
        ("A|1; B|2; C|3", "A B C"),
        ("Shell|50; Total|30; BP|40", "Shell Total BP"),
        ("Good|5; Average|9; Poor|2", "Good Average Poor"),
        ("Jurassic World|900; Jaws|470; Up|293", "Jurassic World Jaws Up"),
        ("Jaws|470; Alien|106; Total Recall|261", "Jaws Alien Total Recall"),
    ],
)
def test_rows_of_totals_are_left_out_and_their_namesakes_are_not(rows, kept, caplog):
    chart = chart_of(f"Name|Amount; {rows}")
    assert " ".join(labels(chart)) == kept
    assert ("rows of totals" in caplog.text) == (len(labels(chart)) <= rows.count(";"))


def test_total_may_be_a_kind_of_thing_or_stand_for_a_rank(caplog):
    assert values(chart_of("Year|Eclipse|Time; 2021|Annular|231; 2024|Total|268")) == [231, 268]
    assert labels(chart_of("State|Rank|Area; A|1|50; B|2|40; Union|Total|99")) == ["A", "B"]
    assert "rows of totals: “Union”." in caplog.text


def test_rows_without_a_date_are_counted_in_the_note(caplog):
    assert values(chart_of("Year|Sold; 2020|1; |5; 2021|2; |6")) == [1, 2]
    assert "no place in “Year”: 2 unnamed." in caplog.text


def test_a_total_under_years_leaves_them_years():
    chart = chart_of("Year|Sold; 2021|3; 2020|4; Total|7")
    assert (chart.kind, labels(chart)) == ("line", ["2020", "2021"])


def test_ranks_and_columns_of_totals_are_left_out_with_a_note(caplog):
    text = "Rank|Nation|Gold|Silver|Total; 1|Norway|16|8|24; 2|Italy|12|10|22; 3|Chile|9|4|13"
    assert panels(chart_of(text)) == [["Gold", "Silver"]]
    assert "“Rank”. --y" in caplog.text and "“Total”. --y" in caplog.text
    assert panels(chart_of(text, y="total")) == [["Total"]]


def test_a_total_that_is_no_sum_stays():
    assert ["Total"] in panels(chart_of("Item|Price|Count|Total; a|20|30|600; b|15|40|600"))


def test_columns_that_say_nothing_new_are_left_out():
    rows = (f"{name}|{n * 100}|{n * 259}|38" for n, name in enumerate(NAMES[:6], start=1))
    assert panels(chart_of("State|sq mi|km²|Played;" + ";".join(rows))) == [["sq mi"]]


def test_each_size_and_each_unit_has_its_panel():
    chart = chart_of(
        "Town|Men|Women|Pubs|Rent|Growth; A|9000|9500|12|$900|2%; B|700|650|3|$450|−1%"
    )
    assert panels(chart) == [["Men", "Women"], ["Pubs"], ["Rent"], ["Growth"]]
    assert [panel.unit for panel in chart.panels] == ["", "", "$", "%"]


def test_rows_with_units_of_their_own_share_panels_by_unit():
    chart = chart_of("Nutrient|Unit|Value; Fat|g|27; Iron|mg|0.6; Protein|g|13")
    by_unit = {panel.unit: panel.data.labels for panel in chart.panels}
    assert by_unit == {"g": ["Fat", "Protein"], "mg": ["Iron"]}


def test_many_columns_have_a_panel_each():
    chart = chart_of(
        "|Team|W|D|L|F|A|G|P" + "".join(f"; {n}|{NAMES[n]}|9|1|7|4|3|8|{n % 3}" for n in range(4))
    )
    assert panels(chart) == [[name] for name in "WDLFAGP"]


def test_no_axis_puts_days_beside_years(caplog):
    hashes = "Hash|Speed|Lasts; a|5|1 year; b|7|108 days; c|9|41 years"
    assert panels(chart_of(hashes)) == [["Speed"]] and "mixed units: “Lasts”" in caplog.text
    by_unit = chart_of(hashes, y="Lasts").panels
    assert {each.unit: each.data.labels for each in by_unit} == {"years": ["a", "c"], "days": ["b"]}
    assert values(chart_of("Year|Lasts; 2001|9 days; 2002|2 years; 2003|4 years")) == [2, 4]
    assert "rows that are not in years: “2001”" in caplog.text


def test_a_rate_is_not_drawn_as_money(caplog):
    assert math.isnan(values(chart_of("Item|Sum|N; Sales|$50|1; Margin|12%|7; Cost|$30|3"))[1])
    assert "in another unit: “12 %”" in caplog.text
    rows = "".join(f"; {year}|Sales|$50; {year}|Margin|12%" for year in (2019, 2020))
    assert [each.unit for each in chart_of(f"Year|What|Sum{rows}").panels] == ["$", "%"]


def test_figures_among_words_are_drawn_and_the_rest_are_named(caplog):
    chart = chart_of("Film|Gross; A|$1.5 billion; B|$900 million (est.); C|$2bn; D|unknown")
    assert values(chart)[:3] == [1.5e9, 9e8, 2e9] and math.isnan(values(chart)[3])
    assert chart.panels[0].unit == "$" and "“unknown”" in caplog.text


def test_group_headings_are_no_bars():
    data = chart_of("Item|Sold; Fruit; Fig|3; Pear|4; Nuts; Pecan|5").panels[0].data
    assert (data.labels, data.groups) == (["Fig", "Pear", "Pecan"], ["Fruit", "Fruit", "Nuts"])


@pytest.mark.parametrize(
    ("names", "is_sorted"),
    [
        ("Ash Beech Elm Fir Oak Yew", True),
        (" ".join(NAMES[:13]), True),
        ("Never Rarely Sometimes Often Mostly Always", False),
        ("10–19 20–29 30–39 40–49 50–59 60–69", False),
    ],
)
def test_bars_are_sorted_unless_their_order_may_mean_something(names, is_sorted):
    amounts = [at * 7 % 13 for at in range(len(names.split()))]
    rows = (f"{name}|{amount}" for name, amount in zip(names.split(), amounts, strict=True))
    chart = chart_of("Name|Amount;" + ";".join(rows))
    assert values(chart) == (sorted(amounts, reverse=True) if is_sorted else amounts)


def test_of_many_rows_the_largest_are_drawn_and_the_chart_says_so():
    chart = chart_of("Name|Size;" + ";".join(f"{name}|{at}" for at, name in enumerate(NAMES)))
    assert (values(chart), chart.subtitle) == ([*range(80, 50, -1)], "The 30 largest of 81")


def test_a_chart_does_not_call_losses_the_largest_or_lose_lines_in_silence(caplog):
    losses = chart_of("Name|Sum;" + ";".join(f"{name}|-{at}" for at, name in enumerate(NAMES)))
    assert losses.subtitle == "The 30 furthest from zero of 81"
    chart_of("Town|2019|2020|2021" + "".join(f"; t{n}|{n % 3}|{n % 5}|{n + 3}" for n in range(307)))
    assert "leaves out the lowest lines: “t0”" in caplog.text


def test_of_many_columns_the_one_that_ranks_the_rows_is_kept(caplog):
    rows = (f"{name}|{f'{at % 5}|' * 5}{90 - at}" for at, name in enumerate(NAMES[:24]))
    assert panels(chart_of("Team|a|b|c|d|e|Points;" + ";".join(rows)))[0] == ["Points"]
    assert "further panels: “d”, “e”" in caplog.text


def test_of_many_lines_the_highest_are_named():
    rows = (f"{name}|{at}|{at}|{at + 1}" for at, name in enumerate(NAMES[:20]))
    (panel,) = chart_of("Town|2020|2021|2022;" + ";".join(rows)).panels
    assert [each.name for each in panel.data.series] == NAMES[19:13:-1]
    assert len(panel.others) == 14


def test_a_list_without_amounts_is_counted():
    rows = (
        f"{name}|{2001 if at < 8 else 2005}-03-{at + 1:02}" for at, name in enumerate(NAMES[:10])
    )
    chart = chart_of("Bank|Closed;" + ";".join(rows))
    assert (labels(chart)[0], values(chart)) == ("2001", [8, 0, 0, 0, 2])


@pytest.mark.parametrize("name", ["Rank", "ID", "Born"])
def test_ranks_codes_and_years_are_drawn_if_there_is_nothing_else(name):
    assert values(chart_of(f"Name|{name}; Ann|1901; Bob|1950")) == [1901, 1950]


@pytest.mark.parametrize(
    ("caption", "title"),
    [
        ("Fruit sold", "Fruit sold"),
        ("Table 8.3. Fruit sold", "Fruit sold"),
        ("Table F.18. Fruit sold", "Fruit sold"),
        ("表9.8 果物", "果物"),
        ("2.5 million figs", "2.5 million figs"),
        ("", "Sold by Fruit"),
    ],
)
def test_the_title_and_the_source(caption, title):
    chart = chart_of("Fruit|Sold; Fig|3; Pear|9", caption)
    assert (chart.title, chart.source) == (title, "example.org/data")


def test_stacked_pages_give_a_line_each():
    pages = {
        URL + town: markup(f"Year|mm; 2020|{rain}; 2021|5", f"Rain in {town}")
        for rain, town in enumerate(["Ayr", "Rye"])
    }
    chart = planned(dataset_of(pages))
    assert (chart.title, panels(chart)) == ("Rain", [["Ayr", "Rye"]])
    assert chart.source == "example.org/data (2 pages)"


def test_a_row_that_two_pages_have_is_drawn_once():
    pages = {URL: markup("Name|Age; Bo|7; Al|9"), f"{URL}?sort": markup("Name|Age; Al|9; Bo|7")}
    assert labels(planned(dataset_of(pages))) == ["Bo", "Al"]


TOWNS = "Town|Founded|Area (km²)|People; Ayr|1205|30|46000; Rye|1289|4|4500; Ely|1109|59|20000"


def test_x_y_and_kind_overrule():
    chart = chart_of(TOWNS, x="founded", y="area", kind="bar")
    assert (chart.kind, labels(chart), values(chart)) == (
        "bar",
        ["1109", "1205", "1289"],
        [59, 30, 4],
    )
    assert panels(chart_of(TOWNS, y="People,Area")) == [["People"], ["Area (km²)"]]
    assert chart_of(TOWNS, kind="scatter").panels[0].data.x_name == "Area (km²)"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (TOWNS, {"y": "Peple"}, "Did you mean “People”"),
        (TOWNS, {"y": "Town"}, "no column of numbers. These do: “Area"),
        (TOWNS, {"x": "People", "y": "people"}, "both --x and --y"),
        (TOWNS, {"kind": "pie"}, "bar, barh, line, scatter"),
        ("a|b; x|y", {}, "no column but the first"),
        ("a|b", {}, "no rows"),
    ],
)
def test_a_mistake_is_named(text, options, message):
    with pytest.raises(InputError, match=message):
        chart_of(text, **options)


def test_extracted_records_are_named_by_their_text_or_else_their_address():
    records = [
        {"url": URL, "item": f"{URL}{name}.html", "offer": {"id": name}, "tags": [name]}
        | {"new": name == "fig", "shelf": "Fruit", "name": name.title(), "price": price}
        for name, price in (("fig", 3.5), ("pear", 2), ("plum", None))
    ]
    chart = planned(Dataset(list(records[0]), records))
    assert (labels(chart), panels(chart)) == (["Fig", "Pear", "Plum"], [["price"]])
    chart = planned(Dataset(["url", "item", "tags", "price"], records))
    assert labels(chart) == ["fig", "pear", "plum"]


HEADERS = ["Name", "Year", "Rank", "Total", "ID", "Unit", "2019", "2020", "2021", "km", "%", "url"]
CELLS = [
    ["", "Total", "Average", "World", "a", "b"],
    ["", "0", "1", "2", "3", "-4.5", "1e300"],
    ["", "1999", "2000", "2001", "Total"],
    ["", "2024-01-02", "2024-03-04", "2024-03"],
    ["$1", "$20", "–"],
    ["1%", "$2", "3 kg", "4 m"],
]


@st.composite
def tables(draw):
    names = draw(st.lists(st.sampled_from(HEADERS), min_size=2, max_size=5))
    columns = [st.sampled_from(draw(st.sampled_from(CELLS))) for _ in names]
    rows = draw(st.lists(st.tuples(*columns), min_size=1, max_size=12))
    return ";".join(map("|".join, [names, *rows]))


@settings(max_examples=300)
@given(tables())
def test_any_table_with_numbers_after_its_first_column_has_a_chart(text):
    dataset = dataset_of({URL: markup(text)})
    cells = (record[name] for record in dataset.records for name in dataset.columns[1:])
    has_numbers = any(isinstance(cell, int | float) for cell in cells)
    with suppress(*[] if has_numbers else [InputError]):
        chart = planned(dataset)
        assert chart.panels
        for panel in chart.panels:
            assert {len(each.values) for each in panel.data.series} == {len(panel.data.labels)}


def test_a_row_without_a_label_can_be_a_series():
    chart = chart_of("Fruit|2020|2021|2022; Fig|3|4|5; |4|5|7")
    assert panels(chart) == [["Fig", ""]]
    assert panels(chart_of("Fruit|2020|2021|2022; |3|4|5; Fig|4|5|7")) == [["", "Fig"]]


def test_blank_rows_do_not_change_the_chart():
    rows = [
        {"url": URL, "name": name, "count": len(NAMES) - at} for at, name in enumerate(NAMES[:8])
    ]
    blanks = [{"url": URL, "name": None, "count": None}] * 20
    clean, messy = (planned(Dataset(list(rows[0]), each)) for each in (rows, rows + blanks))
    assert messy == clean and labels(messy) == NAMES[:8]
