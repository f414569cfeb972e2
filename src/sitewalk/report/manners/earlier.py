"""The runs of a file that an older release wrote, which can only be shown together."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sitewalk.report.manners.listing import Listing
from sitewalk.report.manners.robots_files import RobotsRow, RobotsTexts
from sitewalk.schedule.robots_cache import RobotsCache
from sitewalk.settings import Settings
from sitewalk.store.queries import runs
from sitewalk.store.reader import Reader, stored_options
from sitewalk.urls.parts import origin_of
from sitewalk.urls.roots import Roots, is_folder_name
from sitewalk.web.hosts import HostRecord, RobotsFile
from sitewalk.web.runs import MANNERS_OPTIONS


class EarlierRecord(NamedTuple):
    options: dict[str, Any]  # of the last of these runs
    had_credentials: bool
    has_ended: bool
    hosts: Listing[HostRecord]  # the busiest first
    requests: int  # with the attempts that never reached a server
    from_disk: int
    robots: Listing[RobotsRow]
    forbidden: Listing[tuple[str, str]]  # each URL with its rule


def earlier_record(reader: Reader, texts: RobotsTexts, before: float) -> EarlierRecord | None:
    """`before` is when the first logged run began."""
    meta, records, files = runs.earlier_runs(reader)
    if not records:
        return None
    default_agent = f"sitewalk/{meta['sitewalk']}"
    settings = Settings.of({"user_agent": default_agent, **stored_options(meta)})
    hosts = [each for each in records if not is_folder_name(each.host)]
    return EarlierRecord(
        options={name: getattr(settings, name) for name in MANNERS_OPTIONS},
        had_credentials=meta["credentials"],
        has_ended=meta["ended"] is not None,
        hosts=Listing(sorted(hosts, key=lambda each: -each.requests)),
        requests=sum(each.requests for each in hosts),
        from_disk=sum(each.requests for each in records if is_folder_name(each.host)),
        robots=Listing(map(texts.row_of, files)),
        forbidden=Listing(_forbidden(reader, settings, files, before) if hosts else ()),
    )


def _forbidden(
    reader: Reader, settings: Settings, files: list[RobotsFile], before: float
) -> Iterator[tuple[str, str]]:
    """By the last robots.txt and the last user agent, since no others were kept."""
    if not any(file.body for file in files):
        return
    cache, roots = RobotsCache(settings, files), Roots(reader.folders)
    on_the_way = {file.url for file in files}  # a redirect to a robots.txt needs no leave
    for url in runs.earlier_urls(reader, before):
        rules = (
            None if url in on_the_way or roots.root_of(url) else cache.last_known(origin_of(url))
        )
        if rules and (line := rules.forbidding_line(url)):
            yield url, line
