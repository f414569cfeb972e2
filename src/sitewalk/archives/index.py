"""What the archives hold for each URL, read by the code that reads a live answer."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from sitewalk.archives.captures import Capture, Scan
from sitewalk.archives.responses import Response, Responses
from sitewalk.archives.spool import Spool
from sitewalk.fetch.digest import Digester
from sitewalk.fetch.dom import Dom
from sitewalk.fetch.limits import page_limit
from sitewalk.fetch.transfer import Transfer
from sitewalk.plan import Plan
from sitewalk.schedule.messages import Again, Permit, Render
from sitewalk.settings import Settings
from sitewalk.urls.globs import comparable
from sitewalk.urls.routes import document_of, route_of
from sitewalk.web.bodies import Piece
from sitewalk.web.headers import HTML_TYPES
from sitewalk.web.reasons import Reason
from sitewalk.web.redirects import MOST_REDIRECTS
from sitewalk.web.results import GONE, Answer, Result, Skip, Want
from sitewalk.web.sniffing import depends_on_body

_COOKIE_TEST = Skip(Reason.NOT_ARCHIVED, "the archive has only a redirect that sets a cookie")


class Quality(IntEnum):
    """Of a URL's captures, the latest of the highest quality counts."""

    LACKING = 0
    FAULTY = 1  # an error that may have been of the moment
    BARE = 2  # a `resource` record, which has no headers
    SOUND = 3  # it says what is at the URL, or that nothing is


class BestCapture(NamedTuple):
    """Of the captures of one URL, the one that is read."""

    capture: Capture
    first_date: float  # of any capture of its URL
    media_type: str | None  # of a whole 200, as far as its first bytes tell
    redirect: str | None
    lack: Skip | None

    @property
    def is_page(self) -> bool:
        return self.media_type in HTML_TYPES


class CaptureIndex:
    def __init__(self, scan: Scan, spool: Spool, settings: Settings) -> None:
        self._settings = settings
        self._spool = spool
        self._responses = Responses(scan, spool)
        self._conversions = {
            (each.refers_to, route_of(each.url)): each
            for each in scan.captures
            if self._is_dom(each)
        }
        self._digester = Digester(Plan((), replace(settings, render=bool(self._conversions))))
        by_url: dict[str, list[Capture]] = defaultdict(list)
        not_by_get = set()
        for each in sorted(scan.captures, key=lambda capture: capture.date):
            if each.kind != "conversion" and scan.answers_get(each):
                by_url[each.url].append(each)
            elif each.kind != "conversion":
                not_by_get.add(each.url)
        self.by_url = {url: self._best(captures) for url, captures in by_url.items()}
        for (response, route), dom in self._conversions.items():
            best = self.by_url.get(document_of(dom.url))
            if route and best and best.capture.id == response:
                self.by_url[dom.url] = best._replace(capture=replace(best.capture, url=dom.url))
        self.only_not_by_get = len(not_by_get - by_url.keys())
        self._spellings = {key: url for url in by_url if (key := comparable(url)) != url}

    def find(self, url: str) -> BestCapture | None:
        """Tools differ in which characters of a URL they escape."""
        if best := self.by_url.get(url):
            return best
        key = comparable(url)
        return self.by_url.get(self._spellings.get(key, key))

    def chain(self, url: str) -> Iterator[BestCapture]:
        """The URL's capture, and those that its redirects lead to."""
        best = self.find(url)
        for _ in range(MOST_REDIRECTS + 1):
            if best:
                yield best
                best = self.find(best.redirect) if best.redirect else None

    @property
    def has_rendered_pages(self) -> bool:
        return any(map(self._dom_of, self.by_url.values()))

    def result(
        self, url: str, want: Want, keep_piece: Callable[[Piece], None] | None = None
    ) -> Result:
        best = self.find(url)
        assert best is not None
        result = best.lack or self._read(url, want, self._responses.of(best.capture), keep_piece)
        dom = self._dom_of(best)
        if dom and isinstance(result, Answer) and result.page:
            result = self._rendered(url, result, dom)
        if isinstance(result, Answer):
            return result._replace(fetched_at=best.capture.date)
        return result

    def _dom_of(self, best: BestCapture) -> Capture | None:
        return self._conversions.get((best.capture.id, route_of(best.capture.url)))

    def _best(self, captures: list[Capture]) -> BestCapture:
        """Dates may be in whole seconds, and a page is then taken to have followed its redirect."""
        judged = (self._judged(each, captures[0].date) for each in reversed(captures))
        _, best = max(judged, key=lambda it: (it[0], it[1].capture.date, it[1].is_page))
        return best

    def _judged(self, capture: Capture, first_date: float) -> tuple[Quality, BestCapture]:
        response = self._responses.of(capture)
        status, trouble = response.status, response.trouble
        best = BestCapture(capture, first_date, None, None, None)
        if isinstance(trouble, Skip):
            return Quality.LACKING, best._replace(lack=trouble)
        if trouble or (status >= 400 and status not in GONE):
            return Quality.FAULTY, best
        if status == 200:
            quality = Quality.BARE if capture.kind == "resource" else Quality.SOUND
            return quality, best._replace(media_type=self._type_of(capture.url, response))
        if status in GONE:
            return Quality.SOUND, best
        answer = self._read(capture.url, Want.STATUS, response)
        redirect = answer.redirect if isinstance(answer, Answer) else None
        if redirect == capture.url and response.headers.get("set-cookie"):
            return Quality.LACKING, best._replace(lack=_COOKIE_TEST)
        leads_on = redirect not in (None, capture.url)
        return Quality.SOUND if leads_on else Quality.FAULTY, best._replace(redirect=redirect)

    def _type_of(self, url: str, response: Response) -> str | None:
        if not depends_on_body(stated := response.headers.media_type):
            return stated
        answer = self._read(url, Want.STATUS, response)
        return answer.content_type if isinstance(answer, Answer) else stated

    def _read(
        self,
        url: str,
        want: Want,
        response: Response,
        keep_piece: Callable[[Piece], None] | None = None,
    ) -> Result:
        if response.trouble:
            return response.trouble
        transfer = Transfer(Permit(0, document_of(url), want), self._settings)
        goes_on = transfer.feed(response.headers.encode("latin-1").split(b"\r\n")[:-1])
        while goes_on and (chunk := next(response.body, None)):
            goes_on = transfer.on_body(chunk) is None
            _keep_pieces(transfer, keep_piece)
        result = self._digester.outcome(transfer).result
        _keep_pieces(transfer, keep_piece)
        assert not isinstance(result, Again)
        return result

    def _is_dom(self, capture: Capture) -> bool:
        if capture.kind != "conversion" or not capture.refers_to or capture.lack:
            return False
        return self._responses.of(capture).headers.media_type == "text/html"

    def _rendered(self, url: str, as_sent: Answer, dom: Capture) -> Result:
        if dom.body.size > self._settings.max_page_size:
            return page_limit(self._settings).refusal
        markup = b"".join(self._spool.chunks(dom.body)).decode(errors="replace")
        result = self._digester.rendered(Dom(Render(0, url, as_sent), markup)).result
        assert not isinstance(result, Again)
        return result


def _keep_pieces(transfer: Transfer, keep_piece: Callable[[Piece], None] | None) -> None:
    for piece in transfer.take_pieces():
        if keep_piece:
            keep_piece(piece)
