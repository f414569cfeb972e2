"""Pages that stand in the wrong place in the site."""

from collections.abc import Iterator

from sitewalk.audit.copy_index import CopyIndex
from sitewalk.audit.coverage import was_cut
from sitewalk.audit.faults import Fault
from sitewalk.audit.rule import WARNING, SiteRule
from sitewalk.audit.survey import ScannedPage, Survey
from sitewalk.store.queries import listings
from sitewalk.store.reader import Reader


class Orphan(SiteRule):
    id, severity = "orphan", WARNING
    reason = "A sitemap lists the page, but no clicks lead to it, so visitors cannot find it."
    fix = "Link to the page, or take it out of the sitemap."

    def faults(self, survey: Survey) -> Iterator[Fault]:
        reader = survey.reader
        if was_cut(reader) or any(_is_on_click_path(reader, url) for url in survey.walled):
            return
        unreached = set(listings.pages_without_depth(reader))
        for url, sitemap in listings.in_sitemaps(reader):
            if (page := survey.page_at(url)) in unreached:
                unreached.remove(page)
                yield Fault(
                    page, sitemap, None, None, "a sitemap lists it, but no clicks lead to it"
                )


class Duplicate(SiteRule):
    id, severity = "duplicate", WARNING
    reason = "The page has the same own content as a nearer one, and no canonical link joins them."
    fix = "Redirect one page to the other, or name one as the other's canonical."

    def __init__(self) -> None:
        self._index = CopyIndex()

    def learn(self, page: ScannedPage) -> None:
        if not page.is_alias:
            self._index.add(page.number, page.scan.fingerprint)

    def faults(self, survey: Survey) -> Iterator[Fault]:
        """Pages that canonical links join count as one, and the nearest page is the original."""
        canonicals = {url: survey.page_at(to) for url, to in listings.canonicals(survey.reader)}
        for numbers in self._index.groups():
            distinct: dict[str, str] = {}
            for page in survey.pages.select(numbers):
                distinct.setdefault(canonicals.get(page.url, page.url), page.url)
            original, *copies = distinct.values()
            for url in copies:
                yield Fault(url, None, None, None, f"it has the same main text as {original}")


def _is_on_click_path(reader: Reader, url: str) -> bool:
    """If a wall hides such a page, it may hide the only link to another."""
    id = reader.id_of(url)
    return id is not None and reader.depth_of(id) is not None
