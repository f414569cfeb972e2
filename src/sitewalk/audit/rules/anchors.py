"""Links to a part of a page."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from sitewalk.audit.anchor_index import AnchorIndex, wanted_key
from sitewalk.audit.faults import Fault
from sitewalk.audit.markup import Markup, MarkupReader
from sitewalk.audit.rule import ERROR, SiteRule
from sitewalk.audit.suggestions import Names
from sitewalk.audit.survey import ScannedPage, Survey
from sitewalk.parse.anchors import anchor_names, is_for_script, wanted_anchor
from sitewalk.parse.document import parse_page
from sitewalk.questions.each_page import each_page
from sitewalk.store.reader import Pages
from sitewalk.urls.routes import split_place
from sitewalk.web.results import StoredPage

_DETAIL = "the page has no element with that id"


class MissingAnchor(SiteRule):
    id, severity = "missing-anchor", ERROR
    title = "Link to a missing part of a page"
    reason = "Nothing on the page has the name after the #, so its visitor lands at the top."
    fix = "Correct the part after the #, or give that id to the heading that it means."

    def __init__(self) -> None:
        self._index = AnchorIndex()

    def learn(self, page: ScannedPage) -> None:
        self._index.add(page.number, page.url, page.scan.anchors, forwards=page.scan.forwards)

    def faults(self, survey: Survey) -> Iterator[Fault]:
        """Only the pages that ask for one are read again, to find where they do."""
        missing, numbers = self._index.missing()
        task = partial(_places, survey.markup_reader, missing, survey.fragment_landings)
        askers = each_page(survey.reader, survey.pages.select(numbers), task)
        faults = [fault for _, faults in askers for fault in faults]
        details = dict(_details(survey, {fault.url for fault in faults}))
        return (each._replace(detail=details[each.url]) for each in faults if each.url in details)


def _places(
    reader: MarkupReader, missing: frozenset[int], landings: dict[str, str], page: StoredPage
) -> list[Fault]:
    markup, spots = Markup(page, reader), []
    for link in markup.links_to(set(markup.targets)):
        if link.kind == "link" and link.url and "#" in link.href:
            fragment = markup.references.targets.place_in(link.href)
            is_missing = wanted_key(fragment, link.url, landings) in missing
            if is_missing and not is_for_script(link.element, fragment):
                spots.append(markup.spot_of(link, url=f"{link.url}#{fragment.strip()}"))
    return [*map(markup.place, spots)]


def _details(survey: Survey, urls: set[str]) -> Iterator[tuple[str, str]]:
    """Each of these URLs that leads to a page, and what to say of its fragment."""
    reader, by_page = survey.reader, defaultdict(list)
    for url in urls:
        target = split_place(url)[0]
        by_page[survey.landings.get(target, target)].append(url)
    # What is no page may share its key with one.
    ids = (reader.id_of(page) for page in by_page if reader.is_page(page))
    pages = Pages(reader, filter(None, ids))
    for _, details in each_page(reader, pages, partial(_details_in, by_page)):
        yield from details


def _details_in(by_page: dict[str, list[str]], page: StoredPage) -> list[tuple[str, str]]:
    offered, details = Names(anchor_names(parse_page(page))), []
    for url in by_page[page.url]:
        near = offered.nearest(wanted_anchor(split_place(url)[1]) or "")
        details.append((url, f"{_DETAIL}; did you mean #{near}?" if near else _DETAIL))
    return details
