"""`diff`'s records for people: a summary, and then each kind of change with short paths."""

import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from rich.cells import cell_len, set_cell_size

from sitewalk import Change
from sitewalk.cli.formats import Row
from sitewalk.cli.terminal import styler
from sitewalk.settings import CHANGE_KINDS
from sitewalk.text import counted, harmless
from sitewalk.urls.parts import origin_of

_SHOWN_OF_A_KIND = 10
_INDENT = "  "


def write_changes(_columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
    """A terminal gets the first few of each kind, and no line wider than it is."""
    groups: dict[str, list[Change]] = defaultdict(list)
    for row in rows:
        groups[row[0]].append(Change(*row))
    if not groups:
        stream.write("No changes.\n")
        return
    kinds = sorted(groups, key=CHANGE_KINDS.index)
    changes = [change for kind in kinds for change in groups[kind]]
    counts = ", ".join(f"{len(groups[kind]):,} {kind}" for kind in kinds)
    stream.write(f"{counted(len(changes), 'change')}: {counts}\n")
    bold, origin = styler(stream, "1"), _shared_origin(changes)
    most = _SHOWN_OF_A_KIND if stream.isatty() else len(changes)
    for kind in kinds:
        stream.write(f"\n{bold(kind)}\n")
        for change in groups[kind][:most]:
            stream.writelines(f"{line}\n" for line in _lines(change, origin, stream))
        if len(groups[kind]) > most:
            stream.write(
                f"{_INDENT}and {len(groups[kind]) - most:,} more; --format csv lists all\n"
            )
    if stream.isatty() and "content" in groups:
        stream.write("\n--url PATH shows all that changed in a page.\n")
    if stream.isatty() and any(change.suggestion for change in changes):
        stream.write("\n-o _redirects writes the suggestions as redirects.\n")


def _shared_origin(changes: list[Change]) -> str | None:
    """A page that has gone has the old site's address, so it does not count."""
    present = [each for each in changes if each.change != "removed"] or changes
    origins = {_origin(each.url) for each in present}
    return origins.pop() if len(origins) == 1 else None


def _origin(url: str) -> str | None:
    return origin_of(url) if url.startswith(("http://", "https://")) else None


def _lines(change: Change, origin: str | None, stream: TextIO) -> Iterator[str]:
    def short(url: str | None) -> str:
        is_ours = url and origin and _origin(url) in (origin, _origin(change.url))
        return url.removeprefix(_origin(url) or "") if url and is_ours else url or ""

    path, old, new = short(change.url), change.old, change.new
    details: list[str] = []
    match change.change:
        case "added":
            head = f"{path}  {new or ''}"
        case "removed":
            head = f"{path}  {new or 'nothing links to it'}"
        case "moved" | "misdirected":
            head = f"{path} → {short(new)}"
        case "status" | "indexing" | "redirect":
            head = f"{path}  {short(old)} → {short(new)}"
        case "lists" | "template":
            where, _, new = (new or "").partition(": ")
            head = f"{where}: {path}" if where == "on 1 page" else f"{where}, such as {path}"
            details = _minus_and_plus(old, new)
        case _:
            head, details = path, _minus_and_plus(old, new)
    if change.suggestion:
        details.append(f"the most similar page is {short(change.suggestion)}")
    is_cut = change.change == "added" and cell_len(path) < shutil.get_terminal_size().columns - 8
    head = harmless(_INDENT + head).rstrip()
    yield _fitted(head, stream) if is_cut else head  # a title may be cut, but never a path
    for detail in details:
        line = harmless(2 * _INDENT + detail)
        yield line if change.suggestion or change.change == "canonical" else _fitted(line, stream)


def _minus_and_plus(old: str | None, new: str | None) -> list[str]:
    return [f"{sign} {text}" for sign, text in (("-", old), ("+", new)) if text]


def _fitted(line: str, stream: TextIO) -> str:
    width = shutil.get_terminal_size().columns
    is_too_wide = stream.isatty() and cell_len(line) > width
    return set_cell_size(line, width - 1) + "…" if is_too_wide else line
