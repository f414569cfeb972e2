"""Links that work, but should not stay as they are."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from sitewalk.audit.faults import Fault
from sitewalk.audit.markup import Link, Markup, MarkupReader, Spot
from sitewalk.audit.rule import NOTICE, WARNING, MarkupRule, SiteRule, TargetRule
from sitewalk.audit.style_sheets import places_in_style_sheets
from sitewalk.audit.survey import ScannedPage, Survey
from sitewalk.audit.targets import Ending, Target
from sitewalk.parse.not_found import is_named_for_error
from sitewalk.parse.references import label
from sitewalk.policy.login import mentions_login
from sitewalk.policy.preview import public_mapper
from sitewalk.questions.each_page import each_page
from sitewalk.store.queries import links, listings
from sitewalk.store.reader import Pages, Reader
from sitewalk.urls.addresses import is_local
from sitewalk.urls.parts import host_of, site_of, target_of
from sitewalk.web.headers import Headers
from sitewalk.web.links import EMBEDS, LEADS_TO_PAGE
from sitewalk.web.results import StoredPage

_PERMANENT = (301, 308)
_MEANT_TO_VARY = re.compile(r"random|latest|current|today", re.IGNORECASE)
_ON_DISK = re.compile(r"\s*(?:file:|[a-z]:[\\/])", re.IGNORECASE)


class RedirectedLink(TargetRule):
    id, severity = "redirected-link", NOTICE
    title = "Link to an old address"
    reason = "The target has moved for good, so each visitor makes a needless round trip."
    fix = "Link to the address that it redirects to."
    kinds = LEADS_TO_PAGE | EMBEDS

    def targets(self, survey: Survey) -> Iterator[tuple[str, str]]:
        for each in _redirects(survey):
            if each.status in _PERMANENT:
                yield each.url, f"it redirects ({each.status}) to {each.final_url}"


class TemporaryRedirect(TargetRule):
    id, severity = "temporary-redirect", NOTICE
    title = "Temporary redirect"
    reason = "A 302, 303 or 307 within the site makes search engines keep the old address."
    fix = "If the page has moved for good, answer 301 and link to its new address."
    kinds = LEADS_TO_PAGE

    def targets(self, survey: Survey) -> Iterator[tuple[str, str]]:
        for each in _redirects(survey):
            is_within = survey.is_on_site(each.url) and survey.is_on_site(each.final_url)
            is_meant = mentions_login(target_of(each.final_url)) or _MEANT_TO_VARY.search(
                target_of(each.url)
            )
            if each.status not in _PERMANENT and is_within and not is_meant:
                yield each.url, f"it redirects ({each.status}) to {each.final_url}"


class MixedContent(MarkupRule, SiteRule):
    id, severity = "mixed-content", WARNING
    title = "Insecure content on an https page"
    reason = "An https page loads something, or sends a form, over http. Browsers block or warn."
    fix = "Change http:// to https:// in the address."

    def spots(self, markup: Markup) -> Iterator[Spot]:
        if not markup.published_url.startswith("https:") or _upgrades_requests(markup):
            return
        forms = markup.document.select("form[action]")
        sent = [Link(form, "form", form.attr("action") or "", None) for form in forms]
        for link in (*markup.embedded, *sent):
            url = markup.as_published(link.href) or ""
            if url.startswith("http:") and link.kind not in ("refresh", "social-image"):
                yield markup.spot_of(link, "an https page uses it over http", url)

    def faults(self, survey: Survey) -> Iterator[Fault]:
        """Those of style sheets. For the pages that use them, the home page's policy stands."""
        reader = survey.reader
        home = reader.response(reader.id_of(reader.home()) or 0)
        if home and _has_upgrade(home.headers):
            return
        published = public_mapper(reader.plan)

        def is_wrong(sheet: str, url: str) -> bool:
            is_mixed = published(sheet).startswith("https:") and url.startswith("http:")
            return is_mixed and not survey.is_on_site(url)

        for sheet, url, line in _in_style_sheets(reader, is_wrong):
            yield Fault(url, sheet, line, None, "an https style sheet uses it over http")


class LocalLink(MarkupRule, SiteRule):
    id, severity = "local-link", WARNING
    title = "Link to a private address"
    reason = "It points to localhost, a private network or a disk, so it works only for its author."
    fix = "Use the public address, or a relative one."

    def spots(self, markup: Markup) -> Iterator[Spot]:
        own = site_of(markup.url)
        urls = {*markup.targets, *(each.url for each in markup.embedded)}
        local = {url for url in urls if url and is_local(site_of(url), own)}
        for link in markup.links_to({None, *local}):
            is_on_disk = link.url is None and _ON_DISK.match(link.href)
            if is_on_disk and not _shows(link, "file:"):
                yield markup.spot_of(link, "it is a file on someone's disk", link.href.strip())
            elif link.url and not (markup.is_on_site(link.url) or _shows(link, host_of(link.url))):
                yield markup.spot_of(link, f"{host_of(link.url)} is no public address")

    def faults(self, survey: Survey) -> Iterator[Fault]:
        """Those of style sheets."""

        def is_wrong(sheet: str, url: str) -> bool:
            return is_local(site_of(url), site_of(sheet)) and not survey.is_on_site(url)

        for sheet, url, line in _in_style_sheets(survey.reader, is_wrong):
            yield Fault(url, sheet, line, None, f"{host_of(url)} is no public address")


class Soft404(SiteRule):
    id, severity = "soft-404", WARNING
    title = "Missing page that answers 200"
    reason = "The page says that it was not found, but answers 200, so the broken link is hidden."
    fix = "Correct or remove the link, and make missing pages answer 404."

    def __init__(self) -> None:
        self._pages: set[str] = set()

    def learn(self, page: ScannedPage) -> None:
        if page.body.says_not_found:
            self._pages.add(page.url)

    def faults(self, survey: Survey) -> Iterator[Fault]:
        """An error page under its own name is no fault, but a redirect to it is."""
        details = {
            url: "it answers 200, but says that it was not found"
            for url in self._pages
            if not is_named_for_error(url)
        }
        for url, final in survey.landings.items():
            if final in self._pages:
                details[url] = f"it redirects to {final}, which says that it was not found"
        if not details:
            return
        reader = survey.reader
        sources = Pages(reader, links.pages_linking_to(reader, details))
        task = partial(_links_to, survey.markup_reader, set(details))
        for source, faults in each_page(reader, sources, task):
            if source.url not in self._pages:
                yield from (each._replace(detail=details[each.url]) for each in faults)
        for url, sitemap in listings.pages_in_sitemaps(reader):
            if url in details:
                yield Fault(url, sitemap, None, None, details[url])


def _redirects(survey: Survey) -> Iterator[Target]:
    return (t for t in survey.troubled if t.ending is Ending.FINE and t.final_url != t.url)


def _in_style_sheets(
    reader: Reader, is_wrong: Callable[[str, str], bool]
) -> Iterator[tuple[str, str, int]]:
    """Sheet, target and line, where `is_wrong` holds for the first two."""
    sheets = listings.style_sheets(reader)
    wrong = {url for _, sheet, urls in sheets for url in urls if is_wrong(sheet, url)}
    return ((sheet, url, line) for sheet, url, _, line in places_in_style_sheets(reader, wrong))


def _upgrades_requests(markup: Markup) -> bool:
    metas = markup.document.select("meta[http-equiv=content-security-policy i]")
    return _has_upgrade(markup.headers, *(meta.attr("content") or "" for meta in metas))


def _has_upgrade(headers: Headers, *more_policies: str) -> bool:
    policies = [*headers.get_all("content-security-policy"), *more_policies]
    return "upgrade-insecure-requests" in " ".join(policies).lower()


def _shows(link: Link, address: str) -> bool:
    """A manual shows the address when it sends its readers to their own machines."""
    return link.kind == "link" and address in label(link.element)


def _links_to(reader: MarkupReader, urls: set[str], page: StoredPage) -> list[Fault]:
    markup = Markup(page, reader)
    spots = [markup.spot_of(link) for link in markup.links_to(urls)]
    return [*map(markup.place, spots)]
