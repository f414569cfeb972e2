"""Problems grouped by target: for people, and as JUnit XML for CI."""

from collections.abc import Iterator
from typing import TextIO
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from sitewalk.cli.problems.listing import Entry, Listing, with_places
from sitewalk.text import harmless

COLOURS = {"error": "1;31", "warning": "1;33", "notice": "1;36"}

_PLACES_ON_SCREEN = 3
_PLACES_IN_JUNIT = 100


def write_grouped(listing: Listing, stream: TextIO) -> None:
    from sitewalk.cli.terminal import styler

    colours = {severity: styler(stream, code) for severity, code in COLOURS.items()}
    for group in listing.groups():
        first = group[0].problem
        stream.write(f"{colours[first.severity](first.problem)} {harmless(first.url)}\n")
        stream.writelines(f"    {line}\n" for line in _lines(group, _PLACES_ON_SCREEN))


def write_junit(listing: Listing, stream: TextIO) -> None:
    """A case for each target. It fails if `--fail-on` covers its severity."""
    suites = Element("testsuites")
    suite = SubElement(suites, "testsuite", name=listing.title)
    for group in listing.groups():
        first = group[0].problem
        case = SubElement(suite, "testcase", classname=first.problem, name=harmless(first.url))
        if any(each.problem.severity in listing.failing for each in group):
            note = SubElement(
                case, "failure", type=first.problem, message=harmless(first.detail or "")
            )
        else:
            note = SubElement(case, "system-out")
        note.text = "\n".join(_lines(group, _PLACES_IN_JUNIT))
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


def _lines(group: list[Entry], most: int) -> list[str]:
    lines = [group[0].problem.detail, group[0].fix, *places(group, most)]
    return [harmless(line) for line in lines if line]


def places(group: list[Entry], most: int) -> Iterator[str]:
    """A line for each of the first places."""
    placed = with_places(group)
    for each in placed[:most]:
        text = f" “{each.problem.text}”" if each.problem.text else ""
        yield f"{'in' if each.location.file else 'on'} {each.place}{text}"
    if len(placed) > most:
        yield f"and {len(placed) - most:,} more; --format csv lists all"
