"""The page that a click path takes to a URL: for one URL, and for all at once."""

from collections.abc import Iterator

from sitewalk.store.reader import Reader

# No visitor comes by way of a page's other versions, or of a sitemap.
_IS_STEP = "kind NOT IN ('canonical', 'hreflang', 'listed', 'sitemap')"
_NEAREST_FIRST = "depth, url_order(url)"
# CROSS JOIN keeps the order: one lookup for each page of a depth, not a scan of all links.
_NEAREST = f"""
SELECT url.id FROM url CROSS JOIN link ON source = url.id AND target = ?1
WHERE depth BETWEEN ?2 AND ?3 AND {_IS_STEP} ORDER BY {_NEAREST_FIRST} LIMIT 1
"""
_WITH_DEPTH = f"SELECT id, depth FROM url WHERE depth IS NOT NULL ORDER BY {_NEAREST_FIRST}"
_STEPS = f"""
SELECT source, count(*), group_concat(target) FROM link
WHERE {_IS_STEP} AND source BETWEEN ? AND ? GROUP BY source
"""


def nearest(reader: Reader, id: int) -> int | None:
    """The first page that points to it from one click above; at any depth, if it has none."""
    depth = reader.depth_of(id)
    low, high = (0, 2**62) if depth is None else (depth - 1, depth - 1)
    row = reader.row(_NEAREST, (id, low, high))
    return int(row[0]) if row else None


def candidates(reader: Reader) -> Iterator[tuple[int, int]]:
    """Id and depth of each URL that has one, in the order in which `nearest` prefers them."""
    return reader.rows(_WITH_DEPTH)


def steps_by_source(reader: Reader, first: int, last: int) -> list[tuple[int, int, str]]:
    """For each id in that range: the id, its number of targets, and their ids with commas."""
    return list(reader.rows(_STEPS, (first, last)))
