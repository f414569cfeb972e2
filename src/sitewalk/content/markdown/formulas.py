"""Exponents, indices, footnote marks and mathematics, as text that keeps their meaning."""

import re

from turbohtml import Text

from sitewalk.content.markdown.drafts import printable, verbatim
from sitewalk.parse.document import Element, one_line
from sitewalk.parse.visible import RAISED_OR_LOWERED, is_all_text_of

# These read the same on the line, unlike the 3 of 10³.
_NEEDS_NO_MARK = re.compile(r"\[.*\]|[*†‡§¶®™©]*|st|nd|rd|th")
_NOTE_LINKS = "a.footnote-reference, a.footnote-ref, a[role=doc-noteref], sup > a[href*='#']"
# Each holds a formula twice: as MathML, and as drawn.
_RENDERED = ".katex, mjx-container, .MathJax, .MathJax_SVG, .MathJax_CHTML, .mwe-math-element"
_TEX_SOURCE = re.compile(r"\\\((.*)\\\)|\\\[(.*)\\\]|(\\begin\{.*)")
# TeX ignores a space here, and without one Markdown would see a tag or a link.
_LOOKS_LIKE_MARKUP = re.compile(r"(?<=<)(?=\S)|(?<=\])(?=\()")
_MATHML_SCRIPTS = {"msup": ["sup"], "msub": ["sub"], "msubsup": ["sub", "sup"]}


def rewrite_formulas(root: Element) -> None:
    for math in list(root.iter_elements("math", include_self=True)):
        _rewrite_mathml(math)
    for element in root.select(f".math, .arithmatex, {_NOTE_LINKS}"):
        text = one_line(element.text)
        if found := _TEX_SOURCE.fullmatch(text):
            _write_tex(element, found[1] or found[2] or found[3] or "", not found[1])
        elif element.tag == "a" and text.isdigit():
            element.text = f"[{text}]"
    for script in reversed(list(root.iter_elements(("sup", "sub")))):  # the inner ones first
        _rewrite_script(script)


def _rewrite_script(script: Element) -> None:
    text, forms = script.text.strip(), RAISED_OR_LOWERED[script.tag]
    if _NEEDS_NO_MARK.fullmatch(text):
        return
    link = script.closest("a[href*='#']")
    if link and script.tag == "sup" and text.isdigit() and is_all_text_of(link, script):
        script.text = f"[{text}]"  # a footnote's mark, which is no exponent
    elif all(character in forms for character in text):
        for node in script.descendants:
            if isinstance(node, Text):
                node.data = "".join(forms.get(character, character) for character in node.data)
    else:
        script.insert(0, Text(verbatim(f"<{script.tag}>")))
        script.append(Text(verbatim(f"</{script.tag}>")))


def _rewrite_mathml(math: Element) -> None:
    whole = math.closest(_RENDERED) or math
    annotation = math.select_one("annotation[encoding*='tex' i]")
    if tex := annotation.text if annotation else math.attr("alttext"):
        _write_tex(whole, one_line(printable(tex)), math.attr("display") == "block")
        return
    math.remove("annotation, annotation-xml")
    for element in math.select("msup, msub, msubsup, mfrac, msqrt, mroot, mtd"):
        _spell_out(element)
    if whole != math:
        math.extract()
        whole.clear()
        whole.append(math)


def _spell_out(element: Element) -> None:
    """What MathML says by position alone."""
    parts = [child for child in element.children if isinstance(child, Element)]
    if element.tag in _MATHML_SCRIPTS:
        for part, tag in zip(parts[1:], _MATHML_SCRIPTS[element.tag], strict=False):
            part.wrap(Element(tag))
        return
    before, between, after = {
        "mfrac": ("(", ")/(", ")"),
        "msqrt": ("√(", "", ")"),
        "mroot": ("root(", ", ", ")"),
        "mtd": (" ", "", " "),
    }[element.tag]
    element.insert(0, Text(before))
    for part in parts[1:]:
        part.insert_before(Text(between))
    element.append(Text(after))


def _write_tex(element: Element, tex: str, is_displayed: bool) -> None:
    dollars = "$$" if is_displayed else "$"
    tex = _LOOKS_LIKE_MARKUP.sub(" ", tex.strip()).replace("`", "‘")
    element.text = verbatim(f"{dollars}{tex}{dollars}") if tex else ""
    element.tag = "div" if is_displayed else "span"
