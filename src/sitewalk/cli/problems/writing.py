"""Writes problems in the chosen format, and says with which status to exit."""

from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields
from itertools import islice, repeat
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from sitewalk import InputError, Location, Problem, Site
from sitewalk.cli.formats import Row
from sitewalk.cli.printing import binary_destination, chosen_format, destination, emit_cells
from sitewalk.cli.problems.annotations import write_github
from sitewalk.cli.problems.grouped import write_junit
from sitewalk.cli.problems.listing import UNFINISHED, Counts, Entry, Listing, Writer
from sitewalk.cli.problems.markdown import HEADING, write_markdown
from sitewalk.cli.problems.sarif import write_sarif
from sitewalk.files.inputs import lies_in
from sitewalk.settings import SEVERITIES

_NAMING_FILES: dict[str, Writer] = {
    "github": write_github,
    "markdown": write_markdown,
    "sarif": write_sarif,
}


class Command(NamedTuple):
    name: str
    record: type[Problem]
    terminal: Writer
    lists_every_place: bool = False


def write_problems(
    arguments: Namespace, site: Site, problems: Iterable[Problem], command: Command
) -> Listing:
    """The records of one problem and URL must be adjacent."""
    _refuse_to_replace_a_source(arguments)
    name, counts = chosen_format(arguments), Counts()
    counted = counts.taking(problems)
    shown = _first(counted, None if name == "xlsx" else arguments.limit)  # its summary counts all
    if arguments.source_dir or name in _NAMING_FILES:
        listed = list(shown)
        entries = map(Entry, listed, site.locate(listed, arguments.source_dir))
    else:
        entries = map(Entry, shown, repeat(Location(None, None)))
    listing = Listing(
        title=f"sitewalk {command.name}",
        entries=entries,
        counts=counts,
        lists_every_place=command.lists_every_place,
        failing=SEVERITIES[: SEVERITIES.index(arguments.fail_on) + 1],
        is_new=bool(arguments.baseline),
        caveats=lambda: _caveats(site),
    )
    columns, row_of = _layout(command.record, with_source=bool(arguments.source_dir))
    if write := {"table": command.terminal, "junit": write_junit, **_NAMING_FILES}.get(name):
        with destination(arguments) as stream:
            write(listing, stream)
    elif name == "xlsx":
        from sitewalk.cli.problems.workbook import write_workbook

        with binary_destination(arguments) as file:
            write_workbook(
                listing, file, site=site, columns=columns, row_of=row_of, limit=arguments.limit
            )
    else:
        emit_cells(arguments, columns, map(row_of, entries))
    deque(counted, maxlen=0)  # the exit status counts those too that a closed pipe did not take
    return listing


def _layout(
    record: type[Problem], *, with_source: bool
) -> tuple[list[str], Callable[[Entry], Row]]:
    """The columns, and what makes a row of an entry."""
    paths = {field.name: f"problem.{field.name}" for field in fields(record)}
    if with_source:
        paths |= {"source_file": "location.file", "source_line": "location.line"}
    return list(paths), attrgetter(*paths.values())


def _first(problems: Iterator[Problem], limit: int | None) -> Iterator[Problem]:
    """The rest are read too, so that a summary has them."""
    yield from islice(problems, limit)
    deque(problems, maxlen=0)


def _caveats(site: Site) -> list[str]:
    unfinished = [] if site.finished else [UNFINISHED]
    return unfinished + site.unchecked()


def _refuse_to_replace_a_source(arguments: Namespace) -> None:
    """An earlier summary of ours may be written again, though it lies among the sources."""
    if not (arguments.output and arguments.source_dir):
        return
    file = Path(arguments.output).resolve()
    is_document = file.suffix.lower() in (".md", ".markdown", ".mdx", ".rst") and file.is_file()
    if is_document and lies_in(file, Path(arguments.source_dir)):
        text = file.read_bytes()
        if text and not text.startswith(HEADING.encode()):
            raise InputError(f"{arguments.output} is one of the sources. Choose another name.")
