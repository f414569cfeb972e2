"""Records as CSV, JSON or JSON Lines. All three stream."""

import csv
import json
import math
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TextIO

Row = Sequence[Any]

_CURRENCY = "$€£¥₹₩₽¢"
_SIGNED_NUMBER = re.compile(
    rf"[-+][{_CURRENCY}]? ?[.,]?[0-9][0-9.,' \u00a0\u202f]*(?:[eE][-+]?[0-9]+)?[%{_CURRENCY}]?"
)
_TERMINAL_CODES = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def cell_text(value: Any) -> str:
    """A value as one cell of a table."""
    match value:
        case str():
            return value
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case list():
            return " ".join(map(cell_text, value))
        case bytes():
            return value.hex()
    return str(value)


def spreadsheet_safe(text: str) -> str:
    """Keep a spreadsheet from running a page's text as a formula, and `cat` from obeying it."""
    if len(text) > 1 and text[0] in "=+-@\t\r" and not _SIGNED_NUMBER.fullmatch(text):
        text = f"'{text}"
    return text if text.isprintable() else _TERMINAL_CODES.sub("\ufffd", text)


def write_csv(columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
    writer = csv.writer(_LineFeeds(stream))
    writer.writerow(map(spreadsheet_safe, columns))
    writer.writerows([spreadsheet_safe(cell_text(value)) for value in row] for row in rows)


class _LineFeeds:
    """Ends rows with LF. Told to do that itself, `csv` would leave a cell with a CR unquoted."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, row: str) -> None:
        self._stream.write(f"{row[:-2]}\n")


def json_object(columns: Sequence[str], row: Row) -> str:
    values = (None if isinstance(v, float) and not math.isfinite(v) else v for v in row)
    text = json.dumps(
        dict(zip(columns, values, strict=True)), ensure_ascii=False, default=cell_text
    )
    return text if text.isprintable() else _TERMINAL_CODES.sub(_escaped, text)


def _escaped(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"


def write_json(columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
    separator = "[\n"
    for row in rows:
        stream.write(separator + json_object(columns, row))
        separator = ",\n"
    stream.write("[]\n" if separator == "[\n" else "\n]\n")


def write_jsonl(columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
    for row in rows:
        stream.write(f"{json_object(columns, row)}\n")


def write_markdown(columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
    from sitewalk.export.markdown_file import joined

    records = (dict(zip(columns, row, strict=True)) for row in rows)
    pieces = (  # a section goes by its own heading, not by its page's title
        (each["url"], None if each.get("headings") else each["title"], each["markdown"])
        for each in records
    )
    stream.writelines(joined(pieces))


Format = Callable[[Sequence[str], Iterable[Row], TextIO], None]
