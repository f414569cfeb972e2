"""Records from any part of a page, by selectors."""

from collections.abc import Sequence

from sitewalk.content.fields.extractor import Extractor
from sitewalk.questions.extract.rows import Extraction
from sitewalk.records import Rows
from sitewalk.store.reader import Reader


def extract(
    reader: Reader, extractor: Extractor, pages: Sequence[str] | str, limit: int | None
) -> Rows:
    found = Extraction(reader, extractor, pages).by_page(limit)
    return Rows(extractor.columns, (record for page in found for record in page.records))
