"""How the crawl behaved towards the hosts that it visited."""

from typing import NamedTuple

from sitewalk.store.memory import host_records, robots_files
from sitewalk.store.reader import Reader
from sitewalk.web.hosts import HostRecord, RobotsFile

# With min(), SQLite takes a group's other columns from the row that holds the minimum.
_SKIPS = """
SELECT reason, count(*), min(url), detail FROM url WHERE state = 'skipped'
GROUP BY reason ORDER BY 2 DESC, 1
"""
_REFUSALS = """
SELECT reason, count(*), min(url), detail FROM url WHERE reason = 'robots'
GROUP BY detail ORDER BY 2 DESC, 3
"""


class Skipped(NamedTuple):
    """URLs that were not requested for one reason, and one of them as an example."""

    reason: str
    urls: int
    example: str
    detail: str


class Manners(NamedTuple):
    hosts: list[HostRecord]  # the busiest first
    robots: list[RobotsFile]
    refusals: list[Skipped]  # one for each robots.txt rule that turned a URL away
    skips: list[Skipped]  # one for each reason


def manners(reader: Reader) -> Manners:
    hosts = [host for host in host_records(reader.database) if host.requests]
    return Manners(
        hosts=sorted(hosts, key=lambda host: -host.requests),
        robots=robots_files(reader.database),
        refusals=[Skipped(*row) for row in reader.rows(_REFUSALS)],
        skips=[Skipped(*row) for row in reader.rows(_SKIPS)],
    )
