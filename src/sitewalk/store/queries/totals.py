"""Counts over a whole crawl."""

from collections.abc import Collection
from typing import NamedTuple

from sitewalk.store.reader import Reader, as_json
from sitewalk.web.findings import OF_VIEWS
from sitewalk.web.headers import HTML_TYPES
from sitewalk.web.reasons import Reason

# With min(), SQLite takes a group's other columns from the row that holds the minimum.
_SKIPS = """
SELECT reason, count(*), min(url), detail FROM url WHERE state = 'skipped'
GROUP BY reason ORDER BY 2 DESC, 1
"""
_REFUSALS = """
SELECT reason, count(*), min(url), detail FROM url WHERE reason = 'robots'
GROUP BY detail ORDER BY 2 DESC, 3
"""
_LEFT_OUT = """
SELECT coalesce(reason, state), count(*) FROM url
WHERE state IN ('skipped', 'queued') AND reason IS NOT 'redirect-loop'
    OR reason IN (SELECT value FROM json_each(?))
GROUP BY 1 ORDER BY 2 DESC, 1
"""
# Only the detail tells a file that was too large from a page, by the option that it names.
_UNREAD = """
SELECT reason, count(*) FROM url
WHERE NOT (reason = 'too-large' AND (detail LIKE '%--max-file-size%' OR detail LIKE '%--timeout%'))
AND state IN ('skipped', 'failed') AND (depth IS NOT NULL OR id IN (
    SELECT target FROM link
    WHERE kind = 'listed' AND source IN (SELECT id FROM answer WHERE has_body AND NOT is_page)
))
GROUP BY reason
"""
_CUT = f"""
SELECT 1 FROM url LEFT JOIN answer USING (id)
WHERE depth IS NOT NULL AND (
    state = 'queued' OR reason IN (SELECT value FROM json_each(?))
    OR (status = 200 AND NOT is_page AND content_type IN {HTML_TYPES})
) AND coalesce(detail, '') NOT LIKE '{OF_VIEWS}%'
"""
_DEPTHS = """
SELECT depth, count(*) FROM url JOIN answer USING (id) WHERE is_page
GROUP BY depth ORDER BY depth IS NULL, depth
"""


class Skipped(NamedTuple):
    """URLs that were not requested for one reason, and one of them as an example."""

    reason: str
    urls: int
    example: str
    detail: str


def url_count(reader: Reader) -> int:
    return int(reader.row("SELECT count(*) FROM url")[0])


def last_url_id(reader: Reader) -> int:
    return int(reader.row("SELECT max(id) FROM url")[0] or 0)


def page_count(reader: Reader) -> int:
    return int(reader.row("SELECT count(*) FROM answer WHERE is_page")[0])


def has_pages(reader: Reader) -> bool:
    return reader.row("SELECT 1 FROM answer WHERE is_page") is not None


def files(reader: Reader) -> tuple[int, int]:
    """How many bodies are kept that are no pages, and their bytes."""
    query = "SELECT count(*), coalesce(sum(bytes), 0) FROM answer WHERE has_body AND NOT is_page"
    count, size = reader.row(query)
    return count, size


def link_count(reader: Reader) -> int:
    return int(reader.row("SELECT sum(count) FROM link WHERE kind = 'link'")[0] or 0)


def queued_count(reader: Reader) -> int:
    return int(reader.row("SELECT count(*) FROM url WHERE state = 'queued'")[0])


def by_status(reader: Reader) -> dict[int, int]:
    return dict(reader.rows("SELECT status, count(*) FROM answer GROUP BY 1"))


def by_reason(reader: Reader, state: str) -> dict[str, int]:
    """The commonest first."""
    query = "SELECT reason, count(*) FROM url WHERE state = ? GROUP BY 1 ORDER BY 2 DESC, 1"
    return dict(reader.rows(query, (state,)))


def pages_by_depth(reader: Reader) -> dict[int | None, int]:
    return dict(reader.rows(_DEPTHS))


def nearest_with(reader: Reader, reason: Reason) -> tuple[str, str] | None:
    """The URL and detail of the shallowest row with that reason."""
    query = "SELECT url, detail FROM url WHERE reason = ? ORDER BY depth IS NULL, depth, url"
    row: tuple[str, str] | None = reader.row(query, (reason,))
    return row


def warned(reader: Reader, beginning: str) -> tuple[int, str | None, str | None]:
    """How many URLs have a warning that begins so, and the URL and warning of one."""
    query = "SELECT count(*), min(url), detail FROM url WHERE reason = ? AND instr(detail, ?) = 1"
    count, url, detail = reader.row(query, (Reason.WARNING, beginning))
    return count, url, detail


def skips_by_reason(reader: Reader) -> list[Skipped]:
    return [Skipped(*row) for row in reader.rows(_SKIPS)]


def skips_by_robots_rule(reader: Reader) -> list[Skipped]:
    return [Skipped(*row) for row in reader.rows(_REFUSALS)]


def left_out(reader: Reader, failures: Collection[Reason]) -> dict[str, int]:
    """The URLs that were skipped, are `queued`, or had one of these failures."""
    return dict(reader.rows(_LEFT_OUT, (as_json(failures),)))


def unread_by_reason(reader: Reader) -> dict[str, int]:
    """The URLs without an answer that clicks lead to, or that a sitemap lists.

    A file that was too large is left out, since no page lies beyond it.
    """
    return dict(reader.rows(_UNREAD))


def has_unread_page(reader: Reader, reasons: Collection[Reason]) -> bool:
    """Whether clicks lead to a URL that is queued, or was skipped for one of these reasons.

    HTML of which only the status is known counts too, such as a canonical past a limit.
    A view that was cut does not count: the page that it shows was read.
    """
    return reader.row(_CUT, (as_json(reasons),)) is not None


def latest_date(reader: Reader) -> float:
    return float(reader.row("SELECT max(fetched_at) FROM response")[0])


def last_response(reader: Reader) -> tuple[int, float] | None:
    """Its id, and when it came."""
    row: tuple[int, float] | None = reader.row(
        "SELECT id, fetched_at FROM response ORDER BY id DESC"
    )
    return row
