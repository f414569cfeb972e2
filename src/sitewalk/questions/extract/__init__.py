"""Records from any part of a page, by selectors."""

from collections.abc import Sequence

from sitewalk.content.fields.extractor import Extractor
from sitewalk.questions.dataset import Dataset
from sitewalk.questions.extract.dataset import with_numbers
from sitewalk.questions.extract.rows import Extraction
from sitewalk.records import Rows
from sitewalk.store.reader import Reader


def extract(
    reader: Reader, extractor: Extractor, pages: Sequence[str] | str, limit: int | None
) -> Rows:
    """The rows come as their pages are read."""
    found = Extraction(reader, extractor, pages).by_page(limit)
    return Rows(extractor.columns, (record for page in found for record in page.records))


def extract_numbers(
    reader: Reader,
    extractor: Extractor,
    pages: Sequence[str] | str,
    limit: int | None,
    point: str | None,
) -> Dataset:
    """Every page is read first, since rows past `limit` may be those that tell a format."""
    found = list(Extraction(reader, extractor, pages).by_page())
    return with_numbers(reader, extractor, found, point, limit)
