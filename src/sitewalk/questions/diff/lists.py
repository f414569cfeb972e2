"""Tells a list that only follows the pages it lists from one that somebody has edited."""

import re
from collections import Counter
from functools import cached_property, lru_cache

from sitewalk.questions.diff.edits import Edit, Half
from sitewalk.questions.diff.sides import Side
from sitewalk.store.queries import one_url

_WORD = re.compile(r"\w+")
_PAGES_CACHED = 64

Entries = dict[str, list[str]]


class _Evidence:
    """What may explain an entry that a list has in one crawl only."""

    def __init__(self, side: Side, other: Side, others: list[Half], their_pages: list[int]) -> None:
        """`their_pages` are the ids of those that only the other crawl has."""
        self._side, self._other = side, other
        self._moved = {"\n".join(lines) for half in others for lines in half.entries.values()}
        self._their_pages = their_pages
        self._words = lru_cache(_PAGES_CACHED)(_words_of)

    @cached_property
    def _listed(self) -> set[str]:
        """The names that have entries on those pages, as on a list's new last page."""
        other = self._other
        pages = (other.reader.load(other.reader.page(id)) for id in self._their_pages)
        lines = (line for page in pages for line in other.pages.lines(page).own)
        return {other.name(line.entry) for line in lines if line.entry}

    def is_of_lone_page(self, url: str) -> bool:
        """Whether it lists a page that the other crawl does not have."""
        ours = self._side.versions.get(one_url.landing_of(self._side.reader, url))
        if ours is None or not ours.is_page:
            return False
        theirs = self._other.get(self._side.name(ours.url))
        return theirs is None or (theirs.status is not None and not theirs.is_page)

    def has_shifted(self, url: str, lines: list[str]) -> bool:
        """Whether the other crawl has it on another page."""
        return "\n".join(lines) in self._moved or self._side.name(url) in self._listed

    def echoes_page(self, url: str, lines: list[str], theirs: list[str]) -> bool:
        """Whether its page has changed, and has each word that the entry has only here."""
        words = self._words(self._side, self._side.name(url))
        if words == self._words(self._other, self._side.name(url)):
            return False
        return all(word in words for word in _words_in(lines) - _words_in(theirs))


def _words_in(lines: list[str]) -> Counter[str]:
    return Counter(_WORD.findall(" ".join(lines).casefold()))


def _words_of(side: Side, name: str) -> Counter[str]:
    version = side.get(name)
    page = version and (side.landing(version) or version)
    if page is None or not page.is_page:
        return Counter()
    own = side.pages.own(side.load(page))
    return _words_in([page.title or "", page.description or "", *own.stripped_strings])


class Lists:
    def __init__(
        self, old: Side, new: Side, edits: list[Edit], only_old: list[int], only_new: list[int]
    ) -> None:
        self._old, self._new = old, new
        self._lost = _Evidence(old, new, [edit.new for edit in edits], only_new)
        self._gained = _Evidence(new, old, [edit.old for edit in edits], only_old)

    def edited_entries(self, edit: Edit) -> tuple[list[str], list[str]]:
        """The old and the new lines of the entries that no change elsewhere accounts for."""
        lost, gained = dict(edit.old.entries), dict(edit.new.entries)
        old_lines, new_lines = [], []
        for url in list(lost):
            new_url = self._new.url(self._old.name(url))
            if new_url in gained:
                before, after = lost.pop(url), gained.pop(new_url)
                if not (
                    self._lost.echoes_page(url, before, after)
                    and self._gained.echoes_page(new_url, after, before)
                ):
                    old_lines += list(Counter(before) - Counter(after)) or before
                    new_lines += list(Counter(after) - Counter(before)) or after
        odd_lost, odd_gained = _unexplained(lost, self._lost), _unexplained(gained, self._gained)
        # In a list of the latest few, each entry that comes pushes one out, and the reverse.
        if len(odd_lost) > len(gained) - len(odd_gained):
            old_lines += [line for lines in odd_lost for line in lines]
        if len(odd_gained) > len(lost) - len(odd_lost):
            new_lines += [line for lines in odd_gained for line in lines]
        return old_lines, new_lines

    def news(self, edit: Edit) -> tuple[list[str], list[str]]:
        """The pages whose entries went, and came, and did not merely shift."""
        return _names(self._old, edit.old, self._lost), _names(self._new, edit.new, self._gained)


def _unexplained(entries: Entries, evidence: _Evidence) -> list[list[str]]:
    return [
        lines
        for url, lines in entries.items()
        if not (evidence.is_of_lone_page(url) or evidence.has_shifted(url, lines))
    ]


def _names(side: Side, half: Half, evidence: _Evidence) -> list[str]:
    entries = half.entries.items()
    return [
        side.name(url)
        for url, lines in entries
        if evidence.is_of_lone_page(url) or not evidence.has_shifted(url, lines)
    ]
