"""The Referer that a browser sends for what a page embeds, by the Referrer Policy standard.

We depart from it in one thing: another origin learns at most the page's origin, whatever the page
allows. A URL may hold a token, and our user did not choose to visit each page.

A *referrer* is a URL, then a space and its policy. It is one text so that one column can keep it.
"""

from sitewalk.urls.parts import origin_of
from sitewalk.urls.routes import document_of
from sitewalk.web.headers import Headers

DEFAULT_POLICY = "strict-origin-when-cross-origin"

_LONGEST_REFERER = 4096
_NOTHING, _ORIGIN, _WHOLE = range(3)
# What is sent to the page's own origin, to another, and from https to http.
POLICIES = {
    "no-referrer": (_NOTHING, _NOTHING, _NOTHING),
    "same-origin": (_WHOLE, _NOTHING, _NOTHING),
    "strict-origin": (_ORIGIN, _ORIGIN, _NOTHING),
    "origin": (_ORIGIN, _ORIGIN, _ORIGIN),
    DEFAULT_POLICY: (_WHOLE, _ORIGIN, _NOTHING),
    "origin-when-cross-origin": (_WHOLE, _ORIGIN, _ORIGIN),
    "no-referrer-when-downgrade": (_WHOLE, _ORIGIN, _NOTHING),
    "unsafe-url": (_WHOLE, _ORIGIN, _ORIGIN),
}


def policies_in(headers: Headers) -> list[str]:
    """Those that a response names. The last counts."""
    names = ",".join(headers.get_all("referrer-policy")).lower().split(",")
    return [name for name in map(str.strip, names) if name in POLICIES]


def referrer_of(page: str, policy: str | None = None) -> str:
    page = document_of(page)
    return page if policy in (None, DEFAULT_POLICY) else f"{page} {policy}"


def referer_header(referrer: str, target: str) -> str | None:
    page, _, policy = referrer.partition(" ")
    to_own, to_other, on_downgrade = POLICIES[policy or DEFAULT_POLICY]
    if page.startswith("https:") and target.startswith("http:"):
        extent = on_downgrade
    else:
        extent = to_own if origin_of(page) == origin_of(target) else to_other
    if extent == _NOTHING:
        return None
    is_whole = extent == _WHOLE and len(page) <= _LONGEST_REFERER
    return page if is_whole else f"{origin_of(page)}/"


def after_redirect(referrer: str | None, source: str) -> str | None:
    """What one hop was not told, no later one is."""
    if referrer is None:
        return None
    page, _, policy = referrer.partition(" ")
    sent = referer_header(referrer, source)
    return referrer_of(sent, policy or None) if sent else referrer_of(page, "no-referrer")
