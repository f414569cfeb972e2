"""Pages that cannot be told apart."""

import re
from collections.abc import Iterator

from sitewalk.audit.copy_index import CopyIndex, fingerprint_of
from sitewalk.audit.faults import Fault
from sitewalk.audit.likeness import LikenessIndex
from sitewalk.audit.rule import NOTICE, WARNING, SiteRule
from sitewalk.audit.survey import Reach, ScannedPage, Survey
from sitewalk.audit.traits import Phrase
from sitewalk.store.queries import listings, one_url
from sitewalk.text import counted

_ENDS_IN_NUMBER = re.compile(r"[0-9](?:/|\.html?)?$")


class Duplicate(SiteRule):
    id, severity = "duplicate", WARNING
    title = "Duplicate page"
    reason = "A nearer page has the same own content, and search engines must guess which to list."
    fix = "Redirect one page to the other, or name one as the other's canonical."
    compares_pages = True

    def faults(self, survey: Survey) -> Iterator[Fault]:
        """Pages that canonical links join count as one, and the nearest page is the original."""
        canonicals = {url: survey.page_at(to) for url, to in listings.canonicals(survey.reader)}
        for numbers in survey.texts.groups():
            distinct: dict[str, str] = {}
            for page in survey.pages.select(numbers):
                if _is_for_search_engines(survey, page.url):
                    distinct.setdefault(canonicals.get(page.url, page.url), page.url)
            urls = list(distinct.values())
            for url in urls[1:]:
                yield Fault(url, None, None, None, f"it has the same main text as {urls[0]}")


def _is_for_search_engines(survey: Survey, url: str) -> bool:
    """A noindex page or a known copy competes with nothing."""
    is_copy = survey.page_at(survey.original_of(url)) != survey.page_at(url)
    return not is_copy and not survey.indexing.is_kept_out(url)


class NearDuplicate(SiteRule):
    id, severity = "near-duplicate", WARNING
    title = "Nearly duplicate page"
    reason = "Its content is almost the same as another page's, so search engines list only one."
    fix = "Merge the pages, make them differ, or name one as the other's canonical."
    compares_pages = True
    threshold, unit = 0.9, "share"
    reach = Reach.INDEXABLE

    def __init__(self) -> None:
        self._index = LikenessIndex()

    def learn(self, page: ScannedPage) -> None:
        # Lists share their entries, and versions for several countries their text.
        if page.body.signature and not page.body.is_list and not page.has_versions:
            self._index.add(page.number, page.body.signature)

    def faults(self, survey: Survey) -> Iterator[Fault]:
        exact = survey.texts.repeats()
        for number, earlier, share in self._index.pairs(self.threshold):
            if number not in exact:
                url, other = survey.pages[number].url, survey.pages[earlier].url
                detail = f"about {min(share, 0.99):.0%} of its text is that of {other}"
                yield Fault.of_page(url, detail)


class _SharedPhrase(SiteRule):
    reach, blames_template = Reach.INDEXABLE, True
    part: str  # the name of a field of the page's head

    def __init__(self) -> None:
        self._index = CopyIndex()

    def learn(self, page: ScannedPage) -> None:
        phrase: Phrase = getattr(page.head, self.part)
        if phrase.text and not (page.continues_list or _is_numbered_list(page)):
            language = page.head.lang.text.lower() if page.has_versions else ""
            self._index.add(page.number, fingerprint_of(f"{language} {phrase.text}".encode()))

    def faults(self, survey: Survey) -> Iterator[Fault]:
        exact = survey.texts.repeats()  # `duplicate` says all there is to say of those
        for numbers in self._index.groups():
            pages = survey.pages.select(each for each in numbers if each not in exact)
            if len(pages) < 2:
                continue
            text = getattr(one_url.head_of(survey.reader, pages[0].id), self.part)
            more = f" and {counted(len(pages) - 2, 'more page')}" if len(pages) > 2 else ""
            for page in pages:
                other = pages[1] if page == pages[0] else pages[0]
                detail = f"it has the same {self.part} as {other.url}{more}"
                yield Fault(page.url, page.url, None, text, detail, pattern=text)


def _is_numbered_list(page: ScannedPage) -> bool:
    return page.body.is_list and _ENDS_IN_NUMBER.search(page.url) is not None


class DuplicateTitle(_SharedPhrase):
    id, severity = "duplicate-title", WARNING
    title = "Shared title"
    reason = "Pages with one title cannot be told apart in tabs or search results."
    fix = "Give each page a title of its own."
    compares_pages = True
    part = "title"


class DuplicateDescription(_SharedPhrase):
    id, severity = "duplicate-description", NOTICE
    title = "Shared description"
    reason = "A description that several pages share says nothing of any of them."
    fix = "Give each page a description of its own."
    compares_pages = True
    part = "description"
