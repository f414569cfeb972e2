"""Where a sample page has its title and its own text: that which few other pages have."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sitewalk.content.boxes import MIN_SIBLINGS
from sitewalk.content.template.outline import Line, Outline, Part

_CORE_SHARE = 0.8  # of the page's own text
_LINK_WEIGHT = 0.25

Path = tuple[str, ...]  # the signatures that lead from `body` to a box


class Counts(NamedTuple):
    """How many of the sample's pages there are, and how many have each line and each place."""

    pages: int
    lines: Counter[Line]
    places: Counter[Path]

    def of(self, line: Part) -> int:
        return self.lines[line.as_line]

    def is_on(self, line: Part, pages: float) -> bool:
        return self.of(line) >= max(pages, MIN_SIBLINGS)


class Core:
    """The smallest box that holds the page's title and most of its own text."""

    def __init__(self, page: Outline, counts: Counts) -> None:
        self._page, self._counts = page, counts
        self._weight = cache(self._weigh)
        self.title = self._find_title()
        # The boxes that hold most of the own text, each inside the one before.
        self.holders = self._find_holders()
        with_title = [each for each in self.holders if not self.title or self.title in each.lines]
        self.part = with_title[-1]
        self.path = tuple(each.signature for each in with_title[1:])

    def _find_holders(self) -> list[Part]:
        holders = [self._page.body]
        enough = _CORE_SHARE * self._weight(self._page.body)
        while holders[-1].parts:
            heaviest = max(holders[-1].parts, key=self._weight)
            if not heaviest.parts or self._weight(heaviest) < enough:
                break
            holders.append(heaviest)
        return holders

    def _weigh(self, part: Part) -> float:
        if part.parts:
            return sum(map(self._weight, part.parts))
        size = part.prose + _LINK_WEIGHT * (part.ink - part.prose)
        return size / max(self._counts.of(part), 1)

    def _find_title(self) -> Part | None:
        """A heading that is the page's own, or shared only with other versions of the page."""
        counts, head_title = self._counts, self._page.title
        # What half of all pages have is the site's name.
        headings = [
            each for each in self._early_headings() if not counts.is_on(each, counts.pages / 2)
        ]
        own = [each for each in headings if not counts.is_on(each, MIN_SIBLINGS)]
        own_in_head = [each for each in own if each.text in head_title]
        shared = [each for each in headings if each.text in head_title or each.box.tag == "h1"]
        return min(own_in_head or own + shared, key=lambda each: each.box.tag, default=None)

    def _early_headings(self) -> Iterator[Part]:
        """Those before the bulk of the page's own text."""
        passed, total = 0.0, self._weight(self._page.body)
        for line in self._page.body.lines:
            reach = 1 / 2 if line.box.tag == "h1" else 1 - _CORE_SHARE
            if line.is_heading and passed <= reach * total:
                yield line
            passed += self._weight(line)
