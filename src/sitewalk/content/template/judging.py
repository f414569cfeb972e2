"""Which parts of one sample page look like boilerplate, given what its siblings hold.

Around the page's core, a box with nothing of the page's own is *chrome*: a menu, a trail, a footer.
Inside the core, headings and stock phrases repeat too, so a box is boilerplate only if it is
*fixed*: most pages have it word for word. In doubt, a box is content.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise, takewhile
from typing import NamedTuple

from sitewalk.content.template.core import Core, Counts, Path
from sitewalk.content.template.outline import Outline, Part

_MOST_PAGES = 0.8
_PAGES_AT_EDGE = 0.5  # at the core's start or end, a fixed box need be on only so many
_LONGEST_LABEL = 30
_SHORTEST_SENTENCE = 50
_FEWEST_MENU_LINKS = 4
_LONGEST_PAGER = 200
_PAGER_LABEL = re.compile(r"\b(?:Prev|Previous|Next|Older|Newer)\b|^[«‹←]|[»›→]$")


class Role(Enum):
    CONTENT = auto()
    CHROME = auto()
    FIXED = auto()


class Verdict(NamedTuple):
    place: Path  # of the part's parent
    part: Part
    role: Role


class Judge:
    def __init__(self, page: Outline, counts: Counts) -> None:
        self._body, self._counts = page.body, counts
        self._core = Core(page, counts)
        self._siblings = counts.places[self._core.path]
        self._numbers = {line: number for number, line in enumerate(page.body.lines)}
        self._headings = {line.text for line in page.body.lines if line.is_heading}
        # What is on no more pages than the title belongs to this page and its other versions.
        self._versions = counts.of(self._core.title) if self._core.title else 1
        self._middle = self._find_middle()
        self._shared_body = self._find_shared_body()
        self._has_main = any(each.box.is_main for each in self._core.holders)

    def verdicts(self) -> Iterator[Verdict]:
        waiting: list[tuple[Path, Part, bool]] = [((), self._body, False)]
        while waiting:
            place, parent, is_in_core = waiting.pop()
            is_in_core = is_in_core or parent is self._core.part
            for part, role in self._roles(parent, place, is_in_core).items():
                yield Verdict(place, part, role)
                if part.parts and not (role is Role.CONTENT and part.is_indivisible):
                    waiting.append(((*place, part.signature), part, is_in_core))

    def _roles(self, parent: Part, place: Path, is_in_core: bool) -> dict[Part, Role]:
        roles = {
            part: self._role(part, parent, (*place, part.signature), is_in_core)
            for part in parent.parts
        }
        # A label stays with what it labels, unless that is the page itself.
        for part, following in pairwise(parent.parts):
            is_page = following in self._core.holders or self._core.title in following.lines
            labels_content = _is_label(part) and roles[following] is Role.CONTENT
            if labels_content and not is_page and not is_in_core:
                roles[part] = Role.CONTENT
        return roles

    def _role(self, part: Part, parent: Part, path: Path, is_in_core: bool) -> Role:
        if part in self._core.holders or not self._shared_body.isdisjoint(part.lines):
            return Role.CONTENT
        if parent in self._core.holders and self._is_pager(part):
            return Role.CHROME
        if not is_in_core or self._precedes_title(part):
            return Role.CONTENT if self._has_something_own(part, path) else Role.CHROME
        # Under a title that spans the page, a menu may stand beside the text.
        is_beside_text = parent in self._core.holders[:-1]
        if is_beside_text and _is_menu(part) and all(map(self._is_repeated, part.lines)):
            return Role.CHROME
        return Role.FIXED if self._is_fixed(part) else Role.CONTENT

    def _has_something_own(self, part: Part, path: Path) -> bool:
        if not any(line.text for line in part.lines):  # a picture
            return not all(map(self._is_repeated, part.lines))
        if any(map(self._is_own, part.lines)):
            return True
        enough = _MOST_PAGES * self._counts.places[path]
        return not _is_menu(part) and any(self._is_value(line, enough) for line in part.lines)

    def _is_own(self, line: Part) -> bool:
        title = self._core.title
        if line is title:
            return True
        if self._is_repeated(line):
            return False
        if line.text in self._headings:  # a table of contents repeats them
            return line.is_heading
        if line.box.downloads() or line.prose == line.ink:
            return True
        if self._has_main and line.box.links_elsewhere() and not self._precedes_title(line):
            return True
        # A trail or a pager has links, a label, and perhaps the page's title.
        echo = title.ink if title and title.text in line.text else 0
        return line.prose - echo > _LONGEST_LABEL

    def _is_value(self, line: Part, enough: float) -> bool:
        """A size or a price repeats too, but is not the same on all the pages that have one."""
        is_short = line.ink < _SHORTEST_SENTENCE or line.box.tag in ("pre", "td")
        is_plain = line.prose == line.ink and not line.is_heading
        is_echo = line.text in self._headings
        return is_short and is_plain and not is_echo and not self._counts.is_on(line, enough)

    def _is_pager(self, part: Part) -> bool:
        return (
            part.ink <= _LONGEST_PAGER
            and part.prose <= 2 * _LONGEST_LABEL
            and part.box.count_links() >= 2
            and self._core.title not in part.lines
            and any(_PAGER_LABEL.search(line.text) for line in part.lines)
        )

    def _is_fixed(self, part: Part) -> bool:
        is_in_middle = self._numbers[part.lines[0]] in self._middle
        if (_is_label(part) and is_in_middle) or any(line.box.tag == "pre" for line in part.lines):
            return False
        enough = self._siblings * (_MOST_PAGES if is_in_middle else _PAGES_AT_EDGE)
        return all(self._is_repeated(line, enough) for line in part.lines)

    def _find_middle(self) -> range:
        """The numbers of the lines from the first to the last that most siblings lack."""
        enough = self._siblings * _PAGES_AT_EDGE
        rare = [at for line, at in self._numbers.items() if not self._is_repeated(line, enough)]
        return range(rare[0], rare[-1] + 1) if rare else range(len(self._numbers))

    def _find_shared_body(self) -> set[Part]:
        """The repeated text after the title, on a page that has little else.

        Such are the pages for one shirt in several colours, or for questions with one answer.
        """
        lines = self._core.part.lines
        title = self._core.title or next((line for line in lines if line.is_heading), None)
        if title is None:
            return set()
        after_title = _lines_under(title, self._core.part)
        repeated = takewhile(self._is_repeated, after_title)
        shared = list(takewhile(lambda line: line.prose or line.is_heading, repeated))
        own = [line for line in lines if line is not title and not self._is_repeated(line)]
        has_little_else = sum(line.ink for line in own) < sum(line.prose for line in shared)
        return {title, *shared} if has_little_else else set()

    def _precedes_title(self, part: Part) -> bool:
        title = self._core.title
        return title is not None and self._numbers[part.lines[-1]] < self._numbers[title]

    def _is_repeated(self, line: Part, pages: float = 0) -> bool:
        return self._counts.is_on(line, max(pages, self._versions + 1))


def _lines_under(heading: Part, box: Part) -> list[Part]:
    """Those after it, in the smallest box that has any."""
    for part in box.parts:
        if heading in part.lines[:-1]:
            return _lines_under(heading, part)
    return box.lines[box.lines.index(heading) + 1 :]


def _is_menu(part: Part) -> bool:
    return part.prose <= part.ink / 2 and part.box.count_links() >= _FEWEST_MENU_LINKS


def _is_label(part: Part) -> bool:
    is_short_prose = 0 < part.prose == part.ink <= _LONGEST_LABEL
    return is_short_prose or all(line.is_heading for line in part.lines)
