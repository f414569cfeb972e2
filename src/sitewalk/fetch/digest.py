"""Turns a finished transfer into an outcome: decompress, parse, and compress for the file."""

from urllib.parse import quote_from_bytes

from sitewalk.fetch.dom import Dom, answer_of_route, warning_of
from sitewalk.fetch.limits import SITEMAP_LIMIT, page_limit
from sitewalk.fetch.link_reader import LinkReader
from sitewalk.fetch.transfer import Transfer
from sitewalk.parse.compression import DamagedError, decompress
from sitewalk.plan import Plan
from sitewalk.policy.preview import preview_mapper
from sitewalk.schedule.messages import Again, Outcome, Permit
from sitewalk.urls.parts import site_of
from sitewalk.urls.resolving import resolve
from sitewalk.urls.routes import document_of, with_route_of
from sitewalk.web.bodies import pack, unpack
from sitewalk.web.headers import HTML_TYPES, Headers
from sitewalk.web.links import LISTED_PAGE, LISTED_SITEMAP, Links
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Answer, Failure, Result, Want

_REDIRECTS = frozenset({301, 302, 303, 307, 308})
_OF_THE_SOURCE = ("content-type", "etag", "last-modified")  # untrue of a rendered page
_MOST_DESTINATIONS = 20
_ASCII = bytes(range(128))


class Digester:
    def __init__(self, plan: Plan) -> None:
        self._page_limit = page_limit(plan.settings)
        self._to_preview = preview_mapper(plan)
        self._renders = plan.settings.render
        self._links = LinkReader(plan)

    def outcome(self, transfer: Transfer) -> Outcome:
        result: Result | Again
        try:
            transfer.settle_type()  # a short body ends before there is enough of it to sniff
            result = transfer.problem or self._answer(transfer)
        except DamagedError as damage:
            result = Failure(damage.reason, str(damage))
        except Exception as error:  # one bad page must never end a crawl
            result = Failure(Reason.UNREADABLE, f"sitewalk could not read it: {error!r}")
        return transfer.outcome(result)

    def rendered(self, dom: Dom) -> Outcome:
        """The DOM takes the place of the body. Where a script tried to go counts as a refresh."""
        render = dom.render
        body, received = dom.markup.encode(errors="replace"), render.answer.headers
        if len(body) > self._page_limit.size:
            return Outcome(render.number, self._page_limit.refusal)
        if instead := answer_of_route(dom):
            return Outcome(render.number, instead)
        fields = [field for field in received.fields() if field[0].lower() not in _OF_THE_SOURCE]
        headers = Headers.of(
            received.status_line, [*fields, ("Content-Type", "text/html; charset=utf-8")]
        )
        page, links = self._links.page(render.url, body, headers)
        assert render.answer.body is not None
        sent = unpack(render.answer.body)
        links += self._links.embeds_before_rendering(render.url, received, sent, links)
        known = {url for each in links if each.kind == "refresh" for url in each.urls}
        site = site_of(render.url)
        tried = {
            url if site_of(url) == site else document_of(url)
            for url in dom.destinations[:_MOST_DESTINATIONS]
        }
        links.append(Links.to("refresh", sorted(tried - known)))
        page = page._replace(had_button=dom.had_button)
        answer = Answer(200, headers, "text/html", len(body), pack(body), page=page, links=links)
        answer = answer._replace(as_sent=(received, render.answer.body), warning=warning_of(dom))
        return Outcome(render.number, answer._replace(seconds=render.answer.seconds))

    def _answer(self, transfer: Transfer) -> Result:
        assert transfer.headers is not None
        permit, status, limit = transfer.permit, transfer.status, transfer.limit
        headers = transfer.headers.without_secrets()
        if status == 304 and (earlier := permit.earlier):
            earlier = earlier._replace(headers=earlier.headers.updated_by(headers))
            return self._read(permit, earlier, unpack(earlier.body)) if earlier.body else earlier
        answer = Answer(status, headers, transfer.media_type, headers.content_length)
        if limit is None:
            return self._with_redirect(answer, permit) if status in _REDIRECTS else answer
        may_be_cut = permit.want is Want.ROBOTS
        if transfer.overflowed and not may_be_cut:
            return limit.refusal
        if transfer.streamed:
            return transfer.streamed.added_to(answer)
        body = b"".join(transfer.chunks)
        for coding in headers.codings:
            if len(body) <= limit.size or may_be_cut:
                body = decompress(body, coding, limit.size, whole=not transfer.overflowed)
        if len(body) > limit.size and not may_be_cut:
            return limit.refusal
        return self._read(permit, answer._replace(size=len(body), body=pack(body)), body)

    def _read(self, permit: Permit, answer: Answer, body: bytes) -> Result:
        """Add to an answer what its body says."""
        if permit.want is Want.SITEMAP:
            return self._with_sitemap(answer, permit.url, body)
        if permit.want is Want.STYLE:
            return answer._replace(links=self._links.style_sheet(permit.url, body, answer.headers))
        if permit.want.reads_pages and answer.content_type in HTML_TYPES:
            page, links = self._links.page(permit.url, body, answer.headers)
            return answer._replace(page=page, links=links)
        return answer

    def _with_redirect(self, answer: Answer, permit: Permit) -> Answer:
        location = answer.headers.get("location")
        if location is None:
            return answer._replace(warning="it is a redirect with no Location")
        try:  # browsers escape a header's raw bytes, whatever their encoding
            href = quote_from_bytes(location.encode("latin-1"), _ASCII)
            target = resolve(href, permit.url)
        except ValueError:
            return answer._replace(warning=f"it redirects to the invalid URL {location}")
        target = target and self._to_preview(target)
        keeps_route = self._renders and permit.want.reads_pages
        if target and keeps_route and site_of(target) == site_of(permit.url):
            target = with_route_of(href, target)
        return answer._replace(redirect=target)

    def _with_sitemap(self, answer: Answer, url: str, body: bytes) -> Result:
        from sitewalk.parse.sitemaps import read_sitemap, unzipped

        body = unzipped(body)
        if len(body) > SITEMAP_LIMIT.size:
            return SITEMAP_LIMIT.refusal
        sitemap = read_sitemap(url, body)
        links = [
            Links.to(kind, map(self._to_preview, urls))
            for kind, urls in ((LISTED_PAGE, sitemap.pages), (LISTED_SITEMAP, sitemap.sitemaps))
        ]
        return answer._replace(links=links, warning=sitemap.warning)
