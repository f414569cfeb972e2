"""Says what a mirror or an archive lacks, and what would bring it."""

import logging

from sitewalk.store.queries import kept, totals
from sitewalk.store.reader import Reader
from sitewalk.text import counted
from sitewalk.web.reasons import Reason

log = logging.getLogger("sitewalk")

_REMEDIES: dict[str, str] = {
    Reason.DEPTH: "beyond --depth",
    Reason.MAX_PAGES: "beyond --max-pages",
    Reason.EXCLUDED: "outside --include, --exclude or --under-path",
    Reason.NOFOLLOW: "behind nofollow links; --no-obey-nofollow gets them",
    Reason.NOT_FOLLOWED: "whose links do not match --follow",
    Reason.ROBOTS: "closed by robots.txt; on your own site, --ignore-robots gets them",
    Reason.TRAP: "cut as traps, such as old revisions or filters; --follow-traps gets them",
    Reason.PRIVATE: "at private addresses; --allow-private gets them",
    Reason.LIVE_SITE: "on the live site; another --resolve gets them from staging",
    Reason.IMPORTS: "of style sheets in imports that seem to have no end",
    Reason.NOT_ARCHIVED: "that the WARC files did not hold",
    Reason.ACTION: "that may change the site",
    "queued": "still queued; run the crawl again to go on",
}
_NO_PART_OF_IT = (Reason.OFF_SITE, Reason.ASSET)  # or the note on --files covers them


def say_what_is_left_out(reader: Reader) -> None:
    if not reader.plan.settings.files:
        log.warning(
            "This crawl was made without --files, so the copy lacks the styles, scripts, images "
            "and documents that it did not keep. Crawl again with --files to add them."
        )
    for reason, count in kept.lacking(reader).items():
        if reason not in _NO_PART_OF_IT:
            log.warning(f"Left out: {counted(count, 'URL')} {_remedy(reader, reason)}.")
    statuses = totals.by_status(reader)
    if errors := sum(count for status, count in statuses.items() if status >= 400):
        log.warning(
            f"The crawl got an error such as 404 for {counted(errors, 'URL')}. "
            "`sitewalk check` says what links there."
        )


def _remedy(reader: Reader, reason: str) -> str:
    if reason == Reason.TOO_LARGE and (example := totals.nearest_with(reader, Reason.TOO_LARGE)):
        return f"past a limit, such as {': '.join(example)}"
    return _REMEDIES.get(reason, f"({reason}); `sitewalk pages` says more")
