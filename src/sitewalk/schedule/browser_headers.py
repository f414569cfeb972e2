"""The headers by which a browser says what a request is for. Some servers answer by them."""

from sitewalk.plan import Plan
from sitewalk.policy.preview import public_mapper
from sitewalk.policy.scope import Scope
from sitewalk.schedule.entries import Role
from sitewalk.schedule.requests import Request
from sitewalk.web.referrers import referer_header
from sitewalk.web.results import Want

# The Fetch standard's values. Real browsers also name WebP and AVIF, but a CDN would then
# convert the pictures that we are to save.
_DOCUMENT = "Accept: text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
_IMAGE = "Accept: image/png,image/svg+xml,image/*;q=0.8,*/*;q=0.5"
_STYLE = "Accept: text/css,*/*;q=0.1"
_ANYTHING = "Accept: */*"


class BrowserHeaders:
    def __init__(self, plan: Plan, scope: Scope) -> None:
        self._scope = scope
        self._to_public = public_mapper(plan)

    def add_to(self, given: tuple[str, ...], request: Request) -> tuple[str, ...]:
        """A header that was given wins over a page's, and a page's over ours."""
        ours, referrer = [_accept(request)], self._referrer(request)
        if referrer and (referer := referer_header(referrer, request.url)):
            ours.append(f"Referer: {referer}")
        return _merged(given, _merged(request.page_headers, tuple(ours)))

    def _referrer(self, request: Request) -> str | None:
        """Another site knows a preview only by its public address."""
        if request.referrer is None or self._scope.home_of(request.url):
            return request.referrer
        return self._to_public(request.referrer)


def _merged(first: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    if not first:
        return others
    names = set(map(_name, first))
    return (*first, *(line for line in others if _name(line) not in names))


def _accept(request: Request) -> str:
    want, roles = request.want, request.roles
    if want.reads_pages:
        return _DOCUMENT
    if want is Want.IMAGE:
        return _IMAGE
    if want not in (Want.STATUS, Want.STYLE, Want.FILE):
        return _ANYTHING
    if want is not Want.STYLE and roles & (Role.IMAGE | Role.PICTURE):
        return _IMAGE
    if Role.STYLE in roles:
        return _STYLE
    return _ANYTHING if Role.ASSET in roles else _DOCUMENT


def _name(line: str) -> str:
    return line.partition(":")[0].lower()
