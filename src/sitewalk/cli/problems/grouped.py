"""`check`'s records, grouped by target: for people, and as JUnit XML for CI."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TextIO
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from sitewalk import Problem
from sitewalk.cli.formats import Row
from sitewalk.text import harmless

_PLACES_ON_SCREEN = 3
_PLACES_IN_JUNIT = 100


def write_grouped(_columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
    """One bad footer link is one entry, and not ten thousand."""
    from sitewalk.cli.terminal import styler

    colours = {"error": styler(stream, "1;31"), "warning": styler(stream, "1;33")}
    for group in _groups(rows):
        first = group[0]
        stream.write(f"{colours[first.severity](first.problem)} {harmless(first.url)}\n")
        for line in [first.detail or "", *_places(group, _PLACES_ON_SCREEN)]:
            stream.write(f"    {harmless(line)}\n")


def write_junit(_columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
    """A failing case for each target with an error, and a passing one for each with a warning."""
    suites = Element("testsuites")
    suite = SubElement(suites, "testsuite", name="sitewalk check")
    for group in _groups(rows):
        first = group[0]
        case = SubElement(suite, "testcase", classname=first.problem, name=harmless(first.url))
        if first.severity == "error":
            note = SubElement(
                case, "failure", type=first.problem, message=harmless(first.detail or "")
            )
        else:
            note = SubElement(case, "system-out")
        note.text = "\n".join(
            map(harmless, [first.detail or "", *_places(group, _PLACES_IN_JUNIT)])
        )
    if len(suite) == 0:  # many CI systems take a report without a case for a fault
        SubElement(suite, "testcase", classname="sitewalk", name="no problems")
    suite.attrib |= {
        "tests": str(len(suite)),
        "failures": str(len(suite.findall("*/failure"))),
        "errors": "0",
    }
    indent(suites)
    stream.write(
        f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(suites, encoding="unicode")}\n'
    )


def _groups(rows: Iterable[Row]) -> Iterator[list[Problem]]:
    problems = (Problem(*row) for row in rows)
    return (list(group) for _, group in groupby(problems, lambda each: (each.problem, each.url)))


def _places(group: list[Problem], most: int) -> Iterator[str]:
    placed = [each for each in group if each.page]
    for each in placed[:most]:
        yield (
            f"on {each.page}"
            + (f":{each.line}" if each.line else "")
            + (f" “{each.text}”" if each.text else "")
        )
    if len(placed) > most:
        yield f"and {len(placed) - most:,} more; --format csv lists all"
