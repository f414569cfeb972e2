"""A `_redirects` file, in the syntax that Netlify, Cloudflare Pages and GitLab Pages share.

A line is `FROM [PARAMETER=:name…] TO [STATUS[!]] [CONDITION=value…]`. Where the hosts differ, this
follows Netlify: the default status is 301, and a final slash does not matter.
"""

import re
import string
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple
from urllib.parse import quote, unquote

from sitewalk.urls.parts import origin_of, path_of
from sitewalk.urls.resolving import try_resolve

_STATUS = re.compile(r"(200|30[12378]|[45][0-9][0-9])(!?)")
_PLACEHOLDER = re.compile(r":[A-Za-z]\w*")
_ADDRESS = re.compile(r"/|https?://", re.IGNORECASE)
_PAIR = re.compile(r"\w[^=/]*=.*")


class Rule(NamedTuple):
    line: int
    source: str  # a path, from the host's root on
    parameters: dict[str, str]  # that the query must have: a value or a placeholder for each
    target: str
    status: int
    is_forced: bool  # it applies even where there is a file


class Match(NamedTuple):
    target: str  # a path or a whole URL, with its placeholders filled in
    status: int
    is_forced: bool


class _Shape(NamedTuple):
    """Where a source has placeholders. One lookup searches all the rules of one shape."""

    is_literal: tuple[bool, ...]  # for each segment before any splat
    has_splat: bool

    def key(self, segments: list[str]) -> tuple[str, ...]:
        pairs = zip(segments, self.is_literal, strict=False)
        return tuple(unquote(segment) for segment, is_literal in pairs if is_literal)

    def fits(self, segments: list[str]) -> bool:
        further = len(segments) - len(self.is_literal)
        return further >= 0 if self.has_splat else further == 0


class RedirectRules:
    def __init__(self, text: str, root: str) -> None:
        """`root` is the URL of the folder that holds the file."""
        self.complaints: list[str] = []
        self._rules: dict[_Shape, dict[tuple[str, ...], list[Rule]]] = {}
        for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
            words = list(takewhile(lambda word: not word.startswith("#"), line.split()))
            try:
                if words and (rule := _read_rule(number, words, root)):
                    self._add(rule)
            except ValueError as complaint:
                self.complaints.append(f"line {number}: {complaint}")

    def match(self, path: str, query: str) -> Match | None:
        """By the first rule that fits."""
        for rule in sorted(self._candidates(_segments(path)), key=lambda rule: rule.line):
            values = _values_in(path, query, rule)
            if values is None:
                continue
            target = _filled(rule.target, values)
            # On hosts that heed a final slash, `/a /a/` is no loop.
            if target == path != rule.source and _segments(rule.source) == _segments(path):
                continue
            target = target if rule.parameters else _with_query(target, query)
            return Match(target, rule.status, rule.is_forced)
        return None

    def _add(self, rule: Rule) -> None:
        segments = _before_splat(rule.source)
        is_literal = tuple(not _PLACEHOLDER.fullmatch(each) for each in segments)
        shape = _Shape(is_literal, "*" in rule.source)
        self._rules.setdefault(shape, {}).setdefault(shape.key(segments), []).append(rule)

    def _candidates(self, segments: list[str]) -> Iterator[Rule]:
        for shape, rules in self._rules.items():
            if shape.fits(segments):
                yield from rules.get(shape.key(segments), ())


def _read_rule(line: int, words: list[str], root: str) -> Rule | None:
    """None for a rule that is not for every visitor, or is for another host."""
    source, *rest = words
    parameters = list(takewhile(_PAIR.fullmatch, rest))
    rest = rest[len(parameters) :]
    if not _ADDRESS.match(source):
        raise ValueError("a rule begins with a path, such as /old")
    if source.count("*") > 1:
        raise ValueError("a rule may have only one *")
    if any(_PAIR.fullmatch(word) for word in rest):
        return None
    if not rest or not _ADDRESS.match(rest[0]) or try_resolve(rest[0], root) is None:
        raise ValueError("it needs a target, such as /new or https://example.org/new")
    status = _STATUS.fullmatch(" ".join(rest[1:]) or "301")
    if status is None:
        raise ValueError("the target may be followed only by a status, such as 301, 302! or 200")
    if not source.startswith("/"):
        url = try_resolve(source)
        if url is None or origin_of(url) != origin_of(root):
            return None
        source, target = path_of(url), rest[0]
    else:
        source, target = _from_host_root(source, rest[0], path_of(root))
    pairs = {name: value for name, _, value in (each.partition("=") for each in parameters)}
    return Rule(line, source, pairs, target, int(status[1]), bool(status[2]))


def _from_host_root(source: str, target: str, folder: str) -> tuple[str, str]:
    """For a build that is published in a folder, a rule may name that folder or leave it out."""
    if f"{source}/".startswith(folder):
        return source, target
    is_whole = f"{target}/".startswith((folder, "//")) and target != "/"
    return folder + source[1:], target if is_whole or target[0] != "/" else folder + target[1:]


def _segments(path: str) -> list[str]:
    return path.removesuffix("/").split("/")[1:]


def _before_splat(source: str) -> list[str]:
    return source.partition("*")[0].split("/")[1:-1] if "*" in source else _segments(source)


def _values_in(path: str, query: str, rule: Rule) -> dict[str, str] | None:
    """What the placeholders stand for, if the splat and the parameters fit as well."""
    names = _before_splat(rule.source)
    segments = path.split("/", len(names) + 1)[1:]
    values = dict(zip(names, segments, strict=False))
    if "*" in rule.source:
        before, _, after = _as_in_url(rule.source).partition("*")
        before, rest = before.rpartition("/")[2], "".join(segments[len(names) :])
        if not (rest.startswith(before) and rest[len(before) :].endswith(after)):
            return None
        values[":splat"] = rest[len(before) :].removesuffix(after)
    given = {name: value for name, _, value in (each.partition("=") for each in query.split("&"))}
    for name, wanted in rule.parameters.items():
        if name not in given or not (wanted.startswith(":") or _as_in_url(wanted) == given[name]):
            return None
        values[wanted] = given[name]
    return values


def _as_in_url(typed: str) -> str:
    return quote(typed, safe=string.punctuation)


def _filled(target: str, values: dict[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda name: values.get(name[0], name[0]), target)


def _with_query(target: str, query: str) -> str:
    """The request's query is passed on, unless the target has its own."""
    address, mark, fragment = target.partition("#")
    return f"{address}?{query}{mark}{fragment}" if query and "?" not in address else target
