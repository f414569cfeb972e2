"""What reads a page's markup."""

import math
from contextlib import suppress

from bench.fuzz import spelt
from sitewalk.parse.document import parse_html
from sitewalk.parse.images import parse_srcset
from sitewalk.parse.numbers import AmbiguousNumbersError, NotNumbersError, read_numbers
from sitewalk.parse.tables import read_tables


def srcset(data):
    text = spelt(data, [" 2x", " 100w", ", ", "a.png", " 1e3x", " 5h", "²"])
    for candidate in parse_srcset(text):
        assert candidate.url and candidate.url in text and candidate.width >= 0


def tables(data):
    tags = [
        "table",
        "/table",
        "tr",
        "td",
        "th",
        "thead",
        "tfoot",
        "tbody",
        "caption",
        "sup",
        "/sup",
        "b",
    ]
    tags += [
        "td colspan=2",
        "th rowspan=3",
        "td rowspan=0",
        "td hidden",
        "a href=#",
        "br",
        "img alt=x",
    ]
    html = "<table>" + spelt(data, [*(f"<{tag}>" for tag in tags), "<td colspan=", "<td rowspan="])
    for table in read_tables(parse_html(html.encode()), None, 10_000):
        assert len(set(table.header)) == len(table.header)
        assert all(len(row) == len(table.header) for row in table.rows or ())


def numbers(data):
    cells = spelt(data, ["−", "€", ",000", ".000", "\u00a0", "e", "1", "\n", "٣"]).split("\n")
    for point in (None, ".", ","):
        with suppress(AmbiguousNumbersError, NotNumbersError):
            for cell, value in zip(cells, read_numbers(cells, point), strict=True):
                assert value is None or math.isfinite(value)
                assert not value or value > 0 or any(sign in cell for sign in "-−–(")


TARGETS = (srcset, tables, numbers)
