"""Makes running text of a page's printed lines.

In such a *flow*, one mark stands for each line's end. So a match's line can be counted, and a
phrase can be found even where the guess at a hyphen or a paragraph was wrong.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

JOINT = "\xad"  # the word goes on; a hyphen before the mark is part of it
WRAP = "\r"  # the line was full
BREAK = "\v"  # it ended early, as in a listing
PARAGRAPH = "\n"
PAGE = "\f"

UNSPACED = "\u0e00-\u0eff\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f\U00020000-\U0003ffff"

_IS_UNSPACED = re.compile(f"[{UNSPACED}]")
# Ligatures, Arabic letters in their joined shapes, and radicals that stand in for ideographs.
_SHAPES = re.compile("[\u2f00-\u2fd5\ufb00-\ufdff\ufe70-\ufefc]")
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff"
    "\ufeff\ufffe\uffff]"
)
# TeX's bitmap fonts do not say what their ligatures are, and its older fonts print accents apart.
_TEX_LIGATURES = {"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl"}
_TEX_LIGATURE = re.compile("[\x1b-\x1f](?:(?=[a-z])|(?<=[a-z].))")
_ACCENTS = {
    "¨": "\u0308",
    "´": "\u0301",
    "ˆ": "\u0302",
    "˜": "\u0303",
    "ˇ": "\u030c",
    "¸": "\u0327",
}
_ACCENT_FIRST = re.compile("[¨´ˆ][AEIOUaeiouı]|˜[ANOano]|ˇ[CERSZcersz]|¸[Cc]")
_HYPHENS = ("-", "\u2010", "\xad", "\ufffe")  # PDFium writes the last for one at a line's end
_BULLETS = tuple("•◦▪■●‣\uf0b7")
_COMPOUND = re.compile(r"(?<!\w)(\w{1,40}+)-(?=(\w{1,40}))")
_DIVIDED = re.compile(rf"-{JOINT}(?=(\w{{1,40}}))")
_LAST_WORD = re.compile(r"(-?)(\w+)$")

_SAME_PLACE = 0.12  # times the line's height; a space is about twice that
_PARAGRAPH_GAP = 1.2  # times the page's usual distance between lines
_WIDEST_GAP = 2.6  # times the line's height, which leaves room for double spacing
_OTHER_SIZE = 1.3
_FULL_LINE = 0.75  # of the page's usual width


class Line(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float  # from the bottom of the page
    height: float

    @property
    def width(self) -> float:
        return abs(self.right - self.left)


def as_read(text: str) -> str:
    """One line, with the letters that a reader sees, whatever glyphs they were printed with."""
    if not (text.isascii() and text.isprintable()):
        text = _TEX_LIGATURE.sub(lambda found: _TEX_LIGATURES[found[0]], text)
        text = _ACCENT_FIRST.sub(_accented, _UNSEEN.sub("", text))
        text = _SHAPES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = unicodedata.normalize("NFC", text).replace("\u2010", "-").replace("\u2011", "-")
    return " ".join(text.split())


def _accented(found: re.Match[str]) -> str:
    accent, letter = found[0][0], found[0][1]
    return letter.replace("ı", "i") + _ACCENTS[accent]


def flow_of(printed: Iterable[Line]) -> str:
    """Every hyphen at a line's end is still there. `without_dividing_hyphens` judges them."""
    lines = [line for line in map(_tidied, _whole_lines(printed)) if line.text]
    if not lines:
        return ""
    gaps = [above.baseline - below.baseline for above, below in pairwise(lines)]
    usual_gap = median_low([gap for gap in gaps if gap > 0] or [0])
    usual_width = sorted(line.width for line in lines)[len(lines) * 3 // 4]
    ended = (a.text + _mark_between(a, b, usual_gap, usual_width) for a, b in pairwise(lines))
    return "".join(ended) + lines[-1].text


def _whole_lines(printed: Iterable[Line]) -> Iterator[Line]:
    """On a page of short lines, PDFium may guess at vertical text, and break lines inside words."""
    pieces: list[Line] = []
    for piece in printed:
        if pieces and not _stands_beside(pieces[-1], piece):
            yield _as_one(pieces)
            pieces = []
        pieces.append(piece)
    if pieces:
        yield _as_one(pieces)


def _stands_beside(before: Line, after: Line) -> bool:
    near = _SAME_PLACE * after.height
    is_level = abs(before.baseline - after.baseline) < near
    return is_level and -2 * near < after.left - before.right < after.height


def _as_one(pieces: list[Line]) -> Line:
    texts = [pieces[0].text]
    for before, after in pairwise(pieces):
        is_spaced = after.left - before.right > _SAME_PLACE * after.height
        texts.append(f" {after.text}" if is_spaced else after.text)
    return pieces[0]._replace(text="".join(texts), right=pieces[-1].right)


def _tidied(line: Line) -> Line:
    text = line.text.rstrip(" ")
    return line._replace(text=as_read(f"{text[:-1]}-" if text.endswith(_HYPHENS) else text))


def _mark_between(above: Line, below: Line, usual_gap: float, usual_width: float) -> str:
    last, first = above.text[-1], below.text[0]
    if last == "-" and above.text[-2:-1].isalnum() and first.isalnum():
        return JOINT
    gap = above.baseline - below.baseline
    low, high = sorted([above.height, below.height])
    goes_on = (last.isalpha() or last == ",") and first.islower()
    is_apart = gap > min(_PARAGRAPH_GAP * usual_gap, _WIDEST_GAP * high) or gap < -high
    if not goes_on:
        if is_apart or high > _OTHER_SIZE * low or first in _BULLETS:
            return PARAGRAPH
        if above.width < _FULL_LINE * usual_width:
            return BREAK
    return JOINT if _IS_UNSPACED.match(last) and _IS_UNSPACED.match(first) else WRAP


def without_dividing_hyphens(flow: str) -> str:
    """`hyph-enated` loses its hyphen. `well-known` keeps it, if it stands so elsewhere."""
    if f"-{JOINT}" not in flow:
        return flow
    compounds = set(_COMPOUND.findall(flow.lower()))

    def judged(found: re.Match[str]) -> str:
        before = _LAST_WORD.search(flow[max(found.start() - 40, 0) : found.start()])
        if before is None:
            return found[0]
        left, right = before[2], found[1]
        is_own = (
            before[1]  # a compound is divided only where it has a hyphen
            or not (left[-1].isalpha() and right[0].isalpha())
            or (left[-1].isupper() != right[0].isupper() and len(left) > 1)
            or (left.lower(), right.lower()) in compounds
        )
        return found[0] if is_own else JOINT

    return _DIVIDED.sub(judged, flow)


def plain_text(flow: str) -> str:
    """A line for each paragraph."""
    return flow.replace(JOINT, "").replace(WRAP, " ").replace(BREAK, " ").replace(PAGE, PARAGRAPH)


def line_ends(flow: str) -> int:
    return sum(map(flow.count, (JOINT, WRAP, BREAK, PARAGRAPH)))
