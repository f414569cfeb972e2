"""What a site tells search engines, where that is wrong or contradicts itself."""

import json
import re
from collections.abc import Iterator
from typing import NoReturn

from sitewalk.audit.faults import Fault
from sitewalk.audit.markup import Markup, Spot
from sitewalk.audit.rule import WARNING, MarkupRule, PageRule, SiteRule
from sitewalk.audit.survey import Reach, ScannedPage, Survey
from sitewalk.audit.traits import Canonical
from sitewalk.store.queries import listings
from sitewalk.urls.addresses import is_local
from sitewalk.urls.parts import bare_host_of, path_of, site_of

# Pages wrap scripts in these for parsers of XML, and readers of JSON-LD take them off.
_WRAPPING = re.compile(
    r"\A\s*+(?://|/\*)?\s*+<!\[CDATA\[(?:\s*\*/)?|(?://|/\*)?(?<! ) *+\]\]>(?: *\*/)?\s*\Z"
)
_NOT_LAUNCHED = re.compile(r"\b(?:staging|stage|preview|uat)\b")


class BadCanonical(PageRule):
    id, severity = "bad-canonical", WARNING
    title = "Wrong canonical link"
    reason = (
        "The canonical link is ambiguous, or names a URL that is broken, redirects, cannot be "
        "indexed, is the home page or is on a wrong host. Search engines may then drop the page."
    )
    fix = "Give the page one canonical link, in its head, with the final address of its content."
    blames_template = True

    def judge(self, page: ScannedPage) -> Iterator[Fault]:
        for each in page.head.canonicals:
            if flaw := self._flaw(page, each):
                yield Fault(each.url or each.href, page.url, each.line, None, flaw)
                return

    def _flaw(self, page: ScannedPage, canonical: Canonical) -> str | None:
        first, url = page.head.canonicals[0], canonical.url
        if url is None:
            return "the canonical link has no web address"
        if url != first.url:
            return f"the page also names {first.url} as canonical"
        if canonical.is_in_body and first.is_in_body:
            return "the canonical link stands in the body, where search engines ignore it"
        if is_local(site_of(url), site_of(page.url)) and not page.survey.is_on_site(url):
            return "it is named as canonical, but is no public address"
        if _is_on_wrong_host(url, page):
            return "it is named as canonical, but is this page on another host"
        reason = url != page.url and page.survey.indexing.why_not_original(page.url, url)
        return f"it is named as canonical, but {reason}" if reason else None


class NoindexInSitemap(SiteRule):
    id, severity = "noindex-in-sitemap", WARNING
    title = "Noindex page in a sitemap"
    reason = (
        "A sitemap asks for the page to be indexed, and its `meta` element or header forbids it."
    )
    fix = "Take the page out of the sitemap, or take away its noindex."
    blames_template = True

    def faults(self, survey: Survey) -> Iterator[Fault]:
        for url, sitemap in listings.pages_in_sitemaps(survey.reader):
            if url in survey.indexing.noindex:
                detail = f"a sitemap lists it, but {survey.indexing.noindex_sign(url)} says noindex"
                yield Fault(url, sitemap, None, None, detail)


class BadSitemapEntry(SiteRule):
    id, severity = "bad-sitemap-entry", WARNING
    title = "Wrong entry in a sitemap"
    reason = (
        "A sitemap lists a URL that is broken, redirects, is closed by robots.txt, is not "
        "canonical or is on another site. Search engines then trust the sitemap less."
    )
    fix = "List only the final, canonical addresses of the site's own pages."

    def faults(self, survey: Survey) -> Iterator[Fault]:
        reader, indexing = survey.reader, survey.indexing
        # A preview's sitemap has only the addresses of the published site.
        is_preview = not any(
            survey.is_on_site(url) for url, _ in listings.pages_in_sitemaps(reader)
        )
        for url, sitemap in listings.pages_in_sitemaps(reader):
            if not survey.is_on_site(url):
                reason = None if is_preview else "it is on another site"
            else:
                reason = None if url in indexing.noindex else indexing.why_unfit(url)
            if reason:
                yield Fault(url, sitemap, None, None, f"a sitemap lists it, but {reason}")


class InvalidJsonLd(MarkupRule):
    id, severity = "invalid-json-ld", WARNING
    title = "Invalid structured data"
    reason = "Structured data that is no valid JSON is ignored whole."
    fix = "Correct the JSON, or have a JSON library write it."
    reach, blames_template = Reach.DISTINCT, True

    def spots(self, markup: Markup) -> Iterator[Spot]:
        for script in markup.document.select("script[type]"):
            media_type = (script.attr("type") or "").partition(";")[0].strip().lower()
            if media_type == "application/ld+json" and (flaw := _flaw_in_json(script.text)):
                detail, lines_below = flaw
                line = script.source_line and script.source_line + lines_below
                yield Spot(script, Fault.of_page(markup.url, f"its JSON-LD {detail}", line))


def _is_on_wrong_host(canonical: str, page: ScannedPage) -> bool:
    """A preview rightly names the published site, so this needs `--site-url` or a telling name."""
    host, published = bare_host_of(canonical), page.survey.reader.plan.settings.site_url
    if page.survey.is_on_site(canonical) or path_of(canonical) != path_of(page.url):
        return False
    return host != bare_host_of(published) if published else bool(_NOT_LAUNCHED.search(host))


def _flaw_in_json(text: str) -> tuple[str, int] | None:
    """And how many lines down it is."""
    text = _WRAPPING.sub(lambda found: "\n" * found[0].count("\n"), text)
    try:
        data = json.loads(text, parse_constant=_refuse, parse_int=str)
    except json.JSONDecodeError as error:
        message = error.msg.removesuffix(" at").removesuffix(" starting")
        return f"is no valid JSON: {message[0].lower()}{message[1:]}", error.lineno - 1
    except RecursionError:
        return "is nested too deeply", 0
    return None if isinstance(data, dict | list) else ("is no object or list", 0)


def _refuse(constant: str) -> NoReturn:
    raise json.JSONDecodeError(f"A value is {constant}", "", 0)
