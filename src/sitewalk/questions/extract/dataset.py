"""All the rows of `extract` at once, with their numbers read: for `--numbers` and `--plot`."""

from collections.abc import Sequence

from sitewalk.content.fields.extractor import Extractor
from sitewalk.parse.document import parse_page, title_of
from sitewalk.parse.numbers import decimal_point_of
from sitewalk.parse.table_headings import without_link_sign
from sitewalk.parse.visible import element_text
from sitewalk.questions.dataset import Dataset, Units, common_title
from sitewalk.questions.extract.rows import PageRows
from sitewalk.questions.numeric_columns import convert_columns
from sitewalk.store.reader import Reader


def with_numbers(
    reader: Reader,
    extractor: Extractor,
    pages: Sequence[PageRows],
    point: str | None,
    limit: int | None,
) -> Dataset:
    """`point` is the decimal point that the user chose."""
    points = [point or decimal_point_of(page.language) for page in pages]
    units = _convert(extractor, pages, points)
    records = [record for page in pages for record in page.records][:limit]
    repeats = [is_repeat for page in pages for is_repeat in page.repeats][:limit]
    return Dataset(
        extractor.columns,
        records,
        title=_title(reader, pages) if extractor.each and pages else None,
        sources=list(dict.fromkeys(record["url"] for record in records)),
        units={name: each[:limit] for name, each in units.items()},
        decimal_point=points[0] if len(set(points)) == 1 else None,
        repeats=frozenset(at for at, is_repeat in enumerate(repeats) if is_repeat),
    )


def _convert(extractor: Extractor, pages: Sequence[PageRows], points: list[str | None]) -> Units:
    for_people = [(point, page.records) for point, page in zip(points, pages, strict=True)]
    units: Units = {}
    for field in extractor.all_fields:
        if field.details or field.text.endswith("@href"):  # `href=12` is an address
            continue
        if field.is_for_machines:
            units |= convert_columns([field.name], [(".", page.records) for page in pages])
        else:
            units |= convert_columns([field.name], for_people)
    return units


def _title(reader: Reader, pages: Sequence[PageRows]) -> str | None:
    """What a list's first and last pages are both called."""
    ends = [parse_page(reader.load(reader.page(page.id))) for page in (pages[0], pages[-1])]
    headings = [document.select_one("main h1") or document.select_one("h1") for document in ends]
    texts = [without_link_sign(element_text(heading)) if heading else "" for heading in headings]
    return common_title(texts) or common_title([title_of(document) or "" for document in ends])
