"""What the user must be told of the start URLs once a run is over."""

import logging

from sitewalk.errors import CrawlError, CrawlFileError
from sitewalk.store.queries import one_url, totals
from sitewalk.store.reader import Reader
from sitewalk.urls.parts import site_of
from sitewalk.web.reasons import Reason

log = logging.getLogger("sitewalk")

_MOST_NAMED = 5


def check_starts(reader: Reader) -> None:
    """Name the start URLs that gave no page. It is an error if none gave one."""
    troubles = start_troubles(reader)
    if len(troubles) == len(reader.landings()):
        others = f" The other {len(troubles) - 1:,} start URLs gave none either."
        raise CrawlError(troubles[0] + (others if len(troubles) > 1 else ""))
    for trouble in troubles[:_MOST_NAMED]:
        log.warning(trouble)
    if len(troubles) > _MOST_NAMED:
        log.warning(f"{len(troubles) - _MOST_NAMED:,} more start URLs gave no page.")


def start_troubles(reader: Reader) -> list[str]:
    """A sentence for each start URL that gave no page."""
    return [text for pair in reader.landings().items() if (text := _trouble(reader, *pair))]


def require_pages(reader: Reader) -> None:
    """To find nothing wrong in a crawl of nothing would pass for good news."""
    if not totals.has_pages(reader):
        raise CrawlFileError(f"{reader.path} holds no page. {why_no_pages(reader)}")


def why_no_pages(reader: Reader) -> str:
    start, final = next(iter(reader.landings().items()))
    if trouble := _trouble(reader, start, final):
        return trouble
    is_file = one_url.fate_of(reader, final).status == 200
    return f"{start} is not an HTML page." if is_file else f"{start} lies beyond --max-pages."


def _trouble(reader: Reader, start: str, final: str) -> str | None:
    _, state, reason, detail, status, content_type, is_page = one_url.fate_of(reader, final)
    if is_page or (reason == Reason.MAX_PAGES and start == final):
        return None
    if status == 200 and reader.plan.settings.files and not _is_elsewhere(start, final):
        return None  # a document
    if reason == Reason.OFF_SITE or (start != final and _is_elsewhere(start, final)):
        return f"{start} redirects to another site. To crawl that, start from {final}"
    if detail:
        cause = (
            f"redirects in a loop: {detail}"
            if reason == Reason.REDIRECT_LOOP
            else f"gave no page: {detail}"
        )
    elif state == "queued":
        cause = "has not been fetched yet"
    elif status == 200:
        cause = f"is {content_type or 'of no stated type'}, not an HTML page; --files would keep it"
    else:
        cause = f"answered {status}" + (
            "; see --auth, --login and --header" if status in (401, 403) else ""
        )
    subject = start if start == final else f"{start} redirects to {final}, which"
    return f"{subject} {cause}."


def _is_elsewhere(start: str, final: str) -> bool:
    return site_of(start).removeprefix("www.") != site_of(final).removeprefix("www.")
