"""`diff`'s suggestions as a `_redirects` file, which Netlify and Cloudflare Pages read."""

import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TextIO
from urllib.parse import quote

from sitewalk import Change, InputError
from sitewalk.cli.formats import Format, Row
from sitewalk.cli.printing import tell
from sitewalk.files.outputs import is_stream
from sitewalk.text import counted
from sitewalk.urls.parts import target_of
from sitewalk.urls.routes import route_of

# `*` is a splat and `:name` a placeholder, so neither is here.
_PLAIN = "/%?=&+,;@!$'()"
_MOST_NAMED = 20


def lost_pages(changes: Iterable[Change]) -> Iterator[Change]:
    return (each for each in changes if each.change in ("removed", "misdirected"))


def losing_no_rule(output: str | None) -> Format:
    """A writer that refuses to drop a rule of the file. A rule that works is in no later diff."""
    earlier: set[str] = set()
    if output and Path(output).is_file() and not is_stream(output):
        earlier = _rules_in(Path(output).read_text("utf-8-sig", "replace"))

    def write(columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
        write_redirects(columns, rows, text := io.StringIO())
        if lost := earlier - _rules_in(text.getvalue()):
            raise InputError(
                f"{output} has {counted(len(lost), 'rule')} that would be lost, so it is left as "
                f"it is. Write to another file, and put its rules first."
            )
        stream.write(text.getvalue())

    return write


def _rules_in(text: str) -> set[str]:
    lines = (" ".join(line.split()) for line in text.splitlines())
    return {line for line in lines if line and not line.startswith("#")}


def write_redirects(_columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
    """The pages that get no rule are named on standard error."""
    changes = [Change(*row) for row in rows]
    routes = [target_of(each.url) for each in changes if route_of(each.url)]
    _name(routes, "no rule, since a server never sees what follows the #")
    changes = [each for each in changes if not route_of(each.url)]
    moves = [(target_of(c.url), target_of(c.suggestion)) for c in changes if c.suggestion]
    live = {_as_matched(target) for _, target in moves}
    rules: dict[str, str] = {}
    left_out = []
    # The first rule that matches wins, so those with most parameters go first.
    for source, target in sorted(moves, key=lambda move: -len(_parameters(move[0]))):
        rule = _rule(source, target)
        is_taken = rules.get(_as_matched(source), target) != target
        if rule is None or is_taken or _would_loop(source, target, live):
            left_out.append(source)
        elif _as_matched(source) not in rules:
            rules[_as_matched(source)] = target
            stream.write(f"{rule}\n")
    unsuggested = [target_of(each.url) for each in changes if not each.suggestion]
    _name(unsuggested, "no suggestion, since no new page clearly has the content")
    _name(left_out, "no rule, since one would loop or match other URLs")
    if any("?" in source for source in rules):
        tell("Netlify obeys the rules that have a query, but Cloudflare Pages does not.")


def _rule(source: str, target: str) -> str | None:
    """A rule with a query is forced, since the path alone may well be a page."""
    path, parameters = source.partition("?")[0], _parameters(source)
    is_unwritable = not all(
        name and value for name, _, value in (p.partition("=") for p in parameters)
    )
    if is_unwritable or path.startswith("//") or target.startswith("//"):  # `//` names a host
        return None
    fields = (quote(each, safe=_PLAIN) for each in (path, *parameters, target))
    return " ".join([*fields, "301!" if parameters else "301"])


def _parameters(target: str) -> list[str]:
    return [each for each in target.partition("?")[2].split("&") if each]


def _as_matched(target: str) -> str:
    """Netlify takes `/a` and `/a/` for the same path."""
    path, mark, query = target.partition("?")
    return path.rstrip("/") + mark + query


def _would_loop(source: str, target: str, live: set[str]) -> bool:
    """A host passes the query on, so a rule that keeps the path would match again."""
    keeps_path = _as_matched(source.partition("?")[0]) == _as_matched(target.partition("?")[0])
    return keeps_path or _as_matched(source) in live


def _name(paths: list[str], lack: str) -> None:
    if paths:
        tell(f"{counted(len(paths), 'page has', 'pages have')} {lack}:")
        for path in paths[:_MOST_NAMED]:
            tell(f"  {path}")
    if len(paths) > _MOST_NAMED:
        tell(f"  and {len(paths) - _MOST_NAMED:,} more; --format csv lists all")
