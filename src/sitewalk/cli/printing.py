"""Sends records where `--format`, `-o` and `--limit` say."""

import re
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from itertools import chain, islice
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from sitewalk import InputError, Rows
from sitewalk.cli import formats
from sitewalk.cli.formats import Format, Row
from sitewalk.cli.reporting import discard_output, say
from sitewalk.files.outputs import (
    check_distinct,
    check_outputs,
    is_stream,
    is_terminal,
    open_output,
    open_text_output,
)
from sitewalk.text import harmless

_OUTPUTS = ("output", "save", "histogram", "plot", "dir")
_EXTENSIONS = {
    ".csv": "csv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".markdown": "markdown",
    ".md": "markdown",
    ".ndjson": "jsonl",
    ".sarif": "sarif",
    ".txt": "table",
    ".xlsx": "xlsx",
    ".xml": "junit",
}
_WRITERS: dict[str, Format] = {
    "csv": formats.write_csv,
    "json": formats.write_json,
    "jsonl": formats.write_jsonl,
}


def tell(message: str) -> None:
    say(harmless(message))


def check_output(arguments: Namespace) -> None:
    """Refuse a bad `-o` before the crawl, not after it."""
    check_distinct(*(vars(arguments).get(name) for name in _OUTPUTS))
    if "formats" not in arguments:
        return
    check_outputs(arguments.output)
    if chosen_format(arguments) == "xlsx" and (
        is_terminal(arguments.output) if arguments.output else sys.stdout.isatty()
    ):
        raise InputError("A terminal cannot show a workbook. Name a file, as in -o out.xlsx.")


def chosen_format(arguments: Namespace) -> str:
    if arguments.format:
        return str(arguments.format)
    if not arguments.output:
        return "table" if sys.stdout.isatty() else "csv"
    name = _EXTENSIONS.get(Path(arguments.output).suffix.lower(), "")
    if name == "table":
        return str(vars(arguments).get("txt_format", name))
    if not name and is_stream(arguments.output):
        return "csv"
    if name not in arguments.formats:
        markdown = ".md, " if "markdown" in arguments.formats else ""
        raise InputError(
            f"Cannot tell a format from the name {arguments.output}. "
            f"End it in {markdown}.csv, .json, .jsonl or .xlsx, or add --format."
        )
    return name


@contextmanager
def destination(arguments: Namespace) -> Iterator[TextIO]:
    if not arguments.output:
        try:
            yield sys.stdout
            sys.stdout.flush()
        except BrokenPipeError:  # the reader has seen enough, but the exit status still counts
            discard_output()
        return
    with open_text_output(arguments.output) as file:
        yield file


@contextmanager
def binary_destination(arguments: Namespace) -> Iterator[BinaryIO]:
    if arguments.output:
        with open_output(arguments.output) as file:
            yield file
    else:
        with destination(arguments) as stream:
            yield stream.buffer


def emit(
    arguments: Namespace, kind: Any, records: Iterable[object], *, table: Format | None = None
) -> bool:
    """Write dataclasses of one `kind`, and return whether there were any."""
    columns = [field.name for field in fields(kind)]
    return _emit(arguments, columns, map(attrgetter(*columns), records), table)


def emit_cells(arguments: Namespace, columns: Sequence[str], rows: Iterator[Row]) -> bool:
    return _emit(arguments, columns, rows, None)


def emit_rows(arguments: Namespace, rows: Rows) -> bool:
    cells = ([row[name] for name in rows.columns] for row in rows)
    return emit_cells(arguments, rows.columns, cells)


def _emit(
    arguments: Namespace, columns: Sequence[str], rows: Iterator[Row], table: Format | None
) -> bool:
    name = chosen_format(arguments)
    first = list(islice(rows, 1))  # an error at the start leaves no half-written output
    kept = islice(chain(first, rows), arguments.limit)
    if name == "xlsx":
        from sitewalk.cli.workbook.book import write_records

        with binary_destination(arguments) as file:
            write_records(arguments.sheet_name, columns, kept, file)
    else:
        write = _WRITERS.get(name) or table or _plain_table
        with destination(arguments) as stream:
            write(columns, kept, stream)
    return bool(first)


def _plain_table(columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
    from sitewalk.cli.terminal import write_table

    write_table(columns, rows, stream)


def narrow_table(names: Sequence[str]) -> Format:
    """A table that shows only some columns on a terminal, where all of them would not fit."""

    def write(columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
        kept = names if stream.isatty() else columns
        _plain_table(kept, map(itemgetter(*map(columns.index, kept)), rows), stream)

    return write


def marking_table(column: str, pattern: re.Pattern[str]) -> Format:
    """A table that highlights a pattern in one column."""

    def write(columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
        from sitewalk.cli.terminal import write_table

        write_table(columns, rows, stream, highlight=(column, pattern))

    return write
