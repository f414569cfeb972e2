"""Named values from a page, by selectors."""

from collections.abc import Mapping

from sitewalk.errors import InputError
from sitewalk.parse.document import parse_page
from sitewalk.parse.selectors import Selector, Value
from sitewalk.web.results import StoredPage


class Extractor:
    """Checks its selectors when it is made, so that a bad one costs no request."""

    def __init__(self, fields: Mapping[str, str], each: str | None) -> None:
        if not fields:
            raise InputError("Name what to extract, as NAME=SELECTOR. For example: title=h1")
        if "url" in fields:
            raise InputError(
                "The column `url` is the page's own. Choose another name, such as `link`."
            )
        self.columns = ["url", *fields]
        self._selectors = [Selector(text) for text in fields.values()]
        self._each = None if each is None else Selector(each)

    def __call__(self, page: StoredPage) -> list[list[Value]]:
        document = parse_page(page)
        return [
            [page.url, *(selector.value(root) for selector in self._selectors)]
            for root in (self._each.elements(document) if self._each else [document])
        ]
