"""A sample page, cut down to what is needed to compare it with its siblings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sitewalk.content.boxes import Box, boxes_in, has_blocks, ink
from sitewalk.parse.document import Document, Element, one_line, title_of
from sitewalk.parse.visible import ANY_HEADING, HEADINGS

_SIGNS_OF_LAYOUT = f"table, form, {ANY_HEADING}"
_DEEPEST = 48

# A tag, a text and files: a heading is not the same as a link that repeats it.
Line = tuple[str, str, str]


@dataclass(slots=True, eq=False)
class Part:
    """A box that has text or a picture. One with no parts inside it is a line."""

    box: Box
    signature: str
    parts: list["Part"] = field(default_factory=list)
    lines: list["Part"] = field(default_factory=list)  # all inside it; a line has itself
    text: str = ""  # of a line
    files: str = ""  # that a line shows or offers
    ink: int = 0
    prose: int = 0  # the ink outside links

    @property
    def as_line(self) -> Line:
        return self.box.tag, self.text, self.files

    @property
    def is_heading(self) -> bool:
        return self.box.tag in HEADINGS

    @property
    def is_indivisible(self) -> bool:
        """Whether it is a list or a table of data, which the loss of a part would spoil."""
        if self.box.element and self.box.tag == "table":
            return self.box.element.select_one(_SIGNS_OF_LAYOUT) is None
        return self.box.tag in ("ul", "ol", "dl")


class Outline(NamedTuple):
    title: str
    body: Part


def outline(document: Document, body: Element, name_counts: Mapping[str, int]) -> Outline:
    # The title of a link may stand beside it as plain text, as under "Previous" and "Next".
    link_titles = {one_line(link.attr("title") or "") for link in body.select("a[href][title]")}

    def part_of(box: Box, depth: int) -> Part:
        part = Part(box, box.signature(name_counts))
        if box.element and (depth == 0 or _is_container(box.element)) and depth < _DEEPEST:
            inner = (part_of(each, depth + 1) for each in boxes_in(box.element))
            part.parts = [each for each in inner if each.lines]
            part.lines = [line for each in part.parts for line in each.lines]
            part.ink = sum(each.ink for each in part.parts)
            part.prose = sum(each.prose for each in part.parts)
        else:
            part.text, part.files = one_line(box.text), box.files()
            part.lines = [part] if part.text or part.files else []
            part.ink = ink(part.text)
            is_link_title = part.text in link_titles and not part.is_heading
            is_in_link = box.element is not None and box.element.closest("a[href]") is not None
            part.prose = 0 if is_link_title or is_in_link else box.prose()
        return part

    return Outline(title_of(document) or "", part_of(Box(body, [body]), 0))


def _is_container(element: Element) -> bool:
    return element.tag not in (*HEADINGS, "pre") and has_blocks(element)
