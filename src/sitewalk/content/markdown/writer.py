"""Walks a tidied tree once, and gives its blocks."""

import re
from collections.abc import Callable, Sequence

from turbohtml import Node, Text

from sitewalk.content.markdown import drafts
from sitewalk.content.markdown.blocks import Block, as_item, as_list, as_quotation, number_in
from sitewalk.content.markdown.code import code_text, fenced
from sitewalk.content.markdown.drafts import BLOCK_END, CODE, EMPHASIS, LINE_END, STRONG, STRUCK
from sitewalk.content.markdown.escaping import inline_markdown, paragraph_markdown
from sitewalk.content.markdown.links import Links
from sitewalk.content.markdown.tables import data_rows, write_table
from sitewalk.parse.document import Element, one_line
from sitewalk.parse.visible import BLOCKS, HEADINGS

_BLOCKS = BLOCKS - {"button", "text"} | {"dir", "search"}
_ANY_LINE_END = ", ".join(["br", *_BLOCKS])
_STYLES = {
    **dict.fromkeys(("b", "strong", "dt", "summary"), STRONG),
    **dict.fromkeys(("i", "em"), EMPHASIS),
    **dict.fromkeys(("s", "del", "strike"), STRUCK),
}
_DEEPEST_NESTING = 9  # of lists and quotations; renderers give up soon after
_CLOSING_HASHES = re.compile(r"(?<!\S)(?=#+$)")


class Writer:
    """Each `_write_` method says whether it wrote the element. If not, its children are walked.

    Those that recurse decline inside their own kind, or beyond a depth, so the stack stays small.
    """

    def __init__(self, links: Links) -> None:
        self._links = links
        self._blocks: list[Block] = []
        self._draft: list[str] = []  # the paragraphs since the last block
        self._nesting = 0
        self._in_line = False  # in a heading or a cell, which can hold no block
        self._in_code = self._in_link = self._in_style = False

    def blocks(self, nodes: Sequence[Node]) -> list[Block]:
        self._end_paragraphs()
        outer, self._blocks = self._blocks, []
        self._walk(nodes)
        self._end_paragraphs()
        inner, self._blocks = self._blocks, outer
        return inner

    def _walk(self, nodes: Sequence[Node]) -> None:
        pending: list[Node | None] = [*reversed(nodes)]  # None is the end of a block
        while pending:
            node = pending.pop()
            if type(node) is Text:
                self._draft.append(node.data)
            elif type(node) is Element:
                tag = node.tag
                if tag in _BLOCKS:
                    self._draft.append(BLOCK_END)
                    pending.append(None)
                if tag not in _WRITERS or not _WRITERS[tag](self, node):
                    pending += node.children[::-1]
            elif node is None:
                self._draft.append(BLOCK_END)

    def _end_paragraphs(self) -> None:
        if draft := "".join(self._draft).strip():
            draft = drafts.as_paragraphs(draft)
            self._blocks.append(Block(paragraph_markdown(draft), _text_lines(drafts.plain(draft))))
        self._draft = []

    def _add(self, blocks: list[Block]) -> None:
        self._end_paragraphs()
        self._blocks += blocks

    def _inside(self, element: Element) -> str:
        """The draft of an inline element. If it holds blocks, it is what follows the last one."""
        children = element.children
        if len(children) == 1 and type(only := children[0]) is Text:
            return only.data
        draft, start = self._draft, len(self._draft)
        self._walk(children)
        if self._draft is not draft:
            draft, start = self._draft, 0
        inside = "".join(draft[start:])
        del draft[start:]
        return inside

    def _line(self, element: Element) -> str:
        self._in_line = True
        draft = self._inside(element)
        self._in_line = False
        return draft

    def _write_break(self, _: Element) -> bool:
        self._draft.append(LINE_END)
        return True

    def _write_image(self, image: Element) -> bool:
        if not self._in_code:
            self._draft.append(self._links.image(image))
        return True

    def _write_link(self, link: Element) -> bool:
        if self._in_link or self._in_code or (href := link.attr("href")) is None:
            return False
        self._in_link = True
        draft = self._inside(link)
        self._in_link = False
        self._draft.append(self._links.link(draft, href))
        return True

    def _write_style(self, element: Element) -> bool:
        if self._in_style or self._in_code:
            return False
        self._in_style = True
        draft = self._inside(element)
        self._in_style = False
        self._draft.append(drafts.enclosed(draft, *_STYLES[element.tag]))
        return True

    def _write_code(self, code: Element) -> bool:
        """Code stays in one piece, so it keeps a link only if that is all it holds."""
        if self._in_code:
            return False
        if code.select_one("*") and code.select_one(_ANY_LINE_END):
            self._in_code = True
            draft = self._inside(code)
            self._in_code = False
        else:
            draft = code.text
        draft = drafts.enclosed(draft, *CODE)
        only = code[0] if len(code) == 1 and not self._in_link else None
        if type(only) is Element and only.tag == "a" and (href := only.attr("href")):
            draft = self._links.link(draft, href)
        self._draft.append(draft)
        return True

    def _write_heading(self, heading: Element) -> bool:
        if self._in_line:
            return False
        draft = one_line(self._line(heading))
        if text := one_line(drafts.plain(draft)):
            title = _CLOSING_HASHES.sub(r"\\", inline_markdown(draft))
            self._add([Block(f"{'#' * int(heading.tag[1])} {title}", text, heading)])
        else:
            self._draft.append(draft)
        return True

    def _write_pre(self, pre: Element) -> bool:
        if self._in_line:
            return self._write_code(pre)
        if code := code_text(pre):
            self._add([Block(fenced(code, pre), code)])
        return True

    def _write_table(self, table: Element) -> bool:
        if self._in_line or not (rows := data_rows(table)):
            return False
        for caption in table.select("caption"):
            self._draft += [self._line(caption), BLOCK_END]
        markdown, text = write_table(rows, self._line)
        if markdown:
            self._add([Block(markdown, _text_lines(text))])
        return True

    def _write_row(self, row: Element) -> bool:
        """In a layout table, cells that hold no blocks stay side by side."""
        cells = row.children
        if any(cell.select_one(_ANY_LINE_END) for cell in cells):
            return False
        for cell in cells:
            self._walk(cell.children if type(cell) is Element else [cell])
            self._draft.append(" ")
        return True

    def _write_quotation(self, quotation: Element) -> bool:
        if self._in_line or self._nesting == _DEEPEST_NESTING:
            return False
        self._add(as_quotation(self._nested(quotation.children)))
        return True

    def _write_list(self, element: Element) -> bool:
        if self._in_line or self._nesting == _DEEPEST_NESTING:
            return False
        # What stands between items, often a list, belongs to the item before it.
        groups: list[list[Node]] = [[]]
        for child in element.children:
            if type(child) is Element and child.tag == "li":
                groups.append([])
            groups[-1].append(child)
        self._add(self._nested(groups[0]))
        items, number = [], number_in(element, "start", 1)
        for group in groups[1:]:
            assert isinstance(group[0], Element)
            number = number_in(group[0], "value", number)
            items += as_item(self._nested(group), f"{number}. " if element.tag == "ol" else "- ")
            number += -1 if "reversed" in element.attrs and number else 1
        self._add(as_list(items))
        return True

    def _nested(self, nodes: Sequence[Node]) -> list[Block]:
        self._nesting += 1
        blocks = self.blocks(nodes)
        self._nesting -= 1
        return blocks


def _text_lines(text: str) -> str:
    """An image leaves a gap behind."""
    while "  " in text:
        text = text.replace("  ", " ")
    if "\n" not in text:
        return text.strip()
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))


_WRITERS: dict[str, Callable[[Writer, Element], bool]] = {
    "a": Writer._write_link,
    "blockquote": Writer._write_quotation,
    "br": Writer._write_break,
    "img": Writer._write_image,
    "pre": Writer._write_pre,
    "table": Writer._write_table,
    "tr": Writer._write_row,
    **dict.fromkeys(("code", "kbd", "samp", "tt"), Writer._write_code),
    **dict.fromkeys(("ul", "ol", "menu"), Writer._write_list),
    **dict.fromkeys(HEADINGS, Writer._write_heading),
    **dict.fromkeys(_STYLES, Writer._write_style),
}
