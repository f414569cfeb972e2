"""Records as a table for people to read."""

import re
import shutil
import textwrap
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice, repeat
from typing import Any, TextIO

from rich.cells import cell_len, chop_cells
from rich.console import Console

from sitewalk.cli.formats import Row, cell_text
from sitewalk.text import harmless

_SAMPLE = 1000  # rows that decide the widths; the rest stream
_GAP = "  "
_NARROWEST = 12
_MOST_ITEMS = 20


def console_on(stream: TextIO) -> Console:
    return Console(file=stream, markup=False, emoji=False, highlight=False, soft_wrap=True)


def write_table(
    columns: Sequence[str],
    rows: Iterable[Row],
    stream: TextIO,
    *,
    highlight: tuple[str, re.Pattern[str]] | None = None,
) -> None:
    """Long cells wrap, and nothing is cut off. `highlight` is a column and what to mark in it."""
    remaining = iter(rows)
    sample = list(islice(remaining, _SAMPLE))
    numeric = [any(_is_number(row[at]) for row in sample) for at in range(len(columns))]
    widths = [
        max(cell_len(_shown(row[at])) for row in [columns, *sample]) for at in range(len(columns))
    ]
    if stream.isatty():
        widths = _fitted(widths, shutil.get_terminal_size().columns)
    bold, marked = styler(stream, "1"), styler(stream, "1;31")
    for number, row in enumerate(chain([columns], sample, remaining)):
        cells = [_wrapped(_shown(value), width) for value, width in zip(row, widths, strict=True)]
        for depth in range(max(map(len, cells), default=0)):
            parts = []
            for name, cell, width, right in zip(columns, cells, widths, numeric, strict=True):
                text = cell[depth] if depth < len(cell) else ""
                padding = " " * (width - cell_len(text))
                if number == 0:
                    text = bold(text)
                elif highlight and name == highlight[0]:
                    text = highlight[1].sub(lambda found: marked(found[0]), text)
                parts.append(padding + text if right else text + padding)
            stream.write(_GAP.join(parts).rstrip() + "\n")


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _shown(value: Any) -> str:
    return harmless(cell_text(value))


def _fitted(widths: list[int], available: int) -> list[int]:
    """Narrow the widest columns until the table fits, or all are narrow."""
    room, cap = available - len(_GAP) * (len(widths) - 1), available
    while cap > _NARROWEST and sum(min(width, cap) for width in widths) > room:
        cap -= 1
    return [min(width, cap) for width in widths]


def _wrapped(text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    lines = textwrap.wrap(text, max(width, 2), break_on_hyphens=False)
    return [piece for line in lines for piece in chop_cells(line, max(width, 2))]


def styler(stream: TextIO, code: str) -> Callable[[str], str]:
    console = console_on(stream)
    if not console.is_terminal or console.no_color or console.color_system is None:
        return str
    return lambda text: f"\x1b[{code}m{text}\x1b[0m" if text else text


def write_fields(columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
    """A record with a line for each field, and for each item of a list."""
    width, bold = max(map(len, columns)), styler(stream, "1")
    for row in rows:
        for name, value in zip(columns, row, strict=True):
            items = value if isinstance(value, list) else [value] * (value is not None)
            if stream.isatty() and len(items) > _MOST_ITEMS:
                more = len(items) - _MOST_ITEMS
                items = [*items[:_MOST_ITEMS], f"and {more:,} more; --format json lists all"]
            for label, item in zip(chain([name], repeat("")), items, strict=False):
                stream.write(f"{bold(label.ljust(width))}{_GAP}{_shown(item)}\n")


def write_hits(
    terms: re.Pattern[str], columns: Sequence[str], rows: Iterable[Row], stream: TextIO
) -> None:
    """Search results. A URL has a line to itself, so that it can be clicked or copied."""
    bold, marked = styler(stream, "1"), styler(stream, "1;31")
    width = shutil.get_terminal_size().columns - len(_GAP)
    for number, row in enumerate(rows):
        hit = dict(zip(columns, map(_shown, row), strict=True))
        snippet = _wrapped(hit["snippet"], width)
        lines = [
            hit["section"],
            *(terms.sub(lambda found: marked(found[0]), each) for each in snippet),
        ]
        stream.write("\n" * bool(number) + f"{bold(hit['title'] or hit['url'])}\n")
        stream.writelines(f"{_GAP}{line}\n" for line in lines if line)
