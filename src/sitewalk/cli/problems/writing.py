"""Writes problems in the chosen format, and says with which status to exit."""

from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from dataclasses import fields
from operator import attrgetter
from pathlib import Path

from sitewalk import InputError, Location, Problem, Site
from sitewalk.cli.printing import chosen_format, destination, emit, emit_cells
from sitewalk.cli.problems.annotations import write_github
from sitewalk.cli.problems.grouped import write_grouped, write_junit
from sitewalk.cli.problems.listing import Entry, Listing, Writer
from sitewalk.cli.problems.markdown import HEADING, write_markdown
from sitewalk.cli.problems.options import SEVERITIES
from sitewalk.cli.problems.sarif import write_sarif

_NAMING_FILES: dict[str, Writer] = {
    "github": write_github,
    "markdown": write_markdown,
    "sarif": write_sarif,
}


def write_problems(
    arguments: Namespace,
    site: Site,
    problems: Sequence[Problem],
    *,
    kind: type[Problem] = Problem,
    command: str = "check",
    terminal: Writer = write_grouped,
) -> int:
    """The records of one problem and URL must be adjacent. `kind` gives the columns."""
    _refuse_to_replace_a_source(arguments)
    name, shown = chosen_format(arguments), problems[: arguments.limit]
    severities = Counter(each.severity for each in problems)
    failing = SEVERITIES[: SEVERITIES.index(arguments.fail_on) + 1]
    if arguments.source_dir or name in _NAMING_FILES:
        entries = list(map(Entry, shown, site.locate(shown, arguments.source_dir)))
    else:
        nowhere = Location(None, None)
        entries = [Entry(each, nowhere) for each in shown]
    if write := {"table": terminal, "junit": write_junit, **_NAMING_FILES}.get(name):
        listing = Listing(
            title=f"sitewalk {command}",
            entries=entries,
            severities=severities,
            failing=failing,
            is_new=bool(arguments.baseline),
            caveats=lambda: _caveats(site),
        )
        with destination(arguments) as stream:
            write(listing, stream)
    elif arguments.source_dir:
        columns = [field.name for field in fields(kind)]
        cells_of = attrgetter(*columns)
        rows = ((*cells_of(problem), at.file, at.line) for problem, at in entries)
        emit_cells(arguments, [*columns, "source_file", "source_line"], rows)
    else:
        emit(arguments, kind, shown)
    return 1 if any(severities[each] for each in failing) else 0


def _caveats(site: Site) -> list[str]:
    unfinished = [] if site.finished else ["The crawl was not finished, so there may be more."]
    return unfinished + site.unchecked()


def _refuse_to_replace_a_source(arguments: Namespace) -> None:
    """An earlier summary of ours may be written again, though it lies among the sources."""
    if not (arguments.output and arguments.source_dir):
        return
    file = Path(arguments.output).resolve()
    is_document = file.suffix.lower() in (".md", ".markdown", ".mdx", ".rst") and file.is_file()
    if is_document and file.is_relative_to(Path(arguments.source_dir).resolve()):
        text = file.read_bytes()
        if text and not text.startswith(HEADING.encode()):
            raise InputError(f"{arguments.output} is one of the sources. Choose another name.")
