"""An element as one value: its text, or its Markdown. The page is not changed."""

import copy

from turbohtml import Text

from sitewalk.content.markdown import write_sections
from sitewalk.content.markdown.code import code_text, remove_decoration
from sitewalk.content.unseen import remove_unseen
from sitewalk.parse.document import Element, one_line
from sitewalk.parse.visible import element_text, unseen_elements

_PREFORMATTED = "pre, textarea"
_PLACE_OF_CODE = "\0"  # the parser leaves none in a text


def text_of(element: Element) -> str:
    """What is visible, on one line. Only preformatted text keeps its lines and indentation."""
    is_code = is_preformatted(element)
    if not is_code and element.select_one("pre") is None:
        return element_text(element)
    root = Element("pre" if is_code and element.tag != "pre" else "div")
    root.append(own := copy.deepcopy(element))
    for unseen in unseen_elements(own):
        unseen.extract()
    remove_decoration(root)
    return code_text(root) if is_code else _prose_and_code(root)


def is_preformatted(element: Element) -> bool:
    return element.closest(_PREFORMATTED) is not None


def _prose_and_code(root: Element) -> str:
    blocks = []
    for pre in root.select("pre:not(pre *)"):
        blocks.append(code_text(pre))
        pre.replace_with(Text(_PLACE_OF_CODE))
    first, *rest = map(one_line, element_text(root).split(_PLACE_OF_CODE))
    parts = [first, *(part for pair in zip(blocks, rest, strict=True) for part in pair)]
    return "\n".join(filter(None, parts))


def markdown_of(element: Element, base: str) -> str:
    root = Element("pre" if element.tag != "pre" and is_preformatted(element) else "div")
    root.append(own := copy.deepcopy(element))
    remove_unseen(own)
    return "\n\n".join(section.markdown for section in write_sections(root, base))
