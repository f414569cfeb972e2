"""Which new page has the content of an old one."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial

from sitewalk.questions.diff.fingerprints import Index, Matcher, Overlap, fingerprint
from sitewalk.questions.diff.sides import Side
from sitewalk.questions.each_page import each_page
from sitewalk.questions.templates import samples_by_site
from sitewalk.store.queries.versions import Version
from sitewalk.store.reader import Pages

_FEWEST_SHINGLES = 8  # a shorter page may be edited beyond recognition
_RECOGNISABLE = 0.3  # of an old page's text: one changed word spoils several shingles
_MOST = 0.5
_FAR_BEHIND = 0.6  # of the best likeness: a redirect to such a page has missed a better one
_TIE = 0.9  # of the best likeness


class Successors:
    """It reads only the pages that may matter: those that have gone, come or changed."""

    def __init__(
        self, old: Side, new: Side, lost: list[Version], fresh: Iterable[int], copies: set[int]
    ) -> None:
        """`fresh` and `copies` are ids in the new crawl."""
        self._new = new
        self._old_titles, self._new_titles = _by_title(old), _by_title(new)
        self._titles = {page.id: page.title for page in lost}
        namesakes = [id for page in lost for id in _alone(self._new_titles[page.title or ""])]
        new_ids = {*fresh, *namesakes, *_sample(new)} - copies
        earlier = (old.get(new.name(new.reader.url_of(id))) for id in new_ids)
        old_ids = {page.id for page in (*lost, *earlier) if page and page.is_page}
        self._matcher = Matcher(_index(old, old_ids), _index(new, new_ids))
        self._old_headings = _by_heading(self._matcher.old)
        self._new_headings = _by_heading(self._matcher.new)
        self._source_of = cache(self._find_source)

    def of(self, page: Version) -> int | None:
        """The new page that clearly has its content."""
        hashes = self._matcher.old.prints[page.id].hashes
        namesake = self._namesake(page.id)
        likeness = {}
        for id in {*self._matcher.new.candidates(hashes), *filter(None, [namesake])}:
            overlap = self._overlap(page.id, id)
            if self._new.is_home(self._new.reader.url_of(id)) and overlap.likeness < _MOST:
                continue  # a blog's front page quotes its posts
            if len(hashes) < _FEWEST_SHINGLES:
                is_it = id == namesake or (overlap.likeness > _TIE and len(hashes) > 1)
            else:
                is_it = overlap.kept >= (_RECOGNISABLE if id == namesake else _MOST)
            if is_it:
                likeness[id] = self._matcher.overlap(page.id, id).likeness
        best = max(likeness.values(), default=0)
        leaders = [id for id, each in likeness.items() if each >= _TIE * best]
        if namesake in leaders:
            return namesake
        if len(leaders) > 1:  # near copies: only one may stem from this page
            leaders = [id for id in leaders if self._source_of(id) == page.id]
        return leaders[0] if len(leaders) == 1 else None

    def is_in(self, page: Version, landing: int, successor: int | None) -> bool:
        """Whether a redirect to `landing` leads to the page's content. In doubt, it does."""
        if landing == successor:
            return True
        if self._new.is_home(self._new.reader.url_of(landing)):
            return False
        if len(self._matcher.old.prints[page.id].hashes) < _FEWEST_SHINGLES:
            return successor is None
        if successor is not None:
            best, ours = (self._matcher.overlap(page.id, id) for id in (successor, landing))
            if ours.likeness < _FAR_BEHIND * best.likeness:
                return False
        overlap = self._overlap(page.id, landing)
        is_part = overlap.filled >= _MOST and self._source_of(landing) == page.id
        return overlap.kept >= _RECOGNISABLE or is_part or landing == self._namesake(page.id)

    def _overlap(self, old_id: int, new_id: int) -> Overlap:
        """If the new page stems from another old one, the text of that proves nothing."""
        source = self._source_of(new_id)
        return self._matcher.overlap(old_id, new_id, None if source == old_id else source)

    def _find_source(self, new_id: int) -> int | None:
        """The old page that is most like it."""
        ids = self._matcher.old.candidates(self._matcher.new.prints[new_id].hashes)
        return max(ids, key=lambda id: self._matcher.overlap(id, new_id).likeness, default=None)

    def _namesake(self, old_id: int) -> int | None:
        """The new page with its title or first heading, if no other in either crawl has that."""
        for name, olds, news in (
            (self._titles[old_id], self._old_titles, self._new_titles),
            (self._matcher.old.prints[old_id].heading, self._old_headings, self._new_headings),
        ):
            if name and _alone(olds[name]):
                for id in _alone(news[name]):
                    if id in self._matcher.new.prints:
                        return id
        return None


def _alone(ids: list[int]) -> list[int]:
    return ids if len(ids) == 1 else []


def _sample(side: Side) -> list[int]:
    """These show which phrases are stock, where few other pages are read."""
    return [id for sample in samples_by_site(side.reader).values() for id in sample.pages()]


def _index(side: Side, ids: set[int]) -> Index:
    pages, task = Pages(side.reader, sorted(ids)), partial(fingerprint, side.pages)
    return Index({page.id: each for page, each in each_page(side.reader, pages, task)})


def _by_title(side: Side) -> dict[str, list[int]]:
    ids = defaultdict(list)
    for each in side.versions:
        if each.is_page and each.title and side.original(each) is None:
            ids[each.title].append(each.id)
    return ids


def _by_heading(index: Index) -> dict[str, list[int]]:
    ids = defaultdict(list)
    for id, each in index.prints.items():
        ids[each.heading].append(id)
    return ids
