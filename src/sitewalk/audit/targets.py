"""What is wrong with a URL itself, whoever links to it."""

from typing import NamedTuple

from sitewalk.store.reader import Reader
from sitewalk.web.reasons import Reason

BROKEN = "broken"  # a link or an asset, as the place that points to it decides
NOT_THE_SITES_FAULT = ("too-large", "crashed", "unreadable", "proxy")

_CANNOT_TELL = (401, 403, 429, 999)
_SUSPECTS = """
SELECT url.url, last.url, last.state, last.reason, last.detail, ending.status, url.detail,
    answer.redirect IS NOT NULL AND final IS NULL, answer.redirect != final
FROM url LEFT JOIN answer USING (id) LEFT JOIN landing USING (id)
JOIN url AS last ON last.id = coalesce(final, url.id)
LEFT JOIN answer AS ending ON ending.id = last.id
WHERE answer.status >= 300 OR url.state = 'failed' OR url.reason IN ('trap', 'redirect-loop')
"""


class Fault(NamedTuple):
    problem: str
    detail: str


def faults(reader: Reader) -> dict[str, Fault]:
    found = {}
    for url, final, state, reason, detail, status, own_detail, loops, is_chain in reader.rows(
        _SUSPECTS
    ):
        if loops:
            found[url] = Fault("redirect-loop", own_detail or "its redirects never end")
        elif fault := _at_the_end(state, reason, detail, status):
            via = "" if final == url else f"it redirects to {final}, and "
            found[url] = Fault(fault.problem, via + fault.detail)
        elif is_chain:
            found[url] = Fault("redirect-chain", f"it takes several redirects to reach {final}")
    return found


def _at_the_end(state: str, reason: str | None, detail: str, status: int | None) -> Fault | None:
    if reason in (Reason.TRAP, Reason.REDIRECT_LOOP, Reason.INVALID_URL):
        return Fault(reason, detail)
    if state == "failed":
        return None if reason in NOT_THE_SITES_FAULT else Fault(BROKEN, detail)
    if status in _CANNOT_TELL:
        return Fault("blocked", f"it answered {status}, so we cannot tell whether it works")
    if status and status >= 400:
        return Fault(BROKEN, f"it answered {status}")
    is_bad_redirect = status and status >= 300 and reason == Reason.WARNING
    return Fault(BROKEN, detail) if is_bad_redirect else None
