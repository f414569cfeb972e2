"""`--absolute`: which values are addresses, and where they lead."""

import copy
import re

from sitewalk.parse.document import Document, Element, base_url
from sitewalk.parse.images import is_no_address, split_srcset
from sitewalk.urls.resolving import absolute

# The names of attributes, of JSON-LD properties, and of what a `meta` element states.
_NAMES_AN_ADDRESS = re.compile(
    r"(?:.*(?:href|src|url|uri|link|image|logo)|action|cite|data|data-original|poster"
    r"|@id|item|sameas|mainentityofpage)",
    re.IGNORECASE,
)
_MAY_HOLD_ANYTHING = re.compile(r"content|value|data-.*")
_PATH = re.compile(r"\.{0,2}/\S*")


class Addresses:
    def __init__(self, document: Document, url: str) -> None:
        self.base = base_url(document, url)
        self._encoding = document.encoding or "utf-8"

    def resolved(self, href: str) -> str:
        return absolute(href, self.base, self._encoding) if href else href

    def in_attribute(self, element: Element, name: str, value: str) -> str:
        if name.endswith("srcset"):
            candidates = split_srcset(value)
            return ", ".join(
                f"{self.resolved(url)} {size.strip()}".strip() for _, url, size in candidates
            )
        if not _MAY_HOLD_ANYTHING.fullmatch(name):
            return self.resolved(value) if _NAMES_AN_ADDRESS.fullmatch(name) else value
        if name == "content":
            name = next(filter(None, map(element.attr, ("property", "itemprop", "name"))), name)
        return self.in_property(name, value)

    def in_property(self, name: str, value: str) -> str:
        """Its name says that it is an address, or it begins like a path."""
        is_named = _NAMES_AN_ADDRESS.fullmatch(name) and not is_no_address(value)
        return self.resolved(value) if is_named or _PATH.fullmatch(value) else value

    def in_markup(self, element: Element) -> str:
        own = copy.deepcopy(element)
        for each in (own, *own.select("*")):
            for name in list(each.attrs):
                written = (each.attr(name) or "").strip()
                if (value := self.in_attribute(each, name, written)) != written:
                    each.attrs[name] = value
        return own.html
