"""How long requests took. A file of format 1 does not say."""

from collections.abc import Iterator

from sitewalk.store.migrations import pages_query
from sitewalk.store.reader import Reader
from sitewalk.urls.parts import origin_of


def sites_with_slow_requests(reader: Reader, seconds: float) -> set[str]:
    """As origins."""
    if reader.row("PRAGMA user_version") == (1,):
        return set()
    query = "SELECT url FROM request WHERE seconds > ? AND url IS NOT NULL"
    return {origin_of(url) for (url,) in reader.rows(query, (seconds,))}


def requests_to(reader: Reader, origin: str) -> Iterator[tuple[str, float, float]]:
    """URL, beginning and seconds of each, in the order of beginning."""
    query = """
        SELECT url, began_at, seconds FROM request
        WHERE substr(url, 1, length(?1)) = ?1 ORDER BY began_at, rowid
    """
    return reader.rows(query, (f"{origin}/",))


def seconds_by_id(reader: Reader) -> Iterator[tuple[int, float]]:
    (version,) = reader.row("PRAGMA user_version")
    return reader.rows(f"""
        SELECT id, seconds FROM ({pages_query(version)}) JOIN url USING (url)
        WHERE seconds IS NOT NULL
    """)
