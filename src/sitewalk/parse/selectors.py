"""Selectors as users type them: CSS, with `@attr` for an attribute, or XPath."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeGuard

from turbohtml import Node, XPathString

from sitewalk.errors import InputError
from sitewalk.parse.document import Document, Element, one_line, parse_html

_XPATH = re.compile(
    r"/|\./|\.\.|\.$|\(|[a-z-]+\(|[a-z-]*(?:sibling|ancestor|parent|descendant|child|self)::|[\w*]+/"
)
_ATTRIBUTE = re.compile(r"(.*?)\s*(?<!\\)@([\w:.-]+)", re.DOTALL)


class Attribute(NamedTuple):
    element: Element
    name: str
    value: str


Result = Node | Attribute | str | float | bool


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
        return (root.select(self._css) if self._css else []) or self._root_itself(root)

    def results(self, root: Document | Element) -> Iterator[Result]:
        """The matches or their attributes, in order; or what an XPath expression computes."""
        if self._is_xpath:
            found = self._xpath(root)
            for each in found if isinstance(found, list) else [found]:
                if _is_attribute(each):
                    yield Attribute(each.getparent(), each.attrname or "", one_line(each))
                else:
                    yield each
            return
        for element in self._lazily(root):
            if self.attribute is None:
                yield element
            elif (value := element.attr(self.attribute)) is not None:
                yield Attribute(element, self.attribute, value.strip())

    def _lazily(self, root: Document | Element) -> Iterator[Element]:
        """Most callers want only the first, which takes no walk through the whole page."""
        first = root.select_one(self._css) if self._css else None
        if first is None:
            yield from self._root_itself(root)
        else:
            yield first
            yield from root.select(self._css)[1:]

    def _root_itself(self, root: Document | Element) -> list[Element]:
        if isinstance(root, Element) and (not self._css or root.matches(self._css)):
            return [root]
        return []

    def _xpath(self, root: Node) -> list[Node | str] | float | bool | str:
        try:
            return root.xpath(self.text, smart_strings=True)
        except (ValueError, TypeError) as error:
            raise InputError(f"“{self.text}” is not valid XPath: {error}.") from None


def _is_attribute(found: object) -> TypeGuard[XPathString]:
    return isinstance(found, XPathString) and found.is_attribute
