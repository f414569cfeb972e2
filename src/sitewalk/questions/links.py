"""How often each URL is linked."""

from collections.abc import Iterator

from sitewalk.records import LinkCount
from sitewalk.store.reader import Reader

_COUNTS = """
SELECT url, total, sources
FROM (
    SELECT target, sum(count) AS total, count(*) AS sources
    FROM link WHERE kind = 'link' GROUP BY target
) JOIN url ON url.id = target
ORDER BY total DESC, url_order(url)
"""


def links(reader: Reader) -> Iterator[LinkCount]:
    return (LinkCount(*row) for row in reader.rows(_COUNTS))
