"""Where each URL stands in CSS, so that another can take its place."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from sitewalk.parse.css import LINE_BREAK, MAY_HOLD_URL, top_level_rules

# tinycss2 says where a token begins, but not where it ends.
_STRING = re.compile(r"""(["'])(?P<inside>(?:(?!\1)[^\\]|\\.?)*+)""", re.DOTALL)
_UNQUOTED_URL = re.compile(
    r"[^(]*+\([ \t\r\n\f]*+(?P<inside>(?:[^ \t\r\n\f)\\]++|\\[0-9a-fA-F]{1,6}\s?|\\.?)*+)",
    re.DOTALL,
)
_NEEDS_ESCAPE = re.compile(r"""[^!-~]|[\\"'()<>]""")
_LONGEST_CACHED = 100_000

_Node = Any  # tinycss2 has no annotations


class CssPlace(NamedTuple):
    start: int  # inside any quotes
    end: int
    href: str
    property: str  # in whose value it stands; empty for an import


def places_in_css(css: str) -> tuple[CssPlace, ...]:
    """Of a sheet or a `style` attribute, in order."""
    if not MAY_HOLD_URL.search(css):
        return ()
    return (_read_cached if len(css) <= _LONGEST_CACHED else _read)(css)


def escape_css(url: str) -> str:
    """It may then stand in a `url()` with any quotes or none, in a file of any encoding."""
    return _NEEDS_ESCAPE.sub(lambda found: f"\\{ord(found[0]):06x}", url)


def _read(css: str) -> tuple[CssPlace, ...]:
    places: list[CssPlace] = []
    offset = 0
    for rule in top_level_rules(css):
        if MAY_HOLD_URL.search(rule):
            places += _in_rule(rule, offset)
        offset += len(rule)
    return tuple(sorted(places))


_read_cached = lru_cache(maxsize=256)(_read)  # a template puts the same styles on every page


def _in_rule(rule: str, offset: int) -> Iterator[CssPlace]:
    from tinycss2 import parse_component_value_list

    try:
        tokens = parse_component_value_list(rule, skip_comments=True)
    except ValueError:  # a number with more digits than Python converts
        return
    line_starts = [0, *(found.end() for found in LINE_BREAK.finditer(rule))]
    for token, property in _url_tokens(tokens):
        at = line_starts[token.source_line - 1] + token.source_column - 1
        if found := (_STRING if token.type == "string" else _UNQUOTED_URL).match(rule, at):
            start, end = found.span("inside")
            yield CssPlace(offset + start, offset + end, token.value, property)


def _url_tokens(tokens: list[_Node]) -> Iterator[tuple[_Node, str]]:
    pending = [(tokens, "", "")]  # a stack, since blocks may nest deeper than Python recurses
    while pending:
        tokens, function, property = pending.pop()
        holds_urls = function == "url" or function.endswith("image-set")
        keyword = ""  # of the at-rule whose prelude this is
        for token in tokens:
            if token.type == "at-keyword":
                keyword = token.lower_value
            elif token.type == "{} block":
                pending.append((token.content, "", ""))
                keyword = property = ""
            elif token == ";":
                keyword = property = ""
            elif keyword not in ("", "import"):
                continue  # as in `@namespace url(...)`, which is a name
            elif token.type == "ident" and not property:
                property = token.value
            elif token.type == "url" or (token.type == "string" and (holds_urls or keyword)):
                yield token, property
            elif token.type == "function":
                pending.append((token.arguments, token.lower_name, property))
