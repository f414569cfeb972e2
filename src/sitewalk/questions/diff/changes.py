"""Sets each URL of one crawl beside the same in the other, and gathers what differs."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sitewalk.content.selection import Selectors
from sitewalk.questions.diff.closures import Closures
from sitewalk.questions.diff.contents import Pair, SharedPages, content_changes
from sitewalk.questions.diff.copies import Copies, without_repeats
from sitewalk.questions.diff.departures import Departure, departure_changes
from sitewalk.questions.diff.heads import head_changes
from sitewalk.questions.diff.sides import hides_links, sides
from sitewalk.questions.diff.unseen import unseen_by
from sitewalk.questions.rank import ranks_by_id
from sitewalk.records import Change
from sitewalk.store.queries.versions import Version
from sitewalk.store.reader import Reader
from sitewalk.system.processes import rare_collections
from sitewalk.urls.parts import natural_key
from sitewalk.web.reasons import Reason
from sitewalk.web.results import GONE


def diff(old_reader: Reader, new_reader: Reader, selectors: Selectors) -> Iterator[Change]:
    """The changes, on the pages of highest PageRank first."""
    with old_reader.snapshot(), new_reader.snapshot(), rare_collections():
        return iter(Comparison(old_reader, new_reader, selectors).changes())


class Comparison:
    """Use it while both files are in a snapshot."""

    def __init__(self, old_reader: Reader, new_reader: Reader, selectors: Selectors) -> None:
        self._old, self._new = old, new = sides(old_reader, new_reader, selectors)
        self._closures = Closures(old, new)
        self._shared_pages = 0
        self._differing: list[Pair] = []
        self._departures: list[Departure] = []
        self._fresh: list[Version] = []  # the pages that may have an old one's content
        self._originals: dict[str, str] = {}  # of the URLs that seem to be copies

    def changes(self) -> list[Change]:
        old, new = self._old, self._new
        changes = [change for before in old.versions for change in self._of_old_url(before)]
        added = []
        for after in new.versions:
            if after.is_page and not _is_page(before := old.get(new.name(after.url))):
                self._fresh.append(after)
                if before and before.status is None:
                    changes += self._closures.opened(after)
                if before is None and new.name(after.url) not in self._unseen_by_old:
                    added.append(after)
        departed = [each.before.id for each in self._departures]
        self._differing.sort(key=lambda pair: self._importance(pair.url))
        shared = SharedPages(self._differing, self._shared_pages, departed, [a.id for a in added])
        changes += content_changes(old, new, shared)
        copies = Copies(new)
        changes += departure_changes(old, new, self._departures, self._fresh, copies)
        moved_to = {change.new for change in changes if change.change == "moved"}
        for page in added:
            if page.url not in moved_to and copies.original(page) is None:
                changes.append(Change("added", page.url, None, page.title))
        changes = without_repeats(list(dict.fromkeys(changes)), self._originals)
        return sorted(changes, key=lambda change: self._importance(change.url))

    def may_have_missed(self, old_url: str) -> bool:
        """Whether a limit, a refusal or another option hid that URL from the new crawl."""
        return self._old.name(old_url) in self._unseen_by_new

    def version_now(self, old_url: str) -> Version | None:
        return self._new.get(self._old.name(old_url))

    def _of_old_url(self, before: Version) -> Iterator[Change]:
        old, new = self._old, self._new
        if before.status is None:
            return
        after = new.get(old.name(before.url))
        if after is None or after.status is None:
            if not before.is_page:
                return
            is_unlinked = after is None and old.name(before.url) not in self._unseen_by_new
            if is_unlinked:
                self._departures.append(Departure(before, None, None))
            else:
                yield from self._closures.closed(before)
            return
        is_same = before.is_page and after.is_page and self._has_same_body(before, after)
        is_real_page = before.is_page and not is_same and old.landing(before) is None
        landing = new.landing(after) if is_real_page else None
        if landing and landing.status in (200, *GONE):
            self._departures.append(Departure(before, after, landing))
        elif before.is_page and after.status in GONE:
            self._departures.append(Departure(before, after, None))
        elif before.is_page and after.is_page:
            self._note_pair(before, after, is_same)
            yield from head_changes(old, new, before, after)
        elif change := self._answer_change(before, after):
            self._note_copy(before, after)
            yield change

    def _has_same_body(self, before: Version, after: Version) -> bool:
        return self._old.reader.packed_body(before.id) == self._new.reader.packed_body(after.id)

    def _note_pair(self, before: Version, after: Version, is_same: bool) -> None:
        is_copy = self._note_copy(before, after)
        self._shared_pages += not is_copy
        if not is_same:
            self._differing.append(Pair(after.url, before.id, after.id, is_copy))
            self._fresh.append(after)

    def _note_copy(self, before: Version, after: Version) -> bool:
        if after.is_page and (original := self._new.original(after)):
            self._originals[after.url] = original.url
        elif before.is_page and not after.is_page and (original := self._old.original(before)):
            self._originals[after.url] = self._new.url(self._old.name(original.url))
        return after.url in self._originals

    def _answer_change(self, before: Version, after: Version) -> Change | None:
        old_target, new_target = before.redirect or "", after.redirect or ""
        if self._old.name(old_target) != self._new.name(new_target) and not hides_links(after):
            if self._follows_its_page(before, after):
                return None
            texts = old_target or str(before.status), new_target or str(after.status)
            return Change("redirect", after.url, *texts)
        if before.status != after.status and not _is_same_file(before, after):
            return Change("status", after.url, str(before.status), str(after.status))
        return None

    def _follows_its_page(self, before: Version, after: Version) -> bool:
        """Whether a redirect leads to where its old target has moved."""
        target = self._new.get(self._old.name(before.final)) if before.final else None
        return bool(target and target.final and target.final == after.final)

    def _importance(self, url: str) -> tuple[float, str]:
        """Sorts the most important first. The URL may be either crawl's."""
        name = self._old.name(self._new.name(url))
        for side, ranks in zip((self._new, self._old), self._ranks, strict=True):
            if (version := side.get(name)) and version.is_page:
                return -float(ranks[version.id]), natural_key(url)
        return 0.0, natural_key(url)

    @cached_property
    def _ranks(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        return ranks_by_id(self._new.reader), ranks_by_id(self._old.reader)

    @cached_property
    def _unseen_by_new(self) -> set[str]:
        return unseen_by(self._new, self._old)

    @cached_property
    def _unseen_by_old(self) -> set[str]:
        return unseen_by(self._old, self._new)


def _is_page(version: Version | None) -> bool:
    return bool(version and version.is_page)


def _is_same_file(before: Version, after: Version) -> bool:
    """Whether only a limit of ours kept one of the crawls from having it."""
    is_refused_once = {before.status, after.status} == {200, Reason.TOO_LARGE}
    return is_refused_once and not (before.is_page or after.is_page)
