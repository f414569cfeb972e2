"""A page as a row of segments, each of which can be kept or removed without harm to the markup."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from turbohtml import Node, Text

from sitewalk.parse.document import Element
from sitewalk.parse.visible import BLOCKS, squeezed


@dataclass(eq=False)
class Segment:
    """The text and images from one edge of a block to the next: a paragraph, heading or cell."""

    block: Element
    leaves: list[Text | Element] = field(default_factory=list)
    size: int = 0  # in characters other than white space
    linked_size: int = 0

    @property
    def text(self) -> str:
        return "".join(leaf.text for leaf in self.leaves)

    @property
    def is_image(self) -> bool:
        return self.size == 0  # a segment with neither text nor image is never listed

    @property
    def is_link(self) -> bool:
        return self.linked_size > 0.75 * self.size


def split_into_segments(body: Element) -> list[Segment]:
    """Those that show something, in reading order."""
    linked = inside(body, "a[href]")
    segments = [Segment(body)]
    # A stack in place of recursion. A segment on it is the one that starts after a block.
    stack: list[Node | Segment] = [body]
    while stack:
        item = stack.pop()
        current = segments[-1]
        if isinstance(item, Segment):
            segments.append(item)
        elif isinstance(item, Text):
            size = len(squeezed(item.data))
            current.leaves.append(item)
            current.size += size
            if item.parent in linked:
                current.linked_size += size
        elif isinstance(item, Element):
            if item.tag == "img":
                current.leaves.append(item)
            elif item.tag in BLOCKS:
                stack.append(Segment(current.block))
                segments.append(Segment(item))
            stack.extend(reversed(item.children))
    return [
        segment
        for segment in segments
        if segment.size or any(isinstance(leaf, Element) for leaf in segment.leaves)
    ]


def inside(root: Element, selector: str) -> set[Element]:
    """The elements that match, and all those in them."""
    found: set[Element] = set()
    for match in root.select(selector):
        if match not in found:
            found.update(match.iter_elements(include_self=True))
    return found


def with_ancestors(nodes: Iterable[Node]) -> set[Node]:
    found: set[Node] = set()
    for start in nodes:
        node: Node | None = start
        while node is not None and node not in found:
            found.add(node)
            node = node.parent
    return found


def totals(root: Element, amounts: Mapping[Segment, int]) -> Counter[Node | None]:
    """For each element, the sum of the amounts of the segments in it."""
    total: Counter[Node | None] = Counter()
    for segment, amount in amounts.items():
        total[segment.block] += amount
    for element in reversed(list(root.iter_elements())):
        total[element.parent] += total[element]
    return total


def keep_only(region: Element, segments: list[Segment], kept: set[Segment]) -> None:
    """Remove the other segments, the elements that this empties, and all that is round `region`."""
    staying = with_ancestors(leaf for segment in kept for leaf in segment.leaves)
    going = with_ancestors(leaf for each in segments if each not in kept for leaf in each.leaves)
    for wrapper in (region, *region.ancestors):
        if isinstance(wrapper, Element) and wrapper.tag not in ("html", "body"):
            going.update(wrapper.previous_siblings, wrapper.next_siblings)
    for node in [node for node in going - staying if node.parent in staying]:
        node.extract()
