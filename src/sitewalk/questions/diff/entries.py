"""Finds the entries of a list of pages: each has a link to its page, and perhaps a few lines."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice, takewhile
from typing import NamedTuple

from sitewalk.content.boxes import has_blocks, ink
from sitewalk.parse.document import Element
from sitewalk.parse.visible import HEADINGS, block_lines
from sitewalk.urls.parts import site_of
from sitewalk.urls.resolving import try_resolve

_HEADING = ", ".join([*HEADINGS, "dt"])
_ITEM = "article, li, tr"
_LONGEST_LABEL = 30  # before an entry's link, such as a date
_HIGHEST_CLIMB = 6
_MOST_SIBLINGS = 8
_PLACEHOLDER = "\0"  # no parsed text has it


class Line(NamedTuple):
    text: str
    entry: str | None  # the URL of the page whose entry it is in


def lines_with_entries(content: Element, url: str, base: str) -> list[Line]:
    """This takes the content apart."""
    targets = {}
    for link in content.select("a[href]"):
        target = try_resolve(link.attr("href") or "", base)
        if target and target != url and site_of(target) == site_of(url) and link.text.strip():
            targets[link] = target
    entries: list[list[Line]] = []
    # Those under a heading go first, so that the links inside them are not taken for others.
    for find in (_headed_entries, _plain_entries):
        for target, elements in list(find(content, targets)):
            if content in elements[0].ancestors and not _holds_entry(elements):
                placeholder = Element("p")
                placeholder.text = f"{_PLACEHOLDER}{len(entries)}"
                elements[0].insert_before(placeholder)
                texts = [text for each in elements for text in block_lines(each)]
                entries.append([Line(text, target) for text in texts])
                for each in elements:
                    each.extract()
    lines = []
    for text in block_lines(content):
        lines += entries[int(text[1:])] if text[0] == _PLACEHOLDER else [Line(text, None)]
    return lines


def _holds_entry(elements: list[Element]) -> bool:
    return any(_PLACEHOLDER in each.text for each in elements)


def _headed_entries(
    content: Element, targets: dict[Element, str]
) -> Iterator[tuple[str, list[Element]]]:
    """An entry is the largest box that has only its heading, or that and what follows it."""
    headings, ink_of = {}, cache(lambda heading: ink(heading.text))
    for link, target in targets.items():
        heading = link.closest(_HEADING) or link.select_one(_HEADING)
        if heading and 2 * ink(link.text) > ink_of(heading):
            headings[heading] = target
    headings_in: dict[object, int] = defaultdict(int)
    for heading in headings:
        for ancestor in islice(heading.ancestors, _HIGHEST_CLIMB + 1):
            headings_in[ancestor] += 1
    for heading, target in headings.items():
        box = heading
        for ancestor in islice(heading.ancestors, _HIGHEST_CLIMB):
            is_whole = box.matches(_ITEM) or ancestor == content or headings_in[ancestor] > 1
            if is_whole or not isinstance(ancestor, Element):
                break
            box = ancestor
        yield target, [box, *_lines_under(box)] if box == heading else [box]


def _lines_under(heading: Element) -> Iterator[Element]:
    following = (each for each in heading.next_siblings if isinstance(each, Element))
    return takewhile(lambda each: not each.matches(_HEADING), islice(following, _MOST_SIBLINGS))


def _plain_entries(
    content: Element, targets: dict[Element, str]
) -> Iterator[tuple[str, list[Element]]]:
    """An item that begins with its link, or a line that has little else. No sentence is one."""
    links: dict[Element, list[Element]] = defaultdict(list)
    for link in content.select("a[href]"):
        if link in targets and (box := link.closest("li, tr") or link.closest("p, div")):
            links[box].append(link)
    for box, inside in links.items():
        link = max(inside, key=lambda each: len(each.text))
        if box.tag in ("li", "tr"):
            is_entry = ink(box.text.partition(link.text)[0]) <= _LONGEST_LABEL
            is_entry = is_entry and box.select_one("li, tr") is None
        else:
            is_entry = not has_blocks(box) and 2 * ink(link.text) > ink(box.text)
        if is_entry:
            yield targets[link], [box]
