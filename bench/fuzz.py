"""Coverage-guided fuzzing of our own parsers: `python -m bench.fuzz TARGET [SECONDS]`."""

import math
import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["sitewalk"]):
    from sitewalk.parse.document import parse_html
    from sitewalk.parse.images import parse_srcset
    from sitewalk.parse.numbers import AmbiguousNumbersError, NotNumbersError, read_numbers
    from sitewalk.parse.tables import read_tables
    from sitewalk.policy.robots import Robots
    from sitewalk.settings import DIALECTS


def spelt(data, words):
    """High bytes stand for whole words, which lets the fuzzer reach past the syntax."""
    return "".join(words[byte % len(words)] if byte > 127 else chr(byte) for byte in data)


def robots(data):
    words = [
        "User-agent: ",
        "*",
        "sitewalk",
        "\nDisallow: /",
        "\nAllow: /",
        "\nCrawl-delay: ",
        "é",
        "\udce9",
    ]
    path, _, text = spelt(data, words).partition("\n")
    for dialect in DIALECTS:
        parsed = Robots.parse(text.encode(errors="surrogateescape"), dialect=dialect)
        decision = parsed.decide(f"http://a.test/{path}".encode(errors="replace").decode())
        assert decision.allowed or decision.rule.startswith("Disallow: ")
        assert parsed.crawl_delay is None or 0 <= parsed.crawl_delay < math.inf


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


if __name__ == "__main__":
    target = {each.__name__: each for each in (robots, srcset, tables, numbers)}[sys.argv[1]]
    seconds = sys.argv[2] if sys.argv[2:] else "600"
    atheris.Setup([sys.argv[0], f"-max_total_time={seconds}", "-timeout=10", "-seed=1"], target)
    atheris.Fuzz()
