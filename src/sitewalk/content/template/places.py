"""What a site's pages have in common, and how to find it in one of them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sitewalk.content.boxes import MIN_SIBLINGS, Box, boxes_in
from sitewalk.parse.document import Element

_MARKS_COMPARED = 40
_FAMILIAR_SHARE = 0.7  # of a page's marks
_SITE_WIDE_SHARE = 0.8  # of the site's pages

Mark = tuple[str | None, str | None]


def layout_marks(body: Element) -> set[Mark]:
    """The classes of its first elements, each with its parent's: unrelated pages share few."""
    marks: set[Mark] = set()
    for element in body.find_all(class_=True, limit=_MARKS_COMPARED):
        parent = element.parent
        assert isinstance(parent, Element)
        marks.add((parent.tag if parent == body else parent.attr("class"), element.attr("class")))
    return marks or {(None, None)}


class SizeLimit(NamedTuple):
    """The most that a box of chrome holds. A page with more there has put content in it."""

    prose: int
    length: int

    def has_room_for(self, box: Box) -> bool:
        return len(box.text) <= self.prose or box.prose() <= self.prose

    def is_outgrown_by(self, box: Box, parent: Element) -> bool:
        """A long page's table of contents is long too, but is not the bulk of the page."""
        length = len(box.text)
        return length > self.length and length > len(parent.text) / 2


@dataclass
class Place:
    """A spot in the pages' layout, to which the same signatures lead from `body`.

    A site's layouts share the places that they have in common, and branch where they differ.
    """

    inner: dict[str, "Place"] = field(default_factory=dict)  # by signature
    # Boxes that are boilerplate word for word: their contents, by signature and opening.
    fixed: dict[tuple[str, str], set[str]] = field(default_factory=dict)
    # Menus, trails and the like, whose text varies: by signature, and by opening if they need one.
    chrome: dict[tuple[str, str | None], SizeLimit] = field(default_factory=dict)

    def boilerplate_in(self, parent: Element, name_counts: Mapping[str, int]) -> Iterator[Box]:
        for box in boxes_in(parent):
            signature = box.signature(name_counts)
            key = signature, box.opening if self.fixed or self.chrome else ""
            usual = self.chrome.get(key) or self.chrome.get((signature, None))
            if usual and usual.is_outgrown_by(box, parent):
                continue
            is_fixed = key in self.fixed and box.contents() in self.fixed[key]
            if is_fixed or (usual and usual.has_room_for(box)):
                yield box
            elif box.element and signature in self.inner:
                yield from self.inner[signature].boilerplate_in(box.element, name_counts)


@dataclass
class Template:
    """All the layouts of one site."""

    pages: int = 0  # that it was learnt from
    name_counts: Mapping[str, int] = field(default_factory=dict)  # pages with each id and class
    mark_counts: Counter[Mark] = field(default_factory=Counter)
    body: Place = field(default_factory=Place)

    def knows_layout_of(self, body: Element) -> bool:
        """Whether it was learnt from enough pages that are built like this one."""
        counts = [self.mark_counts[mark] for mark in layout_marks(body)]
        familiar = [count for count in counts if count >= MIN_SIBLINGS]
        return len(familiar) >= _FAMILIAR_SHARE * len(counts) or any(
            count >= _SITE_WIDE_SHARE * self.pages for count in familiar
        )

    def boilerplate_in(self, body: Element) -> list[Box]:
        return list(self.body.boilerplate_in(body, self.name_counts))
