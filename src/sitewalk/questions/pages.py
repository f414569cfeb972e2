"""Every URL met, and what became of it."""

from collections.abc import Iterator

from sitewalk.records import PageRow
from sitewalk.store.reader import Reader


def pages(reader: Reader) -> Iterator[PageRow]:
    return (PageRow(*row) for row in reader.rows("SELECT * FROM pages ORDER BY url_order(url)"))
