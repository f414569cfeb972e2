"""How long requests took. A file of format 1 does not say."""

from collections.abc import Iterator

from sitewalk.store.migrations import pages_query
from sitewalk.store.reader import Reader
from sitewalk.urls.parts import origin_of


def origins_of_slow_pages(reader: Reader, seconds: float) -> set[str]:
    if reader.format_version == 1:
        return set()
    query = """
        SELECT url FROM request CROSS JOIN url USING (url) JOIN answer USING (id)
        WHERE request.seconds > ? AND is_page
    """
    return {origin_of(url) for (url,) in reader.rows(query, (seconds,))}


def requests_to(reader: Reader, origin: str) -> Iterator[tuple[str, float, float]]:
    """URL, beginning and seconds of each, in the order of beginning.

    Those after their URL's stored answer are left out: they are of a fresh crawl that failed.
    """
    query = """
        SELECT url, began_at, request.seconds FROM request
        LEFT JOIN url USING (url) LEFT JOIN answer USING (id)
        LEFT JOIN response ON response.id = answer.response
        WHERE substr(url, 1, length(?1)) = ?1 AND (fetched_at IS NULL OR began_at <= fetched_at)
        ORDER BY began_at, request.rowid
    """
    return reader.rows(query, (f"{origin}/",))


def urls_not_modified(reader: Reader) -> set[str]:
    """Those whose last answer was a 304."""
    if reader.format_version == 1:
        return set()
    query = """
        SELECT url FROM (SELECT url, status, max(rowid) FROM request GROUP BY url)
        WHERE status = 304
    """
    return {url for (url,) in reader.rows(query)}


def seconds_by_id(reader: Reader) -> Iterator[tuple[int, float]]:
    return reader.rows(f"""
        SELECT id, seconds FROM ({pages_query(reader.format_version)}) JOIN url USING (url)
        WHERE seconds IS NOT NULL
    """)
