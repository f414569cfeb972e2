"""A message for each place to edit, and those messages as GitHub's workflow commands."""

from typing import NamedTuple, TextIO

from sitewalk.cli.problems.listing import Entry, Listing, sentence
from sitewalk.settings import SEVERITIES
from sitewalk.text import counted, harmless

_MOST_BUILT_PLACES = 5  # a fault in more places than this is taken for the template's
_LONGEST_PART = 1000
_IN_MESSAGE = str.maketrans({"%": "%25"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


class Annotation(NamedTuple):
    entry: Entry
    message: str  # one line


def annotations(listing: Listing) -> list[Annotation]:
    """The worst come first, and then those in source files, since GitHub shows only some."""
    faults: dict[object, list[Entry]] = {}
    for entry in listing.entries:
        faults.setdefault(_fault(entry), []).append(entry)
    found = []
    for entries in faults.values():
        first = entries[0]
        if first.location.is_source or len(entries) > _MOST_BUILT_PLACES:
            found.append(Annotation(first, _message(first, len(entries) - 1)))
        else:
            found += [Annotation(each, _message(each, 0)) for each in entries]
    return sorted(
        found,
        key=lambda each: (
            SEVERITIES.index(each.entry.problem.severity),
            not each.entry.location.is_source,
        ),
    )


def _fault(entry: Entry) -> object:
    """The same for the records that one edit would put right."""
    problem, location = entry
    target = problem.url
    if problem.page and target.startswith(f"{problem.page}#"):
        target = target.removeprefix(problem.page)  # a template's `#content` is on every page
    return problem.problem, target, location if location.is_source else None


def _message(entry: Entry, others: int) -> str:
    problem = entry.problem
    text = f" (“{problem.text}”)" if problem.text else ""
    detail = f": {problem.detail[:_LONGEST_PART]}" if problem.detail else ""
    parts = [sentence(f"{problem.url[:_LONGEST_PART]}{text}{detail}"), entry.fix]
    if entry.location.file is None and problem.page not in (None, problem.url):
        parts.append(f"On {entry.place}.")
    if others:
        parts.append(f"It is in {counted(others, 'more place')} on the site.")
    return harmless(" ".join(filter(None, parts)))


def write_github(listing: Listing, stream: TextIO) -> None:
    """Each is one line, so nothing from a page can begin a command."""
    for (problem, location), message in annotations(listing):
        properties = {"file": location.file, "line": location.line, "title": problem.problem}
        named = ",".join(
            f"{name}={harmless(str(value)).translate(_IN_PROPERTY)}"
            for name, value in properties.items()
            if value
        )
        stream.write(f"::{problem.severity} {named}::{message.translate(_IN_MESSAGE)}\n")
