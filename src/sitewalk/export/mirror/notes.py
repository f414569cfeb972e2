"""Says what a mirror lacks, and what would bring it."""

import logging
from collections import Counter

from sitewalk.store.queries import kept
from sitewalk.store.reader import Reader
from sitewalk.text import counted
from sitewalk.web.reasons import Reason

log = logging.getLogger("sitewalk")

_REMEDIES: dict[str, str] = {
    Reason.DEPTH: "beyond --depth",
    Reason.MAX_PAGES: "beyond --max-pages",
    Reason.EXCLUDED: "outside --include, --exclude or --under-path",
    Reason.NOFOLLOW: "behind nofollow links; --no-obey-nofollow gets them",
    Reason.ROBOTS: "closed by robots.txt; on your own site, --ignore-robots gets them",
    Reason.TRAP: "cut as traps; --follow-traps gets them",
    Reason.PRIVATE: "at private addresses; --allow-private gets them",
    Reason.TOO_LARGE: "past a size limit; raise --max-file-size, or --max-page-size for a page",
    Reason.ACTION: "that may change the site",
    "queued": "still queued; run the crawl again to go on",
}
_NO_PART_OF_IT = (Reason.OFF_SITE, Reason.ASSET)  # or the note on --files covers them
_LIMITS = {
    "module": "module scripts",
    "sprite": "icons from an SVG file of symbols",
}


def say_what_is_left_out(reader: Reader, limits: Counter[str]) -> None:
    """`limits` counts the pages that have each thing that loads from no disk."""
    if not reader.plan.settings.files:
        log.warning(
            "This crawl was made without --files, so the mirror lacks the styles, scripts, images "
            "and documents that it did not keep. Crawl again with --files to add them."
        )
    for reason, count in kept.lacking(reader).items():
        if reason not in _NO_PART_OF_IT:
            remedy = _REMEDIES.get(reason, f"({reason}); `sitewalk pages` says more")
            log.warning(f"Left out: {counted(count, 'URL')} {remedy}.")
    for limit, count in sorted(limits.items()):
        log.warning(
            f"Browsers load no {_LIMITS[limit]} from a disk, which affects "
            f"{counted(count, 'page')}. They work if the folder is served, as by "
            "`python -m http.server`."
        )
