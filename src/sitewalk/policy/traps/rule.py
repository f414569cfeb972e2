"""One rule for every trap: stop asking where nothing new comes back.

A page is *fruitful* if it has content of its own, or was the first to lead to a page that has.
A family that has had its sample of fruitless pages is *exhausted*, and its URLs are cut as they
leave the queue. A URL can be cut as one of three things:

- a *view*, which adds the same parameter or folder to many known URLs, or combines several;
- a step of a *loop*, which only fruitless pages of its own family lead to;
- a known page under another session id.

Any other URL is *listed*, and is not cut, however much its page looks like the others.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sitewalk.policy.traps.families import BASES_OF_A_VIEW, Families, Family, Sample
from sitewalk.policy.traps.growth import repeated_folder, repeated_part
from sitewalk.policy.traps.leads import NO_LEAD, Lead, is_next_page
from sitewalk.policy.traps.novelty import Content, Hint, Novelty, Yield, sketch_of_file
from sitewalk.policy.traps.seen import Seen
from sitewalk.policy.traps.session_ids import SessionIds
from sitewalk.policy.traps.shapes import Shape, shape_of
from sitewalk.policy.traps.tally import Tally
from sitewalk.policy.traps.views import View, Views
from sitewalk.urls.parts import site_of
from sitewalk.web.findings import Finding
from sitewalk.web.results import Answer, Skip
from sitewalk.web.sketches import is_plain_file, mark

_DATA = re.compile(r"(?:application|text)/(?:.*\+)?(?:json|xml|calendar)")
_BASES_BEHIND_A_VIEW = 2  # where only a view with a hint links to it


class Traps:
    """What the rule has learnt of the crawl's pages. *Lessons* carry it to a later run."""

    def __init__(self, lessons: Mapping[str, Any]) -> None:
        self._texts, self._urls = Seen("texts", lessons), Seen("urls", lessons)
        self._families = Families(lessons)
        self._novelty = Novelty(self._texts, self._urls)
        self._views = Views(self._urls, self._families)
        self._session_ids = SessionIds(self._urls, self._families)
        self._tally = Tally(self._families, self._views)

    # It learns from each answer.

    def read_page(
        self, url: str, lead: Lead | None, answer: Answer, targets: Iterable[tuple[str, bool]]
    ) -> dict[str, Lead]:
        """Returns the leads to `targets`: URLs that it links to, and whether each is new."""
        if answer.page is None or (lead is None and self._novelty.is_new_file(url, answer.page)):
            return {}  # a static manual's hot path
        sketch = answer.page.sketch or sketch_of_file(url, answer.page, answer.body)
        page = self._novelty.of_page(url, answer.page, sketch)
        page = page._replace(is_list=self._novelty.read_links(url, answer.links))
        if page.content is not Content.OWN and repeated_folder(url, times=2):
            self._urls.add(_answers_any_path(url))
        self._session_ids.read_page(url, page, sketch.name, answer.links)
        shape = self._shape(url)
        self._views.note(shape)
        onward = self._tally.count_page(shape, lead or NO_LEAD, page)
        unsettled = dict(targets)
        self._session_ids.read_new_links(url, filter(unsettled.get, unsettled))
        return self._leads(url, onward, unsettled)

    def read_other(self, url: str, lead: Lead | None, answer: Answer) -> Lead | None:
        """Of an answer that is no page. Returns the lead to where it redirects.

        An error is not fruitless: `check` must report every one.
        """
        if lead is None and "?" not in url:
            return None
        shape, way = self._shape(url), lead or NO_LEAD
        is_data = answer.status == 200 and _DATA.fullmatch(answer.content_type or "")
        is_wasted = is_data or (answer.redirect and way.is_from_view)
        if is_wasted and self._views.of(shape, way):
            # Where a real page links to it, it gets as long a sample as a list.
            wasted = Yield(Content.COPY, Hint.NO_PAGE, is_list=not way.is_from_view)
            return self._tally.count_page(shape, way, wasted)
        if answer.status == 200:
            self._tally.count_document(shape, way)
        return lead and lead.through([shape.pattern])  # a loop may redirect at each step

    def _leads(self, source: str, onward: Lead, targets: dict[str, bool]) -> dict[str, Lead]:
        """`onward` is the lead that the source passes on to its links.

        If the source had or listed something new, its next page is marked, so that it is not cut.
        """
        leads, is_promising = {}, not onward.trail
        is_calendar = onward.run > 0 and self._shape(source).is_dated
        for url, is_new in targets.items():
            if is_new and (onward.trail or not is_plain_file(url)):
                self._views.note(self._shape(url))
            if onward.trail:
                shape = self._shape(url)
                is_fed = shape.pattern in onward.trail or (is_calendar and shape.is_dated)
                leads[url] = onward._replace(run=onward.run + 1 if is_fed else 0)
                if is_new and not (is_promising or is_fed):
                    is_promising = not self._views.of(shape, onward)
        for url in targets:
            could_be_cut = url in leads or "?" in url
            if is_promising and could_be_cut and is_next_page(source, url):
                leads[url] = leads.get(url, NO_LEAD)._replace(is_next_page=True)
        return leads

    # It is asked as a URL leaves the queue.

    def should_wait(self, url: str, lead: Lead | None) -> bool:
        if lead is None and is_plain_file(url):
            return False
        shape, lead = self._shape(url), lead or NO_LEAD
        families = [*self._as_loop(shape, lead), *self._views.families(self._views.of(shape, lead))]
        return any(each.is_unpromising for each in families)

    def cut(self, url: str, lead: Lead | None, blame: str | None) -> Skip | None:
        """`blame` is the page where its path began to grow."""
        if lead is None and is_plain_file(url):
            return None
        shape, lead = self._shape(url), lead or NO_LEAD
        note = self._note(url, blame)
        # It needs no further sample, since the pages that led to it were all fruitless.
        if lead.run > 1 and (part := repeated_part(url)):
            family = self._families.to_change(f"{shape.section} repeating “{part}”")
            family.tried, family.left = max(family.tried, lead.run + 1), family.left + 1
            return Finding(family.pattern, note=note).skip
        views = self._views.of(shape, lead)
        view = _first_exhausted(self._as_view(shape, views, lead))
        loop = _first_exhausted(self._as_loop(shape, lead))
        if found := self._session_ids.repeated_by(url) or view or loop:
            if self._families.to_change(found.pattern).take_probe():
                return None
            return Finding(found.pattern, found is view and not note, note).skip
        for family in self._views.families(views):
            family.asked += 1
        return None

    def _as_loop(self, shape: Shape, lead: Lead) -> Iterator[Family]:
        """Its own family, if that led to it, and any on the way that has long been fruitless."""
        own = self._families.find(shape.loop_pattern) if lead.run else None
        if own and (own.streak >= Sample.LONG or not lead.is_next_page):
            yield own
        for family in filter(None, map(self._families.find, lead.trail)):
            if family.streak >= Sample.LONGEST:
                yield family

    def _as_view(self, shape: Shape, views: list[View], lead: Lead) -> list[Family]:
        """A single added part can cut a URL only once it has been seen on several pages."""
        if lead.is_next_page:
            return []
        families = self._views.families(views)
        if shape.has_address or len(views) > 1:
            return families
        bases = _BASES_BEHIND_A_VIEW if lead.is_from_view else BASES_OF_A_VIEW
        return [family for family in families if len(family.bases) >= bases]

    def _note(self, url: str, blame: str | None) -> str | None:
        if blame is None or _answers_any_path(url) not in self._urls:
            return None
        return (
            "The site answers 200 for missing pages, so a relative link leads on without end. "
            f"The first page with that link is {blame}"
        )

    def _shape(self, url: str) -> Shape:
        return shape_of(self._session_ids.without(url))

    # What it gives back.

    @property
    def has_revived(self) -> bool:
        return bool(self._families.revived)

    def take_revived(self) -> list[str]:
        """The patterns of the families whose cut URLs are work again."""
        revived, self._families.revived = self._families.revived, []
        return revived

    def take_lessons(self) -> dict[str, Any]:
        marks = self._texts.take_lessons() | self._urls.take_lessons()
        return marks | self._families.take_lessons()


def _first_exhausted(families: Iterable[Family]) -> Family | None:
    return next((family for family in families if family.is_exhausted), None)


def _answers_any_path(url: str) -> int:
    """The mark of a site that gave a known page for a path such as `/news/news/`."""
    return mark("any path", site_of(url))
