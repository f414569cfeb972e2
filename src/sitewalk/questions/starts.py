"""What the user must be told of the start URLs once a run is over."""

import logging

from sitewalk.errors import CrawlError, CrawlFileError
from sitewalk.store.queries import one_url, totals
from sitewalk.store.reader import Reader
from sitewalk.urls.parts import bare_site_of
from sitewalk.web.reasons import Reason

log = logging.getLogger("sitewalk")

_MOST_NAMED = 5

_REMEDIES: dict[int | None, str] = {
    401: "; see --auth, --login and --header",
    403: ", so it refuses crawlers or needs a login; see --auth, --login and --header",
}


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
    fate = one_url.fate_of(reader, final)
    if fate.is_page or (fate.reason == Reason.MAX_PAGES and start == final):
        return None
    if fate.status == 200 and reader.plan.settings.files and not _is_elsewhere(start, final):
        return None  # a document
    if fate.reason == Reason.OFF_SITE or (start != final and _is_elsewhere(start, final)):
        return f"{start} redirects to another site. To crawl that, start from {final}"
    remedy = "; --files would keep it" if fate.status == 200 and not fate.detail else ""
    return f"{redirected(start, final)} {why_no_page(fate)}{remedy}."


def redirected(url: str, final: str) -> str:
    """The subject of a sentence about where a URL ends."""
    return url if url == final else f"{url} redirects to {final}, which"


def why_no_page(fate: one_url.Fate) -> str:
    """The rest of that sentence."""
    if fate.reason == Reason.REDIRECT_LOOP:
        return f"redirects in a loop: {fate.detail}"
    if fate.detail:
        return f"gave no page: {fate.detail}"
    if fate.state == "queued":
        return "has not been fetched yet"
    if fate.status == 200:
        return f"is {fate.content_type or 'of no stated type'}, not an HTML page"
    return f"answered {fate.status}{_REMEDIES.get(fate.status, '')}"


def _is_elsewhere(start: str, final: str) -> bool:
    return bare_site_of(start) != bare_site_of(final)
