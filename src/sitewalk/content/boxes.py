"""A page as nested boxes, as CSS sees it: block elements, and the runs of text between them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from turbohtml import Node, Text

from sitewalk.parse.document import Element
from sitewalk.parse.visible import BLOCKS

MIN_SIBLINGS = 3  # what fewer pages have in common may be chance

_INLINE_BLOCKS = frozenset({"button", "text", "textarea", "option"})
_BLOCKS = BLOCKS - _INLINE_BLOCKS | {"tbody", "thead", "tfoot"}
_ANY_BLOCK = ", ".join(sorted(_BLOCKS))
_OPENING_LENGTH = 60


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
        return ""

    def prose(self) -> int:
        return sum(map(prose_ink, self.nodes))

    def count_links(self) -> int:
        elements = (node for node in self.nodes if isinstance(node, Element))
        return sum(len(list(each.iter_elements("a", include_self=True))) for each in elements)

    def signature(self, name_counts: Mapping[str, int]) -> str:
        """Its tag, and the names that it has on other pages too: `post`, but not `post-45`."""
        if self.element is None:
            return ""
        counts = {name: name_counts.get(name, 0) for name in names_of(self.element)}
        enough = max(MIN_SIBLINGS, max(counts.values(), default=0) / 2)
        return self.tag + "".join([name for name, count in counts.items() if count >= enough])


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
