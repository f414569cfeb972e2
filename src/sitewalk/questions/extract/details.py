"""`NAME.FIELD`: adds to a record the values of the pages that it links to."""

from functools import lru_cache
from typing import Any, NamedTuple

from sitewalk.content.fields.extractor import Extractor, Record
from sitewalk.content.fields.field import Field
from sitewalk.policy.login import mentions_login
from sitewalk.questions.aliases import without_optional_ending
from sitewalk.questions.extract.notes import Notes
from sitewalk.questions.extract.opening import NoPage, Opener, OpenPage
from sitewalk.store.reader import Reader
from sitewalk.urls.parts import target_of

_MOST_CACHED = 1000  # many rows may link to one page, such as their author's


class _Detail(NamedTuple):
    url: str  # where the link ends
    values: Record


class Details:
    def __init__(self, reader: Reader, extractor: Extractor, opener: Opener, notes: Notes) -> None:
        self._extractor, self._opener, self._notes = extractor, opener, notes
        self._starts = set(reader.landings().values())
        self._read = lru_cache(_MOST_CACHED)(self._read_anew)

    def add_to(self, records: list[Record], page: OpenPage, fields: list[Field]) -> None:
        for link in (field for field in fields if field.details):
            hrefs = [href for record in records for href in _hrefs(record[link.name])]
            targets = dict(zip(hrefs, self._opener.targets(page, hrefs), strict=True))
            for record in records:
                found = [
                    self._values(link, href, targets[href], page.url)
                    for href in _hrefs(record[link.name])
                ]
                record.update(_merged(link, found))

    def _values(self, link: Field, href: str, target: str | None, page: str) -> Record:
        if target is None or (href.startswith("#") and target == page):
            self._notes.no_details(link, f"“{href[:80]}”", "is not the address of another web page")
            return {}
        detail = self._read(link, target)
        if detail and self._is_sent_back(target, detail.url, page):
            self._notes.no_details(link, target, "redirects back to the list or the start page")
            return {}
        return detail.values if detail else {}

    def _is_sent_back(self, target: str, final: str, page: str) -> bool:
        """Shops do that with an item that has gone. The list's heading would pass for its name."""
        is_redirect = without_optional_ending(target) != without_optional_ending(final)
        is_list = final == page or final in self._starts
        return is_redirect and is_list and self._extractor.each is not None

    def _read_anew(self, link: Field, target: str) -> _Detail | None:
        page = self._opener.open(target)
        if isinstance(page, NoPage):
            self._notes.detail_is_no_page(link, target, page)
            return None
        if _is_sent_to_login(target, page):
            self._notes.no_details(link, target, "redirects to a login page; see --login")
            return None
        values = self._extractor.read_details(link, page.document, page.url)
        self._notes.read_details(link, page, values)
        self.add_to([values], page, link.details)
        return _Detail(page.url, values)


def _is_sent_to_login(target: str, page: OpenPage) -> bool:
    if page.url == target or not mentions_login(target_of(page.url)):
        return False
    return page.document.select_one("input[type=password i]") is not None


def _hrefs(value: Any) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [each for each in values if each and isinstance(each, str)]


def _merged(link: Field, pages: list[Record]) -> Record:
    """Several links give a list with a place for each, or one list of all their lists."""
    merged: Record = {}
    for field in (each for detail in link.details for each in detail.with_details()):
        values = [page.get(field.name) for page in pages]
        if not link.is_list:
            merged[field.name] = values[0] if values else None
        elif field.is_list or any(isinstance(value, list) for value in values):
            merged[field.name] = [each for value in values for each in value or ()]
        else:
            merged[field.name] = values
    return merged
