"""What reads the text of a table's cells, and plans a chart of them."""

import logging
import math
from contextlib import suppress

from bench.fuzz import spelt
from sitewalk.errors import InputError
from sitewalk.parse.document import parse_html
from sitewalk.parse.quantities import read_quantities
from sitewalk.parse.tables import read_tables
from sitewalk.parse.times import AmbiguousDatesError, is_time, read_times
from sitewalk.plots.plan.planning import plan
from sitewalk.plots.request import KINDS, PlotRequest
from sitewalk.questions.tables.finding import Found
from sitewalk.questions.tables.rows import table_dataset


def times(data):
    words = ["2020", "1999", "-01", "/12", "Q1", "March ", "T10:30", "+02:00", "年", "–", "\n", "٣"]
    cells = spelt(data, words).split("\n")
    with suppress(AmbiguousDatesError):
        if found := read_times(cells):
            assert any(place is not None for place in found.places)
            for cell, place in zip(cells, found.places, strict=True):
                assert place is None or (math.isfinite(place) and is_time(cell))


def quantities(data):
    """The order of the cells changes nothing."""
    words = ["1", ",000", ".5", "$", "€", "−", " million", "bn", " km", " (est.)", "~", "\n", "°C"]
    cells = spelt(data, words).split("\n")
    for point in (None, ".", ","):
        found = read_quantities(cells, point)
        assert found == read_quantities(cells[::-1], point)
        for cell, (value, _) in found.items():
            assert math.isfinite(value)
            assert value >= 0 or any(sign in cell for sign in "-−–(")


def charts(data):
    """A table is refused with a message, or each panel has a value or a gap for each row."""
    logging.disable()
    words = ["<td>", "<tr><td>", "<tr><th>", "<th>", "<td>1", "<td>25", "<td>$3", "<td>4%"]
    words += ["<td>2020", "<td>2021", "<td>2022", "<td>2020-01-02", "<td>May", "<td>5 km", "<td>a"]
    words += ["<td>b", "Total", "Unit", "Rank", "Year", "<td colspan=2>", "<td>/a/"]
    kind = (None, *KINDS)[len(data) % 5]
    table = read_tables(parse_html(f"<table>{spelt(data, words)}".encode()), 0, 10_000)[0]
    with suppress(InputError):
        found = [Found("https://a.test/", table)]
        dataset = table_dataset(found, stack=False, numbers=True, point=".")
        chart = plan(dataset, PlotRequest("a.png", None, (), kind))
        assert chart.panels and chart.kind in KINDS
        for panel in chart.panels:
            assert panel.data.labels and panel.data.series
            assert all(math.isfinite(place) for place in panel.data.positions)
            for series in panel.data.series:
                assert len(series.values) == len(panel.data.labels)
                assert all(map(math.isfinite, series.known))


TARGETS = (times, quantities, charts)
