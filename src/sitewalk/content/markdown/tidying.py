"""Rewrites a tree's rarer elements as the few that the writer knows."""

from itertools import takewhile

from turbohtml import Text

from sitewalk.content.markdown.drafts import UNWANTED, printable
from sitewalk.parse.document import Element
from sitewalk.parse.visible import ANY_HEADING

_NOT_PROSE = ("select", "datalist", "audio", "video", "script", "style", "title", "desc", "rp")
_AROUND = {
    "q": ("“", "”"),
    "rt": ("(", ")"),
    **dict.fromkeys(("label", "button", "text"), (" ", " ")),  # `text` is a drawing's
}
_LABELS = "[role=tab], [aria-expanded], [aria-controls], [class*=accordion]"
_TAB_ROWS = "[role=tablist], .tabbed-labels"  # the classes are those of PyMdown
_TAB_PANELS = "[role=tabpanel], .tabbed-block"
_SIGNATURES = "dt.sig, div.member-signature, div.type-signature"  # of Sphinx and Javadoc


def remove_control_characters(root: Element) -> None:
    if UNWANTED.search(root.text):
        for node in root.descendants:
            if isinstance(node, Text) and UNWANTED.search(node.data):
                node.data = printable(node.data.replace("\r\n", "\n"))


def tidy(root: Element) -> None:
    _label_tabs(root)
    for element in list(root.iter_elements((*_NOT_PROSE, *_AROUND))):
        if element.tag in _NOT_PROSE:
            element.replace_with(Text(" " if element.tag == "select" else ""))
        elif element.tag == "button" and not _is_label(element):
            element.replace_with(Text("" if element.closest("pre") else " "))
        else:
            before, after = _AROUND[element.tag]
            element.insert(0, Text(before))
            element.append(Text(after))
    for element in root.select(f"{_SIGNATURES}, div.summary-table, a[role=tab], span[role=tab]"):
        if element.has_class("summary-table"):  # Javadoc's grid
            element.tag = "div" if element.select_one("table") else "table"
        elif element.attr("role") == "tab":
            element.insert_after(Text(" "))
        else:
            element.remove(".viewcode-link")
            element.wrap_children(Element("code"))


def _label_tabs(root: Element) -> None:
    """Move each tab's name from the row of names to the start of its panel."""
    for row in root.select(_TAB_ROWS):
        names = row.select("[role=tab], label")
        following = (each for each in row.next_siblings if isinstance(each, Element))
        panels = list(takewhile(lambda each: not each.matches(_TAB_ROWS), following))
        if len(panels) == 1:  # a box round them all
            panels = [each for each in panels[0].children if isinstance(each, Element)]
        panels = [each for each in panels if each.matches(_TAB_PANELS)]
        if names and len(names) == len(panels):
            for name, panel in zip(names, panels, strict=True):
                panel.insert(0, Element("dt", children=[Text(name.text)]))
            row.extract()


def _is_label(button: Element) -> bool:
    """It names a tab, a fold or a column, and is not only there to be pressed."""
    if button.closest("pre"):
        return False
    if button.matches(_LABELS) or button.select_one(ANY_HEADING):
        return True
    beside = (button.previous_sibling, button.next_sibling)
    if all(isinstance(node, Text) and node.data.strip() for node in beside):  # amid a sentence
        return True
    title = button.closest(f"{ANY_HEADING}, dt, th, summary")
    return title is not None and title.text.strip() == button.text.strip()
