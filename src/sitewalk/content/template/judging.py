"""Which parts of one sample page look like boilerplate, given what its siblings hold.

A page's own text is that which few other pages have. Its *core* is the smallest box that holds its
title and most of that text. Around the core, whatever has no prose of its own is framing. Inside,
headings and stock phrases repeat too, so only what most pages have word for word is boilerplate.
"""

import re
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from sitewalk.content.boxes import MIN_SIBLINGS
from sitewalk.content.template.outline import HEADINGS, Line, Outline, Part

_CORE_SHARE = 0.8  # of the page's own text
_LINK_WEIGHT = 0.25
_SHARE_IN_MIDDLE = 0.8  # of its siblings, that must have a block for it to be boilerplate
_SHARE_AT_EDGE = 0.5
_LONGEST_LABEL = 30
_MENU_PROSE = 0.3  # the most of a menu's ink that stands outside links
_SHORTEST_MENU = 4
_LONGEST_PAGER = 200
_PAGER_LABEL = re.compile(r"\b(?:Prev|Previous|Next|Older|Newer)\b|[«»‹›←→]")

Path = tuple[str, ...]


class Role(Enum):
    CONTENT = auto()
    FRAMING = auto()
    FIXED = auto()


class Verdict(NamedTuple):
    place: Path  # the signatures that lead to the part's parent
    part: Part
    role: Role


class Judge:
    def __init__(self, outline: Outline, line_counts: Counter[Line], pages: int) -> None:
        """`line_counts` says how many of the sample's `pages` have each line."""
        self._page = page = outline.body
        self._line_counts = line_counts
        self._weight = cache(self._weigh)
        self._headings = {line.text for line in page.lines if line.box.tag in HEADINGS}
        self._title = self._find_title(outline.title, pages)
        # What is on no more pages than the title belongs to this page and its other versions.
        self._versions = self._count(self._title) if self._title else 1
        self._numbers = {line: number for number, line in enumerate(page.lines)}
        self._way_to_text = self._heaviest_way()
        self._way_to_core = [
            part for part in self._way_to_text if self._title is None or self._title in part.lines
        ]

    @property
    def core_place(self) -> Path:
        return tuple(part.signature for part in self._way_to_core[1:])

    def verdicts(self, siblings: int) -> Iterator[Verdict]:
        """`siblings` is how many pages have a box where this one has its core."""
        middle = self._middle(siblings)
        waiting: list[tuple[Path, Part, bool]] = [((), self._page, False)]
        while waiting:
            place, parent, is_in_core = waiting.pop()
            is_in_core = is_in_core or parent is self._way_to_core[-1]
            for part in parent.parts:
                if self._is_framing(part, parent, is_in_core):
                    role = Role.FRAMING
                elif self._is_fixed(part, self._numbers[part.lines[0]] in middle, siblings):
                    role = Role.FIXED
                else:
                    role = Role.CONTENT
                yield Verdict(place, part, role)
                if part.parts and not (role is Role.CONTENT and part.is_indivisible):
                    waiting.append(((*place, part.signature), part, is_in_core))

    def _is_framing(self, part: Part, parent: Part, is_in_core: bool) -> bool:
        if part in self._way_to_text:
            return False
        if not is_in_core or self._precedes_title(part):
            return not any(map(self._is_own_prose, part.lines))
        if parent is self._way_to_core[-1] and self._is_pager(part):
            return True
        # Under a title that spans the page, a menu may stand beside the text.
        return parent in self._way_to_text[:-1] and self._is_menu(part)

    def _middle(self, siblings: int) -> range:
        """The numbers of the lines from the first to the last that most siblings lack."""
        enough = max(siblings * _SHARE_AT_EDGE, self._versions + 1)
        rare = [number for line, number in self._numbers.items() if not self._is_on(line, enough)]
        return range(rare[0], rare[-1] + 1) if rare else range(len(self._numbers))

    def _find_title(self, head_title: str, pages: int) -> Part | None:
        """A heading that is the page's own, or shared only with other versions of the page."""
        ranks: dict[Part, tuple[bool, str, bool]] = {}
        for line in self._opening_headings():
            is_own, is_in_head = not self._is_on(line, MIN_SIBLINGS), line.text in head_title
            is_site_name = self._is_on(line, pages / 2)
            if is_own or ((is_in_head or line.box.tag == "h1") and not is_site_name):
                ranks[line] = (not (is_own and is_in_head), line.box.tag, not is_own)
        return min(ranks, key=ranks.__getitem__, default=None)

    def _opening_headings(self) -> Iterator[Part]:
        """Those before the bulk of the page's own text."""
        passed, total = 0.0, self._weight(self._page)
        for line in self._page.lines:
            reach = 1 / 2 if line.box.tag == "h1" else 1 - _CORE_SHARE
            if line.box.tag in HEADINGS and passed <= reach * total:
                yield line
            passed += self._weight(line)

    def _heaviest_way(self) -> list[Part]:
        """The boxes, each inside the one before, that hold most of the page's own text."""
        way, enough = [self._page], _CORE_SHARE * self._weight(self._page)
        while way[-1].parts:
            heaviest = max(way[-1].parts, key=self._weight)
            if not heaviest.parts or self._weight(heaviest) < enough:
                break
            way.append(heaviest)
        return way

    def _weigh(self, part: Part) -> float:
        if part.parts:
            return sum(map(self._weight, part.parts))
        return (part.prose + _LINK_WEIGHT * (part.ink - part.prose)) / max(self._count(part), 1)

    def _is_own_prose(self, line: Part) -> bool:
        if line is self._title:
            return True
        if self._is_repeated(line) or not line.prose:
            return False
        if line.text in self._headings:
            return line.box.tag in HEADINGS
        if line.prose == line.ink:
            return True
        # A trail or a pager has links, a label, and perhaps the page's title.
        echo = self._title.ink if self._title and self._title.text in line.text else 0
        return line.prose - echo > _LONGEST_LABEL

    def _is_pager(self, part: Part) -> bool:
        return (
            part.ink <= _LONGEST_PAGER
            and part.box.count_links() >= 2
            and not any(map(self._is_own_prose, part.lines))
            and any(_PAGER_LABEL.search(line.text) for line in part.lines)
        )

    def _is_menu(self, part: Part) -> bool:
        return (
            len(part.lines) >= _SHORTEST_MENU
            and part.prose <= _MENU_PROSE * part.ink
            and all(map(self._is_repeated, part.lines))
        )

    def _is_fixed(self, part: Part, is_in_middle: bool, siblings: int) -> bool:
        if part in self._way_to_text:
            return False
        is_label = part.prose == part.ink <= _LONGEST_LABEL or all(
            line.box.tag in HEADINGS for line in part.lines
        )
        if (is_label and is_in_middle) or any(line.box.tag == "pre" for line in part.lines):
            return False
        enough = siblings * (_SHARE_IN_MIDDLE if is_in_middle else _SHARE_AT_EDGE)
        return all(self._is_repeated(line) and self._is_on(line, enough) for line in part.lines)

    def _precedes_title(self, part: Part) -> bool:
        title = self._title
        return title is not None and self._numbers[part.lines[-1]] < self._numbers[title]

    def _is_repeated(self, line: Part) -> bool:
        return self._is_on(line, self._versions + 1)

    def _is_on(self, line: Part, pages: float) -> bool:
        return self._count(line) >= max(pages, MIN_SIBLINGS)

    def _count(self, line: Part) -> int:
        return self._line_counts[line.as_line]
