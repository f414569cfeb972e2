"""Which lines of a Markdown file are prose, in CommonMark, Python-Markdown, MyST and MDX."""

import re
from typing import NamedTuple

from sitewalk.tracing.markup import Markup
from sitewalk.tracing.rst import CODE_DIRECTIVES, read_rst

FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n(.*?)^\1[ \t]*$", re.DOTALL | re.MULTILINE)

_QUOTE_MARKS = re.compile(r"(?: {0,3}> ?)*+")
_LIST_MARK = re.compile(r"(?:[-+*:]|\d{1,9}[.)]) {1,4}")
_INDENTING = re.compile(r"(?:!!!|\?\?\?\+?|===[!+]*) |\[\^[^\]]++\]:")  # a box, a tab, a footnote
_FENCE = re.compile(r"[> ]*+(`{3,}+(?=[^`]*$)|~{3,}+|:{3,}+(?= *\{)) *+(?:\{([\w:-]++)\})? *+(.*)")
_OPTION = re.compile(r"\s*+:(?:target|link): ++(\S++)")
_DEFINITION = re.compile(
    r"""\[(?!\^)([^\[\]\n]++)\]:[ \t]*+\n?[ \t]*+(<[^>\n]*+>|\S++)(?=[ \t]*+(?:$|["'(]))""",
    re.MULTILINE,
)
_SNIPPET = re.compile(r"""\s*+-++8<-++(?:\s++["'](.+)["'])?\s*$""")


class _Fence(NamedTuple):
    marks: str
    indent: int
    directive: str | None
    start: int  # of its content

    @property
    def holds_prose(self) -> bool:
        return self.directive not in (None, "eval-rst", *CODE_DIRECTIVES)

    def is_closed_by(self, line: str) -> bool:
        marks = line.lstrip("> ").rstrip()
        is_near = len(line) - len(line.lstrip("> ")) < self.indent + 4
        return is_near and marks.startswith(self.marks) and not marks.strip(self.marks[0])


def prose_of(markup: Markup) -> str:
    """The text, with spaces in place of all else. What whole lines say goes into `markup`."""
    blocks, pieces, offset = _Blocks(markup), [], 0
    if front_matter := FRONT_MATTER.match(markup.text):
        blocks.read_up_to = front_matter.end()
    for line in markup.text.split("\n"):
        pieces.append(line if blocks.is_prose(line, offset) else " " * len(line))
        offset += len(line) + 1
    return "\n".join(pieces)


class _Blocks:
    def __init__(self, markup: Markup) -> None:
        self.read_up_to = 0
        self._markup = markup
        self._fences: list[_Fence] = []
        self._margins = [0]  # where the content of each open list item or box begins
        self._in_paragraph = self._in_snippets = self._in_comment = False
        self._has_indented_code = markup.file.suffix.lower() != ".mdx"

    def is_prose(self, line: str, offset: int) -> bool:
        if offset < self.read_up_to:
            return False
        if self._in_comment:  # the inline reader passes over it, and needs to see its end
            self._in_comment = "-->" not in line
            return True
        is_prose = not (
            self._is_fenced(line, offset)
            or self._is_snippet(line, offset)
            or self._is_other_block(line, offset)
        )
        self._in_paragraph = is_prose and not line.lstrip("> \t").startswith("#")
        self._in_comment = is_prose and line.lstrip().startswith("<!--") and "-->" not in line
        return is_prose

    def _is_fenced(self, line: str, offset: int) -> bool:
        if not self._fences:
            return False
        fence = self._fences[-1]
        if fence.is_closed_by(line.expandtabs(4)):
            self._fences.pop()
            if fence.directive == "eval-rst":
                read_rst(self._markup, fence.start, offset)
            return True
        if fence.holds_prose and (option := _OPTION.match(line)):
            self._mention(option[1], offset)
            return True
        return not fence.holds_prose

    def _is_snippet(self, line: str, offset: int) -> bool:
        """pymdownx.snippets names one file after its mark, or several between two marks."""
        snippet = _SNIPPET.match(line)
        if snippet and not snippet[1]:
            self._in_snippets = not self._in_snippets
        elif snippet or self._in_snippets:
            name = snippet[1] if snippet else line.strip()
            self._markup.include(name.partition(":")[0], offset)
        return bool(snippet) or self._in_snippets

    def _is_other_block(self, line: str, offset: int) -> bool:
        """Whether it is empty, indented code, the start of a fence, or a link's definition."""
        spaced = line.expandtabs(4)
        unquoted = _QUOTE_MARKS.sub("", spaced, count=1)
        content = unquoted.lstrip()
        if not content:
            return True
        indent = len(unquoted) - len(content)
        while indent < self._margins[-1]:
            self._margins.pop()
        if indent >= self._margins[-1] + 4 and self._has_indented_code and not self._in_paragraph:
            return True
        if mark := _LIST_MARK.match(content):
            self._margins.append(indent + mark.end())
            content = content[mark.end() :]
        elif _INDENTING.match(content):
            self._margins.append(indent + 4)
        if fence := _FENCE.match(content):
            column = len(spaced) - len(content) + fence.start(1)
            self._fences.append(_Fence(fence[1], column, fence[2], offset + len(line) + 1))
            if fence[2] in ("image", "figure"):
                self._mention(fence[3].strip(), offset)
            elif fence[2] == "include":
                self._markup.include(fence[3].strip(), offset)
            return True
        return content.startswith("[") and self._is_definition(offset + line.index("["))

    def _is_definition(self, offset: int) -> bool:
        found = _DEFINITION.match(self._markup.text, offset)
        if found:
            self._markup.define(found[1], self._markup.target(found[2], found.start(2)))
            self.read_up_to = found.end()
        return bool(found)

    def _mention(self, href: str, offset: int) -> None:
        self._markup.mention(self._markup.target(href, offset), "", offset, offset)
