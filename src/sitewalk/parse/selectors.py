"""Selectors as users type them: CSS, with `@attr` for an attribute, or XPath."""

import re
from typing import TypeGuard

from turbohtml import Node, XPathString

from sitewalk.errors import InputError
from sitewalk.parse.document import Document, Element, one_line, parse_html
from sitewalk.parse.visible import element_text

_XPATH = re.compile(
    r"/|\./|\.\.|\.$|\(|[a-z-]+\(|[a-z-]*(?:sibling|ancestor|parent|descendant|child|self)::|[\w*]+/"
)
_ATTRIBUTE = re.compile(r"(.*?)\s*(?<!\\)@([\w:.-]+)", re.DOTALL)
Value = str | float | bool | None


def check_css(css: str) -> None:
    try:
        parse_html(b"").select(css)
    except ValueError as error:
        raise InputError(f"“{css}” is not a valid CSS selector: {error}.") from None


class Selector:
    """Raises InputError at once if it is not valid."""

    def __init__(self, text: str) -> None:
        self.text = text = text.strip()
        self._is_xpath = bool(_XPATH.match(text))
        with_attribute = _ATTRIBUTE.fullmatch(text)
        self._css = with_attribute[1] if with_attribute else text
        self.attribute = with_attribute[2].lower() if with_attribute else None
        if self._is_xpath:
            self._xpath(parse_html(b""))
        elif "::text" in text or "::attr" in text:
            raise InputError(f"In “{text}”, leave out ::text, and write ::attr(href) as @href.")
        elif self._css or not self.attribute:
            check_css(self._css)

    def elements(self, root: Document | Element) -> list[Element]:
        if self._is_xpath:
            found = self._xpath(root)
            if not isinstance(found, list):
                return []
            owners = (each.getparent() if _is_attribute(each) else each for each in found)
            return [each for each in owners if isinstance(each, Element)]
        if not self._css:
            return [root] if isinstance(root, Element) else []
        matches = root.select(self._css)
        return matches or ([root] if isinstance(root, Element) and root.matches(self._css) else [])

    def value(self, root: Document | Element) -> Value:
        """The first match's text or attribute, or what an XPath expression computes."""
        if self._is_xpath:
            found = self._xpath(root)
            first = next(iter(found), None) if isinstance(found, list) else found
            if isinstance(first, Node):
                return element_text(first) if isinstance(first, Element) else one_line(first.text)
            if isinstance(first, float) and first.is_integer():
                return int(first)
            return one_line(first) if isinstance(first, str) else first
        elements = self.elements(root)
        if self.attribute is None:
            return element_text(elements[0]) if elements else None
        values = (element.attr(self.attribute) for element in elements)
        return next((value.strip() for value in values if value is not None), None)

    def _xpath(self, root: Node) -> list[Node | str] | float | bool | str:
        try:
            return root.xpath(self.text, smart_strings=True)
        except (ValueError, TypeError) as error:
            raise InputError(f"“{self.text}” is not valid XPath: {error}.") from None


def _is_attribute(found: object) -> TypeGuard[XPathString]:
    return isinstance(found, XPathString) and found.is_attribute


def table_choice(which: int | str) -> int | str:
    """An index, or a selector that is known to be valid."""
    if isinstance(which, int) or which.strip().removeprefix("-").isdecimal():
        return int(which)
    check_css(which)
    return which
