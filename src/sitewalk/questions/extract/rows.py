"""Records from any part of a page, by selectors."""

from collections.abc import Sequence

from sitewalk.content.fields.extractor import Extractor
from sitewalk.questions.each_page import each_page
from sitewalk.records import Rows
from sitewalk.store.reader import Reader


def extract(reader: Reader, extractor: Extractor, pages: Sequence[str] | str) -> Rows:
    found, columns = each_page(reader, reader.pages(pages), extractor), extractor.columns
    return Rows(
        columns, (dict(zip(columns, row, strict=True)) for _, rows in found for row in rows)
    )
