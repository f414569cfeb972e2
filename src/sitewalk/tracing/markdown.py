"""Finds the links in Markdown. No parser of it says on which line an address stands."""

import re
from bisect import bisect_right

from sitewalk.parse.entities import unescaped
from sitewalk.tracing.markdown_blocks import prose_of
from sitewalk.tracing.markup import BARE_URL, LONGEST_LABEL, Markup

_TOKEN = re.compile(
    rf"""
      \\[^\n]
    | (?P<code>`++)
    | (?:\{{%-?\s*+include(?:-markdown|_relative)?\s|\{{\{{\#include\s|\{{!|<!--\s*+@include:)
        \s*+["']?(?P<include>[^\s"'!:\#{{}}<>]+?)(?=[\s"'!:\#{{}}]|-->)
    | (?P<hidden><!--|\{{/\*|\{{%-?\ ?comment\ ?-?%\}}|<(?:pre|script|style|textarea)(?=>)
        |^%(?=\ ))
    | <(?P<autolink>https?://[^\s<>]++)>
    | <(?P<myst>(?:project|path):[^\s<>]++)>
    | (?P<tag><[a-z][\w-]*+\s[^<>]*+>)
    | (?P<open>!?\[)
    | (?P<close>\])
    | (?P<url>{BARE_URL})
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_ENDS_OF_HIDDEN = {"<!": "-->", "{/": "*/}", "{%": "endcomment", "%": "\n"}
_BLOCK_START = re.compile(r"\n[ \t>]*+(?:\n|[-+*] |\d++[.)] |#++ |\|)")
_DESTINATION = re.compile(
    r"""\(\s*+(<[^<>\n]*+>|(?:[^()\s]|\([^()\n]*+\)|[ ](?![ "'(])|(?<=[{f])[ ]"){0,2000}+)"""
    r"""\s*+(?:"[^"]{0,1000}+"|'[^']{0,1000}+'|\([^()]*+\))?\s*+\)"""
)
_REFERENCE = re.compile(r"\[([^\[\]]*+)\]")
_NOT_SHOWN = re.compile(r"\]\([^()]*+\)|\]\[[^\[\]]*+\]|</?[a-z][^<>]*+>")


def read_markdown(markup: Markup) -> None:
    _Inlines(markup, prose_of(markup)).read()


class _Inlines:
    def __init__(self, markup: Markup, prose: str) -> None:
        self._markup, self._prose = markup, prose
        self._block_starts = [found.start() for found in _BLOCK_START.finditer(prose)]
        self._open: list[int] = []  # the brackets that wait for their ends
        self._never_ended: set[str] = set()
        self._backticks: dict[int, list[int]] = {}  # where the runs of each length begin
        for run in re.finditer("`+", prose):
            self._backticks.setdefault(len(run[0]), []).append(run.start())

    def read(self) -> None:
        offset = 0
        while token := _TOKEN.search(self._prose, offset):
            offset = token.end()
            match token.lastgroup:
                case "code":
                    offset = self._end_of_code(token)
                case "hidden":
                    offset = self._end_of_hidden(token)
                case "include":
                    self._markup.include(token["include"], token.start())
                case "autolink" | "url" as kind:
                    self._markup.bare_url(*token.span(kind))
                case "myst":
                    target = self._markup.target(token["myst"], token.start())
                    self._markup.mention(target, "", *token.span())
                case "tag":
                    self._markup.html_tag(*token.span())
                case "open":
                    self._open.append(offset)
                case "close" if self._open:
                    offset = self._end_of_link(self._open.pop(), token.start())

    def _in_one_block(self, start: int, end: int) -> bool:
        return bisect_right(self._block_starts, start) == bisect_right(self._block_starts, end)

    def _end_of_code(self, opening: re.Match[str]) -> int:
        runs = self._backticks.get(len(opening[0]), [])
        closing = bisect_right(runs, opening.start())
        if closing < len(runs) and self._in_one_block(opening.start(), runs[closing]):
            return runs[closing] + len(opening[0])
        return opening.end()

    def _end_of_hidden(self, opening: re.Match[str]) -> int:
        mark = _ENDS_OF_HIDDEN.get(opening[0][:2]) or f"</{opening[0][1:]}"
        end = -1 if mark in self._never_ended else self._prose.find(mark, opening.end())
        if end < 0:
            self._never_ended.add(mark)
        return max(end, opening.end())

    def _end_of_link(self, start: int, close: int) -> int:
        """Notes the link whose label lies between the two offsets, if it is one."""
        end = close + 1
        if close - start > LONGEST_LABEL or not self._in_one_block(start - 1, close):
            return end
        markup, text = self._markup, self._prose[start:close]
        label = unescaped(_NOT_SHOWN.sub("", text))
        if inline := _DESTINATION.match(self._prose, end):
            markup.mention(markup.target(inline[1], inline.start(1)), label, start, inline.end())
            return inline.end()
        if reference := _REFERENCE.match(self._prose, end):
            markup.mention(reference[1] or text, label, start, reference.end())
            return reference.end()
        markup.mention(text, label, start, end)
        return end
