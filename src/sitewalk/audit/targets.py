"""What became of the URLs that redirect, or gave no good answer."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from sitewalk.policy.cdn import belongs_to_cdn
from sitewalk.store.queries import listings
from sitewalk.store.reader import Reader
from sitewalk.web.findings import OF_VIEWS
from sitewalk.web.reasons import Reason
from sitewalk.web.results import INCOMPLETE_CHAIN, NO_SUCH_ROUTE

NOT_THE_SITES_FAULT = (Reason.TOO_LARGE, Reason.CRASHED, Reason.UNREADABLE, Reason.PROXY)

# Each refuses this client, and says nothing of the URL. Firewalls use 406, 418, 428 and 430 so.
_REFUSALS = (401, 402, 403, 406, 407, 418, 428, 429, 430, 451, 511, 999)
_WALL = "a bot wall stands before it, so we cannot tell whether it works"


class Ending(Enum):
    """What a visitor meets where the redirects end, if there are any."""

    FINE = auto()  # as far as we know
    BROKEN = auto()
    BLOCKED = auto()
    LOOP = auto()
    TRAP = auto()
    INVALID = auto()


_ENDINGS: dict[str | None, Ending] = {
    Reason.TRAP: Ending.TRAP,
    Reason.REDIRECT_LOOP: Ending.LOOP,
    Reason.INVALID_URL: Ending.INVALID,
}


class Target(NamedTuple):
    url: str
    ending: Ending
    detail: str
    final_url: str
    is_chain: bool = False
    status: int | None = None
    final_status: int | None = None


def troubled_targets(reader: Reader, walled: set[str]) -> Iterator[Target]:
    yield from (Target(url, Ending.BLOCKED, _WALL, url) for url in walled)
    for each in listings.troubled(reader):
        url, final = each.url, each.final_url
        if url in walled or belongs_to_cdn(url):
            continue
        if each.loops:
            yield Target(url, Ending.LOOP, each.detail or "its redirects never end", final)
        else:
            ending, detail = _at_the_end(each, walled)
            via = "" if final == url else f"it redirects to {final}, and "
            yield Target(
                url, ending, via + detail, final, each.is_chain, each.status, each.final_status
            )


def _at_the_end(troubled: listings.Troubled, walled: set[str]) -> tuple[Ending, str]:
    # A redirect to the CDN's own endpoint leads to its challenge or its login.
    if troubled.final_url in walled or belongs_to_cdn(troubled.final_url):
        return Ending.BLOCKED, _WALL
    reason, detail, status = troubled.final_reason, troubled.final_detail, troubled.final_status
    if reason == Reason.TRAP and detail.startswith(OF_VIEWS):
        return Ending.FINE, ""  # a link to print or sort a page is no fault
    if reason in _ENDINGS:
        return _ENDINGS[reason], detail
    if (reason, detail) == INCOMPLETE_CHAIN:
        return Ending.BLOCKED, detail
    if troubled.final_state == "failed":
        return (Ending.FINE, "") if reason in NOT_THE_SITES_FAULT else (Ending.BROKEN, detail)
    if status in _REFUSALS:
        return Ending.BLOCKED, f"it answered {status}, so we cannot tell whether it works"
    if status and status >= 400:
        return Ending.BROKEN, detail if detail == NO_SUCH_ROUTE else f"it answered {status}"
    is_bad_redirect = status and status >= 300 and reason == Reason.WARNING
    return (Ending.BROKEN, detail) if is_bad_redirect else (Ending.FINE, "")
