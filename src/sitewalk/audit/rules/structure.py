"""Pages that stand in the wrong place in the site."""

from collections.abc import Iterator

from sitewalk.audit.coverage import was_cut
from sitewalk.audit.faults import Fault
from sitewalk.audit.rule import NOTICE, WARNING, PageRule, SiteRule
from sitewalk.audit.survey import ScannedPage, Survey
from sitewalk.store.queries import listings
from sitewalk.store.reader import Reader


class Orphan(SiteRule):
    id, severity = "orphan", WARNING
    title = "Page that nothing links to"
    reason = "A sitemap lists the page, but no clicks lead to it, so visitors cannot find it."
    fix = "Link to the page, or take it out of the sitemap."
    compares_pages = True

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


class DeepPage(PageRule):
    id, severity = "deep-page", NOTICE
    title = "Page that is hard to reach"
    reason = "The page is many clicks from the start, so few visitors or search engines get there."
    fix = "Link to it from a page nearer the start."
    threshold, unit = 4, "clicks"

    def judge(self, page: ScannedPage) -> Iterator[Fault]:
        if page.depth is not None and page.depth > self.threshold and not page.continues_list:
            yield Fault.of_page(page.url, f"it is {page.depth:,} clicks from the start")


def _is_on_click_path(reader: Reader, url: str) -> bool:
    """If a wall hides such a page, it may hide the only link to another."""
    id = reader.id_of(url)
    return id is not None and reader.depth_of(id) is not None
