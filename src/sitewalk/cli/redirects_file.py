"""`diff`'s suggestions as a `_redirects` file, which Netlify and Cloudflare Pages read."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TextIO
from urllib.parse import quote, unquote

import webencodings

from sitewalk import Change, InputError
from sitewalk.cli.formats import Format, Row
from sitewalk.cli.printing import tell
from sitewalk.files.outputs import is_stream
from sitewalk.text import counted
from sitewalk.urls.parts import target_of
from sitewalk.urls.routes import route_of

# `*` is a splat and `:name` a placeholder, so neither is here.
_PLAIN = "/%?=&+,;@!$'()"
_PARAMETER = re.compile(r"\w[^=/]*=.+")  # a host would take any other for the rule's target
_MOST_NAMED = 20


class _Matched(NamedTuple):
    """What a host compares of a URL. A rule fits any URL with its path and all its parameters."""

    path: str
    parameters: frozenset[str]


class _LiveUrls:
    """Those that the rules lead to. No rule may fit one."""

    def __init__(self, targets: Iterable[str]) -> None:
        self._having = defaultdict[tuple[str, str], set[str]](set)  # by path and parameter
        for target in targets:
            path, parameters = _as_matched(target)
            for parameter in ("", *parameters):
                self._having[path, parameter].add(target)

    def any_fits(self, rule: _Matched) -> bool:
        having = [self._having[rule.path, each] for each in rule.parameters or [""]]
        rarest = min(having, key=len)
        return any(all(target in each for each in having) for target in rarest)


def lost_pages(changes: Iterable[Change]) -> Iterator[Change]:
    return (each for each in changes if each.change in ("removed", "misdirected"))


def losing_no_rule(output: str | None) -> Format:
    """A writer that refuses to drop a rule of the file. A rule that works is in no later diff."""
    earlier: set[str] = set()
    if output and Path(output).is_file() and not is_stream(output):
        earlier = _rules_in(webencodings.decode(Path(output).read_bytes(), "utf-8")[0])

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
    live = _LiveUrls(target for _, target in moves)
    rules: dict[_Matched, str] = {}
    left_out = []
    # The first rule that matches wins, so those with most parameters go first.
    for source, target in sorted(moves, key=lambda move: -len(_parameters(move[0]))):
        rule, matched = _rule(source, target), _as_matched(source)
        is_taken = rules.get(matched, target) != target
        # A host passes the query on, so a rule that keeps the path would match again.
        keeps_path = matched.path == _as_matched(target).path
        if rule is None or is_taken or keeps_path or live.any_fits(matched):
            left_out.append(source)
        elif matched not in rules:
            rules[matched] = target
            stream.write(f"{rule}\n")
    unsuggested = [target_of(each.url) for each in changes if not each.suggestion]
    _name(unsuggested, "no suggestion, since no new page clearly has the content")
    _name(left_out, "no rule, since one would loop or match other URLs")
    if any(matched.parameters for matched in rules):
        tell("Netlify obeys the rules that have a query, but Cloudflare Pages does not.")


def _rule(source: str, target: str) -> str | None:
    """A rule with a query is forced, since the path alone may well be a page."""
    path, parameters = source.partition("?")[0], _parameters(source)
    names = {each.partition("=")[0] for each in parameters}
    if len(names) < len(parameters) or not all(map(_PARAMETER.fullmatch, parameters)):
        return None
    if path.startswith("//") or target.startswith("//"):  # `//` names a host
        return None
    fields = (quote(each, safe=_PLAIN) for each in (path, *parameters, target))
    return " ".join([*fields, "301!" if parameters else "301"])


def _parameters(target: str) -> list[str]:
    return [each for each in target.partition("?")[2].split("&") if each]


def _as_matched(target: str) -> _Matched:
    """Netlify takes `/a` and `/a/` for the same path."""
    path = unquote(target.partition("?")[0], errors="surrogateescape").rstrip("/")
    return _Matched(path, frozenset(quote(each, safe=_PLAIN) for each in _parameters(target)))


def _name(paths: list[str], lack: str) -> None:
    if paths:
        tell(f"{counted(len(paths), 'page has', 'pages have')} {lack}:")
        for path in paths[:_MOST_NAMED]:
            tell(f"  {path}")
    if len(paths) > _MOST_NAMED:
        tell(f"  and {len(paths) - _MOST_NAMED:,} more; --format csv lists all")
