"""The URLs in CSS that a browser of today may request."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

MAY_HOLD_URL = re.compile(r"""url\(\s*+["']?+(?!data:|#)|@import|image-set\(""", re.IGNORECASE)
_BRACE_OR_WHAT_HIDES_ONE = re.compile(
    r"""[{}] | \\. | /\*.*?(?:\*/|\Z) | url\(\s*+(?!["'])(?:[^)\\]++|\\.)*+
    | "(?:[^"\\\n]++|\\\r\n|\\.)*+"? | '(?:[^'\\\n]++|\\\r\n|\\.)*+'?""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
LINE_BREAK = re.compile(r"\r\n?|[\n\f]")
_NAMES_NO_FILE = re.compile(r"\s*+(?:data:|#|$)", re.IGNORECASE)
_SAME_FROM_ANYWHERE = re.compile(r"\s*+(?:/|https?:)", re.IGNORECASE)
VARIABLE = re.compile(r"var\(\s*+(--[^\s,()]++)", re.IGNORECASE)
_RETIRED_PROPERTY = re.compile(r"_|(?:-ms-)?behavior|-moz-binding")  # `_color` was for IE 6
_RETIRED_FONT_FORMATS = ("embedded-opentype", "eot", "svg")
_RETIRED_FONT_FILE = re.compile(r"[^?#]*\.(?:eot|svgz?)(?:[?#]|$)", re.IGNORECASE)
_MAY_PRECEDE_IMPORT = ("charset", "import", "layer")
_LONGEST_CACHED = 500_000
_SPARE = "spare"  # a kind of URL that a browser may never load, and only --files keeps

_Node = Any  # tinycss2 has no annotations


class CssUrl(NamedTuple):
    href: str
    kind: str  # of link: `style` for an import, `font`, or else `style-image`
    line: int


def urls_in_css(css: str, *, is_attribute: bool = False) -> tuple[CssUrl, ...]:
    """Each href once, at the first line that has it."""
    return tuple(each for each in _all_urls(css, is_attribute) if each.kind != _SPARE)


def spare_urls_in_css(css: str) -> list[str]:
    """The rest: a font's other formats, and custom properties that only another sheet can use."""
    return [each.href for each in _all_urls(css, False) if each.kind == _SPARE]


def _all_urls(css: str, is_attribute: bool) -> tuple[CssUrl, ...]:
    if not MAY_HOLD_URL.search(css):
        return ()
    read = _read_cached if len(css) <= _LONGEST_CACHED else _read
    return read(css, is_attribute)


def _read(css: str, is_attribute: bool) -> tuple[CssUrl, ...]:
    import tinycss2

    parse = tinycss2.parse_blocks_contents if is_attribute else tinycss2.parse_stylesheet
    try:
        nodes = parse(_without_plain_rules(css), skip_comments=True, skip_whitespace=True)
    except ValueError:  # a number with more digits than Python converts
        return ()
    found = [*_imports(nodes), *_in_declarations(nodes, set(VARIABLE.findall(css)))]
    first: dict[str, CssUrl] = {}
    for each in sorted(found, key=lambda each: (each.kind == _SPARE, each.line)):
        if not _NAMES_NO_FILE.match(each.href):
            first.setdefault(each.href, each)
    return tuple(first.values())


_read_cached = lru_cache(maxsize=32)(_read)  # a template puts the same styles on every page


def _without_plain_rules(css: str) -> str:
    """Few rules hold a URL, and to parse the rest would take most of the time and memory.

    Their line breaks stay. So does the first rule, since it ends the imports.
    """
    *rules, rest = top_level_rules(css)
    pieces = [
        rule if number == 0 or MAY_HOLD_URL.search(rule) else "\n" * len(LINE_BREAK.findall(rule))
        for number, rule in enumerate(rules)
    ]
    return "".join([*pieces, rest])


def top_level_rules(css: str) -> Iterator[str]:
    """The text, cut after each outermost block. The last piece is what follows them all."""
    start = depth = 0
    for token in _BRACE_OR_WHAT_HIDES_ONE.finditer(css):
        if token[0] == "{":
            depth += 1
        elif token[0] == "}" and depth:
            depth -= 1
            if depth == 0:
                yield css[start : token.end()]
                start = token.end()
    yield css[start:]


def _imports(nodes: list[_Node]) -> Iterator[CssUrl]:
    """A browser ignores an import that comes after another rule."""
    for node in nodes:
        is_statement = node.type == "at-rule" and node.content is None
        if not (is_statement and node.lower_at_keyword in _MAY_PRECEDE_IMPORT):
            return
        if node.lower_at_keyword == "import" and (tokens := _without_space(node.prelude)):
            href = tokens[0].value if tokens[0].type == "string" else _url(tokens[0])
            yield CssUrl(href, "style", tokens[0].source_line)


def _in_declarations(nodes: list[_Node], used_variables: set[str]) -> Iterator[CssUrl]:
    """What stands before a block, as in `@supports` or `@namespace`, is never requested."""
    from tinycss2 import parse_blocks_contents

    pending = nodes[::-1]  # a stack, since blocks may nest deeper than Python recurses
    while pending:
        node = pending.pop()
        if node.type == "declaration":
            yield from _in_declaration(node, used_variables)
        elif node.type in ("qualified-rule", "at-rule") and node.content:
            inner = parse_blocks_contents(node.content, skip_whitespace=True)
            if node.type == "at-rule" and node.lower_at_keyword == "font-face":
                yield from _font(inner)
            else:
                pending += reversed(inner)


def _in_declaration(declaration: _Node, used_variables: set[str]) -> Iterator[CssUrl]:
    if _RETIRED_PROPERTY.match(declaration.lower_name):
        return
    # A URL in a custom property is resolved against the sheet that uses the property.
    is_used_elsewhere = declaration.name.startswith("--") and declaration.name not in used_variables
    for href, line in _in_value(declaration.value):
        is_certain = not is_used_elsewhere or _SAME_FROM_ANYWHERE.match(href)
        yield CssUrl(href, "style-image" if is_certain else _SPARE, line)


def _in_value(tokens: list[_Node]) -> Iterator[tuple[str, int]]:
    pending = [(token, "") for token in reversed(tokens)]
    while pending:
        token, function = pending.pop()
        if href := _url(token):
            yield href, token.source_line
        elif token.type == "string" and function.endswith("image-set"):
            yield token.value, token.source_line
        elif token.type == "function":
            pending += [(each, token.lower_name) for each in reversed(token.arguments)]


def _font(declarations: list[_Node]) -> Iterator[CssUrl]:
    """A browser takes the last `src`, and from it the first file of a format that it knows."""
    lists = [d.value for d in declarations if d.type == "declaration" and d.lower_name == "src"]
    yield from (CssUrl(href, _SPARE, line) for each in lists for href, line in _in_value(each))
    tokens = _without_space(lists[-1]) if lists else []
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if (href := _url(token)) and not _is_retired_font(href, following):
            yield CssUrl(href, "font", token.source_line)
            return


def _is_retired_font(href: str, following: _Node | None) -> bool:
    if following is None or following.type != "function" or following.lower_name != "format":
        return bool(_RETIRED_FONT_FILE.match(href))
    names = [each.value for each in following.arguments if each.type in ("string", "ident")]
    return all(name.lower() in _RETIRED_FONT_FORMATS for name in names)


def _url(token: _Node) -> str:
    """What a `url()` holds, with or without quotes. Any other token gives nothing."""
    if token.type == "url":
        return str(token.value)
    if token.type == "function" and token.lower_name == "url":
        arguments = _without_space(token.arguments)
        if len(arguments) == 1 and arguments[0].type == "string":
            return str(arguments[0].value)
    return ""


def _without_space(tokens: list[_Node]) -> list[_Node]:
    return [token for token in tokens if token.type != "whitespace"]
