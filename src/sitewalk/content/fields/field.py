"""One `NAME=SELECTOR`, and its value in a part of a page."""

import math
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from turbohtml import Node, XPathString

from sitewalk.content.fields.addresses import Addresses
from sitewalk.content.fields.texts import is_preformatted, markdown_of, text_of
from sitewalk.parse.document import Document, Element, one_line
from sitewalk.parse.json_ld import JsonPath, StructuredData
from sitewalk.parse.selectors import Attribute, Result, Selector

ALL_MATCHES = "[]"
JSON_LD = "jsonld:"

_MARKUP = re.compile(r"(.*?)\s*/?(?<!\\)@(html|markdown)", re.DOTALL)
_FOR_MACHINES = re.compile(r"@(?:content|value|data-[\w-]+)\)?$", re.IGNORECASE)
_LINK_ATTRIBUTE = re.compile(r"@[\w:-]*(?:href|url|link|value)[\w-]*(?:$|[),])", re.IGNORECASE)


class Scope:
    """The page, or the part of it, that one record is read from."""

    def __init__(self, root: Document | Element, addresses: Addresses, *, absolute: bool) -> None:
        self.root, self.addresses, self.absolute = root, addresses, absolute

    @cached_property
    def data(self) -> StructuredData:
        return StructuredData(self.root)


class Field:
    """Raises InputError at once if its selector is not valid."""

    def __init__(self, name: str, selector: str) -> None:
        self.name = name.removesuffix(ALL_MATCHES)
        self.is_list = name != self.name
        self.text = selector = selector.strip()
        self.details: list[Field] = []  # those that are read from the page that it links to
        markup = _MARKUP.fullmatch(selector)
        self._markup = markup[2] if markup else None
        self.source: JsonPath | Selector
        if selector.lower().startswith(JSON_LD):
            self.source = JsonPath(selector[len(JSON_LD) :])
        else:
            self.source = Selector((markup[1] or ".") if markup else selector)

    @property
    def can_link(self) -> bool:
        """Whether it gives what may be the address of a page."""
        return isinstance(self.source, JsonPath) or bool(_LINK_ATTRIBUTE.search(self.text))

    @property
    def is_for_machines(self) -> bool:
        """Such a number has a decimal point, whatever the page's language."""
        return isinstance(self.source, JsonPath) or bool(_FOR_MACHINES.search(self.text))

    def with_details(self) -> Iterator["Field"]:
        yield self
        for detail in self.details:
            yield from detail.with_details()

    def value(self, scope: Scope) -> Any:
        """The first match, or None. For `NAME[]`, the list of all."""
        if isinstance(self.source, JsonPath):
            values = self._json_values(self.source, scope)
        else:
            results = self.source.results(scope.root)
            values = (self._value_of(result, scope) for result in results)
        if self.is_list:
            return [value for value in values if value not in ("", None)]
        return next(values, None)

    def _json_values(self, path: JsonPath, scope: Scope) -> Iterator[Any]:
        name = next((step for step in reversed(path.steps) if not step.isdecimal()), "")
        for value in path.values(scope.data):
            if not (scope.absolute and isinstance(value, str)):
                yield value
            elif self.details:
                yield scope.addresses.resolved(value)
            else:
                yield scope.addresses.in_property(name, value)

    def _value_of(self, result: Result, scope: Scope) -> Any:
        match result:
            case Document() if result.root is not None:
                return self._of_element(result.root, scope)
            case Element():
                return self._of_element(result, scope)
            case Node():
                return one_line(result.text)
            case XPathString() if is_preformatted(result.getparent()):
                return str(result)
            case Attribute() | str() if scope.absolute and self.details:
                return scope.addresses.resolved(_as_written(result))
            case Attribute() if scope.absolute:
                return scope.addresses.in_attribute(*result)
            case Attribute() | str():
                return _as_written(result)
            case float() if result.is_integer():
                return int(result)
            case float() if not math.isfinite(result):  # as `number()` gives for words
                return None
        return result

    def _of_element(self, element: Element, scope: Scope) -> str:
        if self._markup == "markdown":
            return markdown_of(element, scope.addresses.base)
        if self._markup == "html":
            return scope.addresses.in_markup(element) if scope.absolute else element.html
        return text_of(element)


def _as_written(result: Attribute | str) -> str:
    return result.value if isinstance(result, Attribute) else one_line(result)
