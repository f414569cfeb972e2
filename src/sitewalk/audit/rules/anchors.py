"""Links to a part of a page."""

from collections.abc import Iterator
from functools import partial

from sitewalk.audit.anchor_index import AnchorIndex, wanted_key
from sitewalk.audit.faults import Fault
from sitewalk.audit.markup import Markup, MarkupReader
from sitewalk.audit.rule import ERROR, SiteRule
from sitewalk.audit.survey import ScannedPage, Survey
from sitewalk.parse.anchors import is_for_script
from sitewalk.questions.each_page import each_page
from sitewalk.web.results import StoredPage

_DETAIL = "the page has no element with that id"


class MissingAnchor(SiteRule):
    id, severity = "missing-anchor", ERROR
    reason = "The page has no such `id` or `a name`, so its visitor lands at the top."
    fix = "Correct the part after the #, or give that id to the heading that it means."

    def __init__(self) -> None:
        self._index = AnchorIndex()

    def learn(self, page: ScannedPage) -> None:
        self._index.add(page.number, page.url, page.scan.anchors, forwards=page.scan.forwards)

    def faults(self, survey: Survey) -> Iterator[Fault]:
        """Only the pages that ask for one are read again, to find where they do."""
        missing, numbers = self._index.missing()
        task = partial(_places, survey.markup_reader, missing, survey.fragment_landings)
        for _, faults in each_page(survey.reader, survey.pages.select(numbers), task):
            for fault in faults:
                target = fault.url.partition("#")[0]
                # Two URLs may share a key.
                if survey.reader.is_page(survey.landings.get(target, target)):
                    yield fault


def _places(
    reader: MarkupReader, missing: frozenset[int], landings: dict[str, str], page: StoredPage
) -> list[Fault]:
    markup, spots = Markup(page, reader), []
    for link in markup.links_to(set(markup.targets)):
        if link.kind == "link" and link.url and "#" in link.href:
            is_missing = wanted_key(link.href, link.url, landings) in missing
            if is_missing and not is_for_script(link.element):
                fragment = link.href.partition("#")[2].strip()
                spots.append(markup.spot_of(link, _DETAIL, f"{link.url}#{fragment}"))
    return [spot.fault for spot in spots]
