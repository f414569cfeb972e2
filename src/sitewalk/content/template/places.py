"""What a site's pages have in common, and how to find it in one of them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from sitewalk.content.boxes import MIN_SIBLINGS, Box, boxes_in
from sitewalk.parse.document import Element, one_line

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


@dataclass
class Place:
    """A spot in the pages' layout, to which the same signatures lead from `body`.

    A site's layouts share the places that they have in common, and branch where they differ.
    """

    inner: dict[str, "Place"] = field(default_factory=dict)  # by signature
    # Boxes that are boilerplate word for word: their texts, by signature and opening.
    fixed: dict[tuple[str, str], set[str]] = field(default_factory=dict)
    # Menus, trails and the like, whose text varies, by signature and opening, if they need one.
    # With each is the most prose that it may hold: a page with more there has put content in it.
    framing: dict[tuple[str, str | None], int] = field(default_factory=dict)

    def is_boilerplate(self, box: Box, signature: str) -> bool:
        if not self.fixed and not self.framing:
            return False
        key = signature, box.opening
        most_prose = self.framing.get(key, self.framing.get((signature, None)))
        if most_prose is not None and (len(box.text) <= most_prose or box.prose() <= most_prose):
            return True
        return key in self.fixed and one_line(box.text) in self.fixed[key]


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
        return list(self._boilerplate(body, self.body))

    def _boilerplate(self, parent: Element, place: Place) -> Iterator[Box]:
        for box in boxes_in(parent):
            signature = box.signature(self.name_counts)
            if place.is_boilerplate(box, signature):
                yield box
            elif box.element and signature in place.inner:
                yield from self._boilerplate(box.element, place.inner[signature])
