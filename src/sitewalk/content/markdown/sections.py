"""A page's content, cut at its headings."""

from typing import NamedTuple

from sitewalk.content.markdown.blocks import Block, text_in
from sitewalk.content.markdown.code import remove_decoration
from sitewalk.content.markdown.escaping import paragraph_markdown
from sitewalk.content.markdown.formulas import rewrite_formulas
from sitewalk.content.markdown.headings import prepare_headings
from sitewalk.content.markdown.links import Links
from sitewalk.content.markdown.tidying import remove_control_characters, tidy
from sitewalk.content.markdown.writer import Writer
from sitewalk.parse.document import Element, one_line


class Section(NamedTuple):
    level: int  # 1 to 6, or 0 for what stands before the first heading
    heading: str
    anchor: str | None  # the id that leads to the heading, not URL-encoded
    markdown: str  # it begins with the heading
    text: str


def write_sections(root: Element, base: str) -> list[Section]:
    """Changes the tree. A page's Markdown is that of its sections, with blank lines between."""
    links = Links(base)
    remove_control_characters(root)
    shown = root.text
    remove_decoration(root)
    tidy(root)
    anchors = prepare_headings(root, links)
    rewrite_formulas(root)
    root.strip_tags("span:not([class*=line]), wbr").normalize()  # fewer nodes to walk
    groups: list[list[Block]] = []
    for block in Writer(links).blocks([root]):
        if block.heading or not groups:
            groups.append([])
        groups[-1].append(block)
    if not groups and (text := one_line(shown)):  # it all stood in buttons or the like
        return [Section(0, "", None, paragraph_markdown(text), text)]
    return [_section(blocks, anchors) for blocks in groups]


def _section(blocks: list[Block], anchors: dict[Element, str]) -> Section:
    markdown = "\n\n".join([block.markdown for block in blocks])
    text = text_in(blocks)
    if heading := blocks[0].heading:
        return Section(int(heading.tag[1]), blocks[0].text, anchors.get(heading), markdown, text)
    return Section(0, "", None, markdown, text)
