"""Finished blocks, and the lists and quotations that hold them."""

import re
from typing import NamedTuple

from sitewalk.parse.document import Element

_LINE_START = re.compile(r"\n(?=[^\n])")
_NUMBER = re.compile(r"[0-9]{1,8}")


class Block(NamedTuple):
    markdown: str
    text: str
    heading: Element | None = None


def quoted(markdown: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in markdown.split("\n"))


def marked(markdown: str, marker: str) -> str:
    """As a list item."""
    return marker + _LINE_START.sub("\n" + " " * len(marker), markdown)


def as_quotation(blocks: list[Block]) -> list[Block]:
    if not _can_nest(blocks):
        return blocks
    return [Block(quoted("\n\n".join(block.markdown for block in blocks)), text_in(blocks))]


def as_item(blocks: list[Block], marker: str) -> list[Block]:
    if not _can_nest(blocks):
        return blocks
    markdown = blocks[0].markdown
    for block in blocks[1:]:
        # Only a list that counts from one can follow a paragraph at once.
        is_tight = (
            len(blocks) == 2 and "\n" not in markdown and block.markdown.startswith(("- ", "1. "))
        )
        markdown += ("\n" if is_tight else "\n\n") + block.markdown
    return [Block(marked(markdown, marker), text_in(blocks))]


def as_list(items: list[Block]) -> list[Block]:
    if not _can_nest(items):
        return items
    gap = "\n\n" if any("\n\n" in item.markdown for item in items) else "\n"
    return [Block(gap.join(item.markdown for item in items), text_in(items))]


def number_in(element: Element, attribute: str, default: int) -> int:
    value = element.attr(attribute)
    return int(value) if value and _NUMBER.fullmatch(value) else default


def _can_nest(blocks: list[Block]) -> bool:
    """A heading starts a section, so it cannot stay inside anything."""
    return bool(blocks) and not any(block.heading for block in blocks)


def text_in(blocks: list[Block]) -> str:
    return "\n".join([block.text for block in blocks if block.text])
