"""Named values from a page, by selectors."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sitewalk.content.fields.addresses import Addresses
from sitewalk.content.fields.field import JSON_LD, Field, Scope
from sitewalk.errors import InputError
from sitewalk.parse.document import Document, Element, language_of
from sitewalk.parse.selectors import Selector

Record = dict[str, Any]


class Extracted(NamedTuple):
    records: list[Record]
    language: str | None


class Extractor:
    """Checks its selectors when it is made, so that a bad one costs no request."""

    def __init__(
        self, fields: Mapping[str, str], each: str | None = None, *, absolute: bool = False
    ) -> None:
        if not fields:
            raise InputError("Name what to extract, as NAME=SELECTOR. For example: title=h1")
        if each and each.strip().lower().startswith(JSON_LD):
            raise InputError("--each takes CSS or XPath. For all values, write NAME[]=jsonld:…")
        self.all_fields = [Field(name, selector) for name, selector in fields.items()]
        self.columns = ["url", *(field.name for field in self.all_fields)]
        check_names(self.columns[1:])
        self.fields = _as_tree(self.all_fields)
        self.each = None if each is None else Selector(each)
        self._absolute = absolute

    @property
    def has_details(self) -> bool:
        return len(self.fields) < len(self.all_fields)

    def parts_of(self, document: Document) -> Sequence[Document | Element]:
        """Each gives a record."""
        return self.each.elements(document) if self.each else [document]

    def read(self, document: Document, url: str) -> Extracted:
        """Its records, as yet without the values of the pages that they link to."""
        return self._read(self.fields, self.parts_of(document), document, url)

    def read_details(self, link: Field, document: Document, url: str) -> Record:
        """Of the page that a field links to."""
        return self._read(link.details, [document], document, url).records[0]

    def _read(
        self, fields: list[Field], parts: Sequence[Document | Element], document: Document, url: str
    ) -> Extracted:
        if not parts:
            return Extracted([], None)
        addresses = Addresses(document, url)
        scopes = (Scope(part, addresses, absolute=self._absolute) for part in parts)
        records = [{field.name: field.value(scope) for field in fields} for scope in scopes]
        return Extracted(records, language_of(document))


def check_names(names: Sequence[str]) -> None:
    if "url" in names:
        raise InputError("The column `url` is the page's own. Choose another name, such as `link`.")
    if len(set(names)) < len(names):
        raise InputError("Each NAME can stand only once.")


def _as_tree(fields: list[Field]) -> list[Field]:
    """Gives each link its details, and returns the rest. In those, a dot is part of the name."""
    links = {field.name: field for field in fields if field.can_link}
    own = []
    for field in fields:
        link_name, dot, _ = field.name.rpartition(".")
        if dot and link_name in links:
            links[link_name].details.append(field)
        else:
            own.append(field)
    return own
