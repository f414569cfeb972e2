"""Code blocks, without what highlighters add to them."""

import re
from collections.abc import Callable
from functools import cache
from itertools import islice

from turbohtml import Node, Text

from sitewalk.content.markdown.drafts import LINE_END, plain
from sitewalk.content.markdown.escaping import backticks_around
from sitewalk.parse.document import Element
from sitewalk.parse.visible import ANY_HEADING

_GUTTERS = (
    ".linenos, .lineno, .ln, .lnt, [class*='gutter'], .hljs-ln-numbers, [class*='line-number'], "
    "[class*='linenumber' i], [style*='user-select'][style*='none'], td[class*='lines']"
)
_NUMBERS = re.compile(r"\s*[0-9][0-9\s]*")
_COPY_CLASS = re.compile(r"copy[-_]*(?:btn|button)", re.IGNORECASE)
_COPY_TEXT = re.compile(r"(?:\s*(?:copy|copied|code|to|clipboard)!?)+\s*", re.IGNORECASE)
_LINES = f"div, p, li, dt, dd, td, th, blockquote, pre, {ANY_HEADING}, .line, .token-line"
_SPARE_LINE_END = re.compile(f"(?<![^\n]){LINE_END}+")
_LINE_END = re.compile(f"{LINE_END}+\n?")
_LEADING_BLANK_LINES = re.compile(r"\A\s*\n")
_LANGUAGE_CLASS = re.compile(
    r"(?<!\S)(?:(?:language|lang|highlight-source|highlight-text|highlight|mw-highlight-lang)-"
    r"|brush:\s*|sourceCode\s+(?:numberSource\s+)?)([\w+#.-]+)"
)
_DOCUTILS_CLASS = re.compile(r"code\s+([\w+#.-]+)")
_NAME = re.compile(r"[\w+#.-]{1,30}")
_NO_LANGUAGE = re.compile(
    r"default|none|nohighlight|undefined|auto|plain|literal-block|notranslate|highlight|"
    r"wrap(?:per)?|container|block"
)
_WRAPPERS_ASKED = 7  # with line numbers, a table stands between the code and its language


def remove_decoration(root: Element) -> None:
    """Line numbers and copy buttons, in a code block or beside it."""
    for fragment in root.select("div.fragment:has(> div.line)"):  # Doxygen's code blocks
        fragment.tag = "pre"
    if root.tag != "pre" and not root.select_one("pre"):
        return
    holds_code = cache(lambda node: node is not None and node.select_one("pre") is not None)
    for gutter in root.select(_GUTTERS):
        if _is_gutter(gutter, holds_code):
            gutter.extract()
    for button in root.select("[class*='copy' i], [class*='clipboard' i]"):
        is_button = _COPY_CLASS.search(button.attr("class") or "")
        if (is_button or _COPY_TEXT.fullmatch(button.text)) and not button.select_one("pre, code"):
            button.extract()


def _is_gutter(element: Element, holds_code: Callable[[Node | None], bool]) -> bool:
    """A highlighter's classes are also found on the code itself, which may well be a number."""
    if element.tag in ("pre", "code") or not _NUMBERS.fullmatch(element.text):
        return False
    if element.closest("pre"):
        return True
    if element.select_one("pre"):
        return element.tag == "td"
    return holds_code(element.parent)


def code_text(pre: Element) -> str:
    for line_break in pre.select("br"):
        line_break.replace_with(Text("\n"))
    lines = pre.select(_LINES)
    for line in lines:
        line.insert_before(Text(LINE_END))
        line.append(Text(LINE_END))
    text = pre.text
    if lines:  # some have a newline of their own, and some have not
        text = _LINE_END.sub("\n", _SPARE_LINE_END.sub("", text))
    return _LEADING_BLANK_LINES.sub("", plain(text).replace("\xa0", " ").rstrip())


def fenced(code: str, pre: Element) -> str:
    fence = backticks_around(code, 3)
    return f"{fence}{_language(pre)}\n{code}\n{fence}"


def _language(pre: Element) -> str:
    """The nearest name counts, even if it says that there is no language."""
    for element in (pre.select_one("code"), pre, *islice(pre.ancestors, _WRAPPERS_ASKED)):
        if not isinstance(element, Element) or element.tag in ("html", "body"):
            continue
        classes = element.attr("class") or ""
        found = _LANGUAGE_CLASS.search(classes)
        if not found and element == pre:
            found = _DOCUTILS_CLASS.match(classes)
        name = found[1] if found else element.attr("data-lang") or element.attr("data-language")
        if name and _NAME.fullmatch(name):
            # Round prose, `lang-en` or `highlight-box` names no programming language.
            holds_prose = not element.closest("pre") and element.select_one("p")
            return "" if holds_prose or _NO_LANGUAGE.fullmatch(name.lower()) else name.lower()
    return ""
