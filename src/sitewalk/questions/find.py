"""grep for a site."""

from collections.abc import Iterator, Sequence
from itertools import islice

from sitewalk.parse.finder import Finder
from sitewalk.questions.each_page import each_page
from sitewalk.records import Match
from sitewalk.store.reader import Reader


def find(
    reader: Reader, finder: Finder, pages: Sequence[str] | str, *, first: bool
) -> Iterator[Match]:
    found = each_page(reader, reader.pages(pages, nearest_first=True), finder)
    matches = (Match(page.url, page.depth, *hit) for page, hits in found for hit in hits)
    return islice(matches, 1 if first else None)
