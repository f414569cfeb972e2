"""The note on PDFs that the site links to, and the crawl did not keep."""

import logging
from collections import Counter

from sitewalk.store.queries import listings, pdfs
from sitewalk.store.reader import Reader
from sitewalk.text import counted
from sitewalk.urls.globs import Globs
from sitewalk.urls.parts import site_of
from sitewalk.web.reasons import Reason

log = logging.getLogger("sitewalk")

_QUEUED = "queued"
_NO_FILES = "crawled without --files"
_ELSEWHERE = "on another site"
_OUT_OF_REACH: dict[str | None, str] = {
    Reason.OFF_SITE: _ELSEWHERE,
    Reason.ROBOTS: "forbidden by robots.txt",
    Reason.TOO_LARGE: "larger than --max-file-size",
    Reason.NOT_ARCHIVED: "not in the archive, and left for a crawl with --files",
}
_HELD_BACK: dict[str | None, str] = {
    Reason.DEPTH: "beyond --depth",
    Reason.MAX_PAGES: "beyond --max-pages",
    Reason.EXCLUDED: "left out by --include, --exclude or --under-path",
    Reason.NOFOLLOW: "left out by --obey-nofollow",
    Reason.NOT_FOLLOWED: "left out by --follow",
    _QUEUED: "still queued",
    "failed": "failed to download",
}


def note_unread(reader: Reader, globs: Globs) -> None:
    unread = [pdf for pdf in pdfs.unread(reader) if globs.admit(pdf.url)]
    if not unread:
        return
    has_files = reader.plan.settings.files
    if has_files and reader.meta["ended"] == "stopped":  # at a match, so the rest lie further off
        unread = [pdf for pdf in unread if pdf.reason != _QUEUED]
    # With --external, a PDF on another site has an answer too.
    is_in_doubt = any(pdf.reason is None and pdf.depth is None for pdf in unread)
    sites = {site_of(url) for _, url in listings.page_urls(reader)} if is_in_doubt else set()
    causes: Counter[str] = Counter()
    for url, depth, reason in unread:
        is_elsewhere = reason is None and depth is None and site_of(url) not in sites
        causes[_ELSEWHERE if is_elsewhere else _cause(reason, has_files)] += 1
    if causes:
        each = [f"{cause} ({count:,})" for cause, count in sorted(causes.items())]
        listed = "; ".join(each if len(causes) > 1 else causes)
        subject = counted(len(unread), "linked PDF was", "linked PDFs were")
        log.warning(f"{subject} not read: {listed}.")


def _cause(reason: str | None, has_files: bool) -> str:
    if reason in _OUT_OF_REACH:
        return _OUT_OF_REACH[reason]
    if reason in (None, Reason.ASSET):
        return "not among what --files keeps" if has_files else _NO_FILES
    cause = _HELD_BACK.get(reason, f"skipped as “{reason}” (see `sitewalk why`)")
    return cause if has_files else f"{cause}, and {_NO_FILES}"
