"""The log of runs. A file before format 5 has none, but knows some totals."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from sitewalk.store.migrations import requests_query
from sitewalk.store.reader import Reader
from sitewalk.store.saved import host_records, robots_file_of, robots_files
from sitewalk.web.hosts import HostRecord, RobotsFile
from sitewalk.web.runs import Delivery, Run

_FIRST_WITH_RUNS = 5  # of the formats
_WAS_SENT = f"delivery IN ('{Delivery.SENT}', '{Delivery.UNSURE}')"
_REQUESTS = """
SELECT run, host, began_at, ended_at, delivery, status, failure, received, crawl_delay, retry_after
FROM request WHERE run IS NOT NULL ORDER BY run, host, began_at
"""
_WAIVED = f"""
SELECT run, url, forbidden_by, count(*) FROM request
WHERE (forbidden_by IS NOT NULL OR rules_unknown) AND {_WAS_SENT}
GROUP BY run, url, forbidden_by ORDER BY run, url
"""
# Format 1 logged no requests, but each of its answers came of one.
_EARLIER_URLS = """
SELECT url FROM ({}) WHERE run IS NULL AND url IS NOT NULL
UNION
SELECT url FROM url JOIN answer USING (id) JOIN response ON response.id = answer.response
WHERE fetched_at < ?
"""

# Run, host, beginning, end, delivery, status, failure, bytes, Crawl-delay and Retry-After.
Logged = tuple[int, str, float, float, str, int | None, str | None, int, float | None, float | None]


class Waived(NamedTuple):
    """A URL that was requested though robots.txt forbade it, or could not be read."""

    run: int
    url: str | None  # None for the steps of a login
    rule: str | None  # None if robots.txt could not be read
    requests: int


class EarlierRuns(NamedTuple):
    """What a format before 5 knew, of all its runs together."""

    meta: dict[str, Any]  # as the last of them left it
    hosts: list[HostRecord]
    robots: list[RobotsFile]


def runs(reader: Reader) -> list[Run]:
    rows = _logged(reader, "SELECT * FROM run ORDER BY id")
    return [Run._make((*row[:4], json.loads(row[4]), json.loads(row[5]))) for row in rows]


def requests(reader: Reader) -> Iterator[Logged]:
    """By run and host, and then in the order of beginning."""
    return _logged(reader, _REQUESTS)


def waived(reader: Reader) -> Iterator[Waived]:
    return map(Waived._make, _logged(reader, _WAIVED))


def robots_read(reader: Reader) -> Iterator[tuple[int, RobotsFile]]:
    """Each with its run, in the order of reading."""
    rows = _logged(reader, "SELECT * FROM robots_log ORDER BY rowid")
    return ((run, robots_file_of(row)) for run, *row in rows)


def earlier_runs(reader: Reader) -> EarlierRuns:
    prefix = "earlier_" if reader.format_version >= _FIRST_WITH_RUNS else ""
    meta = {key: json.loads(value) for key, value in reader.rows(f"SELECT * FROM {prefix}meta")}
    hosts = [each for each in host_records(reader.database, f"{prefix}host") if each.requests]
    return EarlierRuns(meta, hosts, robots_files(reader.database, f"{prefix}robots"))


def earlier_urls(reader: Reader, before: float) -> Iterator[str]:
    """Those that the earlier runs are known to have requested."""
    query = _EARLIER_URLS.format(requests_query(reader.format_version))
    return (url for (url,) in reader.rows(query, (before,)))


def _logged(reader: Reader, query: str) -> Iterator[Any]:
    return reader.rows(query) if reader.format_version >= _FIRST_WITH_RUNS else iter(())
