"""The links between a page's versions in several languages."""

import re
from array import array
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from sitewalk.audit.faults import Fault
from sitewalk.audit.rule import WARNING, PageRule, SiteRule
from sitewalk.audit.survey import ScannedPage, Survey
from sitewalk.parse.alternates import Alternate
from sitewalk.questions.arrays import among

_TAG = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|[0-9]{3}))?", re.IGNORECASE)
_NO_COUNTRIES = ("EU", "EZ", "UN", "QO", "ZZ")


class BadHreflang(PageRule, SiteRule):
    id, severity = "bad-hreflang", WARNING
    title = "Wrong link to another language"
    reason = (
        "An hreflang link has no valid language code, or its target is broken, redirects, cannot "
        "be indexed or does not link back. Search engines then ignore it."
    )
    fix = "Use codes such as de or en-GB and final addresses, and link the versions both ways."
    blames_template = True

    def __init__(self) -> None:
        self._pages = array("Q")  # by id
        self._links = array("Q")  # the source's id in the high half, the target's in the low
        self._lines = array("I")

    def judge(self, page: ScannedPage) -> Iterator[Fault]:
        first_for: dict[str, str | None] = {}
        for each in page.head.alternates:
            first = first_for.setdefault(each.language.lower(), each.url)
            for flaw in _flaws(page.survey, each, first):
                yield Fault(each.url or each.href, page.url, each.line, None, flaw)

    def learn(self, page: ScannedPage) -> None:
        self._pages.append(page.id)
        survey = page.survey
        for each in page.head.alternates:
            target = each.url and survey.reader.id_of(survey.original_of(survey.page_at(each.url)))
            if target and target != page.id:
                self._links.append(page.id << 32 | target)
                self._lines.append(each.line or 0)

    def faults(self, survey: Survey) -> Iterator[Fault]:
        """Only a page that the crawl has read can be said not to link back."""
        links, firsts = np.unique(np.asarray(self._links, np.uint64), return_index=True)
        sources, targets = np.divmod(links, np.uint64(2**32))
        is_one_way = among(targets, np.sort(self._pages)) & ~among(targets << 32 | sources, links)
        for at in np.flatnonzero(is_one_way).tolist():
            page, url = (survey.reader.url_of(int(ids[at])) for ids in (sources, targets))
            line = self._lines[firsts[at]] or None
            yield Fault(url, page, line, None, "it has no hreflang link back to this page")


def _flaws(survey: Survey, link: Alternate, first_url: str | None) -> Iterator[str]:
    if flaw := _flaw_in_code(link.language):
        yield flaw
    if link.url is None:
        yield "the hreflang link has no web address"
    elif link.url != first_url:
        yield f"the page also gives {first_url} for that language"
    else:
        is_default = link.language.lower() == "x-default"  # it may send each visitor to their own
        url = survey.landings.get(link.url, link.url) if is_default else link.url
        if reason := survey.indexing.why_unfit(url):
            yield f"an hreflang link names it, but {reason}"


@lru_cache(maxsize=1024)
def _flaw_in_code(code: str) -> str | None:
    from babel import Locale
    from babel.core import get_global

    if code.lower() == "x-default":
        return None
    if not (tag := _TAG.fullmatch(code)):
        return f"hreflang “{code}” is not written as de, en-GB or zh-Hant are"
    language, script, region = tag.groups("")
    names = Locale("en")
    if language.lower() not in {*names.languages, *get_global("language_aliases")}:
        return f"in hreflang “{code}”, {language} is no language"
    if script and script.title() not in names.scripts:
        return f"in hreflang “{code}”, {script} is no script"
    if region and (region.upper() not in names.territories or region.upper() in _NO_COUNTRIES):
        meant = get_global("territory_aliases").get(region.upper(), ())
        hint = f"; did you mean {language}-{meant[0]}?" if len(meant) == 1 else ""
        return f"in hreflang “{code}”, {region} is no country{hint}"
    return None
