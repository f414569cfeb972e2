"""Finds a pattern in a PDF's text, wherever its lines end."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sitewalk.parse.pdf.flow import (
    BREAK,
    JOINT,
    PAGE,
    UNSPACED,
    WRAP,
    as_read,
    line_ends,
    plain_text,
)
from sitewalk.text import excerpt

_WRAPS_ANYWHERE = re.compile(f"[{UNSPACED}\uac00-\ud7af]")  # Korean does, though it has spaces
_JOINT = re.compile(JOINT)
_AROUND = 200  # characters of the flow, which is more than an excerpt shows
# Typesetting curls the quotation marks that an author typed.
_SPELLINGS = {
    "'": "['‘’]",
    '"': '["“”]',
    "-": f"[-−{JOINT}]",
    " ": rf"(?:[\s{JOINT}]++|(?<={JOINT}))",
}


class Hit(NamedTuple):
    page: int
    line: int  # in that page
    text: str


class PdfFinder:
    def __init__(self, text: str, *, regex: bool, ignore_case: bool) -> None:
        flags = re.MULTILINE | (re.IGNORECASE if ignore_case else 0)
        self._pattern = re.compile(text if regex else _over_line_ends(as_read(text)), flags)
        self._is_regex = regex

    def __call__(self, flow: str) -> Iterator[Hit]:
        page, line, counted = 1, 1, 0
        for start, end in self._spans(flow):
            passed, counted = flow[counted:start], start
            if PAGE in passed:
                page, line = page + passed.count(PAGE), 1
            line += line_ends(passed.rpartition(PAGE)[2])
            before = plain_text(flow[max(start - _AROUND, 0) : start])
            match = plain_text(flow[start:end])
            text = before + match + plain_text(flow[end : end + _AROUND])
            yield Hit(page, line, excerpt(text, len(before), len(before) + len(match)))

    def _spans(self, flow: str) -> Iterator[tuple[int, int]]:
        if not self._is_regex:
            return (found.span() for found in self._pattern.finditer(flow) if found[0].strip(JOINT))
        return self._spans_in_plain_text(flow)

    def _spans_in_plain_text(self, flow: str) -> Iterator[tuple[int, int]]:
        """That text is the flow less its joins, which must be counted back in."""
        joins = (found.start() for found in _JOINT.finditer(flow))
        next_join, passed = next(joins, None), 0

        def in_flow(place: int) -> int:
            nonlocal next_join, passed
            while next_join is not None and next_join <= place + passed:
                next_join, passed = next(joins, None), passed + 1
            return place + passed

        for found in self._pattern.finditer(plain_text(flow)):
            if found[0].strip():
                yield in_flow(found.start()), in_flow(found.end() - 1) + 1


def _over_line_ends(phrase: str) -> str:
    pattern = [_spelled(character) for character in phrase[:1]]
    for before, after in pairwise(phrase):
        pattern += [_between(before, after), _spelled(after)]
    return "".join(pattern)


def _spelled(character: str) -> str:
    return _SPELLINGS.get(character) or re.escape(character)


def _between(before: str, after: str) -> str:
    """What the page may have between two characters of the phrase."""
    if " " in (before, after):
        return ""
    if _WRAPS_ANYWHERE.search(before + after):
        return rf"[\s{JOINT}]?"
    if before.isalnum() and after.isalnum():
        return f"(?:-?{JOINT})?"
    return f"(?:-?[{JOINT}{WRAP}{BREAK}])?"  # an address or a path may wrap at any sign
