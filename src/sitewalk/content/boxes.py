"""A page as nested boxes, as CSS sees it: block elements, and the runs of text between them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from turbohtml import Node, Text

from sitewalk.parse.document import Element, one_line
from sitewalk.parse.images import image_source
from sitewalk.parse.visible import BLOCKS, MAIN

MIN_SIBLINGS = 3  # what fewer pages have in common may be chance

_INLINE_BLOCKS = frozenset({"button", "text", "textarea", "option"})
_BLOCKS = BLOCKS - _INLINE_BLOCKS | {"tbody", "thead", "tfoot"}
_ANY_BLOCK = ", ".join(sorted(_BLOCKS))
_OPENING_LENGTH = 60
_DOWNLOAD = re.compile(r"\.(?:pdf|zip|gz|xz|csv|docx?|xlsx?|pptx?|od[stp]|epub|mp[34])$", re.I)


class Box(NamedTuple):
    element: Element | None  # None for a run of text and inline elements
    nodes: list[Node]

    @property
    def tag(self) -> str:
        return self.element.tag if self.element else ""

    @property
    def text(self) -> str:
        return "".join([node.text for node in self.nodes])

    @property
    def opening(self) -> str:
        """Its first piece of text, which tells apart boxes that have no names."""
        for node in self.nodes:
            piece = node.data.strip() if isinstance(node, Text) else next(node.stripped_strings, "")
            if piece:
                return piece[:_OPENING_LENGTH]
        return self.files()

    @property
    def is_main(self) -> bool:
        return self.element is not None and self.element.matches(MAIN)

    def contents(self) -> str:
        """Equal for boxes that say the same, and show and offer the same files."""
        return f"{one_line(self.text)} {self.files()}"

    def files(self) -> str:
        return " ".join([*map(picture_name, self._all("img")), *self.downloads()])

    def downloads(self) -> list[str]:
        names = (_file_name(link.attr("href") or "") for link in self._all("a"))
        return [name for name in names if _DOWNLOAD.search(name)]

    def prose(self) -> int:
        return sum(map(prose_ink, self.nodes))

    def count_links(self) -> int:
        return len(self._all("a"))

    def links_elsewhere(self) -> bool:
        return any(not (link.attr("href") or "#").startswith("#") for link in self._all("a"))

    def signature(self, name_counts: Mapping[str, int]) -> str:
        """Its tag, and the names that it has on other pages too: `post`, but not `post-45`."""
        if self.element is None:
            return ""
        counts = {name: name_counts.get(name, 0) for name in names_of(self.element)}
        enough = max(MIN_SIBLINGS, max(counts.values(), default=0) / 2)
        return self.tag + "".join([name for name, count in counts.items() if count >= enough])

    def _all(self, tag: str) -> list[Element]:
        elements = (node for node in self.nodes if isinstance(node, Element))
        return [each for element in elements for each in element.iter_elements(tag, True)]


def picture_name(image: Element) -> str:
    return _file_name(image_source(image) or "")


def _file_name(address: str) -> str:
    """The same however the address is written, from whichever folder."""
    return address.rpartition("/")[2]


def boxes_in(parent: Element) -> Iterator[Box]:
    run: list[Node] = []
    for node in parent.children:
        if isinstance(node, Element) and (node.tag in _BLOCKS or has_blocks(node)):
            if run:
                yield Box(None, run)
                run = []
            yield Box(node, [node])
        elif isinstance(node, Element) or (isinstance(node, Text) and (run or node.data.strip())):
            run.append(node)
    if run:
        yield Box(None, run)


def has_blocks(element: Element) -> bool:
    return element.select_one(_ANY_BLOCK) is not None


def names_of(element: Element) -> list[str]:
    """Its id and classes, as in a selector."""
    names = [f".{name}" for name in (element.attr("class") or "").split()]
    return [f"#{id}", *names] if (id := element.attr("id")) else names


def ink(text: str) -> int:
    """How many of its characters are no white space."""
    return sum(map(len, text.split()))


def prose_ink(node: Node) -> int:
    """The ink outside links."""
    if not isinstance(node, Element):
        return ink(node.text)
    if node.matches("a[href]"):
        return 0
    return ink(node.text) - ink("".join([link.text for link in node.select("a[href]")]))


def has_text_beside(root: Element, nodes: Iterable[Node], *, in_links: bool = True) -> bool:
    passed_over = set(nodes)
    waiting: list[Node] = [root]
    while waiting:
        node = waiting.pop()
        if node in passed_over:
            continue
        if isinstance(node, Text) and node.data.strip():
            return True
        if isinstance(node, Element) and (in_links or node.tag != "a"):
            waiting += node.children
    return False
