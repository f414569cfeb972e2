"""Finds the links in reStructuredText. docutils knows only the line of a link's paragraph."""

import re
from collections.abc import Iterator

from sitewalk.tracing.markup import BARE_URL, Markup

CODE_DIRECTIVES = (
    *("code", "code-block", "code-cell", "sourcecode", "literalinclude", "math", "doctest"),
    *("testcode", "testoutput", "testsetup", "ipython", "graphviz", "mermaid", "productionlist"),
)

_DIRECTIVE = re.compile(r"\.\. ++(?:\|[^|]++\| ++)?([\w.+-]++(?::[\w.+-]++)*+) ?::(?: ++|$)(.*)")
_TARGET = re.compile(r"\.\. ++_(`[^`]++`|(?:[^:\\]|\\.|:(?=\S))++):|__(?= )")
_COMMENT = re.compile(r"\.\.(?:$| (?! *\[))")
_LINK_OPTION = re.compile(r":(?:target|link): ++(\S++)")
_LIST_MARK = re.compile(r"(?:[-+*]|(?:\d++|#)[.)]) ++")
_IN_PARAGRAPH = r"(?:[^`\n]|\n(?![ \t]*+\n))"
_TOKEN = re.compile(
    rf"""
      \\.
    | ``(?:{_IN_PARAGRAPH}|`(?!`))++``
    | (?<![\w`])`(?=\S)(?P<phrase>{_IN_PARAGRAPH}++)`(?P<marks>_{{0,2}})
    | (?P<url>{BARE_URL})
    | \|(?P<substitution>[^|\s][^|\n]{{0,200}}+)\|_(?!\w)
    | (?P<word>[^\W_]++(?:[-._+][^\W_]++)*+)(?P<is_name>_(?!\w))?
    """,
    re.VERBOSE,
)
_EMBEDDED = re.compile(r"(?:^|(?<=\s))<([^<>]++)>$")
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|(<[a-zA-Z][\w-]*+\s[^<>]*+>)", re.DOTALL)


def read_rst(markup: Markup, start: int = 0, end: int | None = None) -> None:
    prose = "\n".join(_prose_lines(markup, markup.text[start:end].split("\n"), start))
    for token in _TOKEN.finditer(prose):
        begins, ends = start + token.start(), start + token.end()
        if token["url"]:
            markup.bare_url(begins, ends)
        elif token["marks"]:
            _read_phrase(markup, token["phrase"], begins, ends)
        elif token["substitution"] or token["is_name"]:
            name = token["substitution"] or token["word"]
            markup.mention(name, name, begins, ends)


def _read_phrase(markup: Markup, phrase: str, start: int, end: int) -> None:
    is_anonymous = markup.text.endswith("__", start, end)
    embedded = _EMBEDDED.search(phrase)
    if not embedded:
        if not is_anonymous:  # an anonymous target is noted as a link itself
            markup.mention(phrase, phrase, start, end)
        return
    label = phrase[: embedded.start()] or embedded[1]
    if embedded[1].endswith("_") and "/" not in embedded[1]:
        markup.mention(embedded[1][:-1], label, start, end)
        return
    target = markup.target(_address(embedded[1]), start + 1 + embedded.start(), is_verbatim=True)
    markup.mention(target, label, start, end)
    if not is_anonymous:
        markup.define(label, target)


def _address(text: str) -> str:
    return "".join(text.split()).replace("\\", "")


def _prose_lines(markup: Markup, lines: list[str], offset: int) -> Iterator[str]:
    """Each line, or as many spaces if it is no prose. What whole blocks say goes into `markup`."""
    number = 0
    while number < len(lines):
        line = lines[number]
        content = line.strip()
        if mark := _LIST_MARK.match(content):
            content = content[mark.end() :]
        column = len(line.rstrip()) - len(content)
        directive = _DIRECTIVE.match(content)
        is_prose, after = False, number + 1
        if directive and directive[1] not in (*CODE_DIRECTIVES, "raw"):
            is_prose = not _read_directive(markup, directive, offset)
        elif option := _LINK_OPTION.match(content):
            href = option[1]
            target = markup.target(href, offset, is_verbatim=True)
            markup.mention(href[:-1].strip("`") if href[-1] == "_" else target, "", offset, offset)
        elif _COMMENT.match(content) or _TARGET.match(content):
            after = _end_of_block(lines, number, column)
            end = offset + sum(len(each) + 1 for each in lines[number:after]) - 1
            _read_block(markup, content, offset + column, end)
        else:
            is_prose = not content.startswith(">>> ")
            if content.endswith("::") and not "".join(lines[after : after + 1]).strip():
                after = _end_of_block(lines, number, column)
        yield line if is_prose else " " * len(line)
        yield from (" " * len(each) for each in lines[number + 1 : after])
        offset += sum(len(each) + 1 for each in lines[number:after])
        number = after


def _end_of_block(lines: list[str], first: int, column: int) -> int:
    """The number of the next line that is not indented beyond that column of the first."""
    margin = len(lines[first][:column].expandtabs())
    for number in range(first + 1, len(lines)):
        line = lines[number].expandtabs()
        if line[: margin + 1].strip():
            return number
        if number == first + 1 and not line.strip() and lines[first].strip() == "..":
            return number  # an empty comment takes nothing with it
    return len(lines)


def _read_directive(markup: Markup, directive: re.Match[str], offset: int) -> bool:
    """Whether its argument is a file, and so no prose."""
    name, argument = directive.groups()
    if name in ("image", "figure"):
        markup.mention(markup.target(argument, offset), "", offset, offset)
    elif name in ("include", "mdinclude"):
        markup.include(argument, offset)
    else:
        return False
    return True


def _read_block(markup: Markup, first_line: str, start: int, end: int) -> None:
    """A target or raw HTML. Code and comments hold no links."""
    if named := _TARGET.match(first_line):
        rest = markup.text[start + named.end() : end].partition("\n\n")[0]
        at = start + named.end() + len(rest) - len(rest.lstrip("\\ \t\n"))
        target = markup.target(_address(rest), at, is_verbatim=True)
        if target.href and named[1] in (None, "_"):
            markup.mention(target, "", at, at)
        elif target.href:
            markup.define(named[1].strip("`").replace("\\", ""), target)
    elif first_line.split() == ["..", "raw::", "html"]:
        for tag in _TAG.finditer(markup.text, start, end):
            if tag[1]:
                markup.html_tag(*tag.span())
