"""How many bytes a visitor loads. A file's size is known if its server stated it."""

from collections.abc import Iterator
from typing import NamedTuple

from sitewalk.store.reader import Reader

_LARGE_IMAGES = """
WITH large AS (
    SELECT id, bytes FROM answer WHERE status = 200 AND content_type LIKE 'image/%' AND bytes > ?
)
SELECT url, bytes FROM large JOIN url USING (id)
UNION ALL
SELECT url, bytes FROM landing JOIN large ON large.id = final JOIN url ON url.id = landing.id
"""
_HEAVY_PAGES = """
SELECT url, bytes, embedded FROM (
    SELECT id, bytes, (
        SELECT coalesce(sum(file.bytes), 0) FROM link JOIN answer AS file ON file.id = link.target
        WHERE source = page.id AND kind IN ('image', 'script', 'style') AND file.status = 200
    ) AS embedded
    FROM answer AS page WHERE is_page
) JOIN url USING (id) WHERE bytes + embedded > ?
"""


class PageWeight(NamedTuple):
    url: str
    own: int
    embedded: int  # its images, scripts and style sheets


def large_images(reader: Reader, size: float) -> Iterator[tuple[str, int]]:
    return reader.rows(_LARGE_IMAGES, (size,))


def heavy_pages(reader: Reader, size: float) -> Iterator[PageWeight]:
    return map(PageWeight._make, reader.rows(_HEAVY_PAGES, (size,)))


def size_of(reader: Reader, id: int) -> int:
    return int(reader.row("SELECT bytes FROM answer WHERE id = ?", (id,))[0])
