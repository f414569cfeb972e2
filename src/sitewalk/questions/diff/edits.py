"""How the text of one page differs between the crawls."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from sitewalk.parse.document import Element, one_line, parse_page
from sitewalk.parse.visible import squeezed
from sitewalk.questions.diff.entries import Line
from sitewalk.questions.diff.reading import PageReader, comparable, pieces_of
from sitewalk.store.reader import Reader
from sitewalk.web.results import StoredPage

MOST_KEPT = 40  # of a page's changed lines or pieces; with more, it was rewritten
_PAGER_WORD = r"pages?|next|prev|previous|older|newer|first|last|showing|posts?|articles?|results?"
_PAGER = re.compile(
    rf"(?=.*(?:{_PAGER_WORD}))(?:[\W\d]|\b(?:{_PAGER_WORD}|of|to)\b)++|\W*1(?: \W*\d{{1,3}})++\W*",
    re.IGNORECASE,
)
_LONGEST_PAGER = 100


class Half(NamedTuple):
    """What one crawl's page has and the other's lacks."""

    template: list[str]  # pieces of text outside its own content
    pieces: list[str]  # and inside it
    lines: list[str]  # of its own content, outside any entry
    entries: dict[str, list[str]]  # of a list: their lines, by the URL that each stands for


class Edit(NamedTuple):
    old: Half
    new: Half


@dataclass(frozen=True)
class Comparer:
    """A task for `each_page`, over the new crawl."""

    old_reader: Reader
    old_ids: dict[str, int]  # by the URL in the new crawl
    old: PageReader
    new: PageReader

    def __call__(self, after: StoredPage) -> Edit | None:
        before = self.old_reader.load(self.old_reader.page(self.old_ids[after.url]))
        old_document, new_document = parse_page(before), parse_page(after)
        old_shown, new_shown = self.old.shown(old_document), self.new.shown(new_document)
        if not self.new.selectors.keep and _says_the_same(old_shown, new_shown):
            return None
        lost, gained = _changed_pieces(old_shown, new_shown)
        old_own, new_own = self.old.own(before, old_document), self.new.own(after, new_document)
        if _says_the_same(old_own, new_own):
            return Edit(Half(_some(lost), [], [], {}), Half(_some(gained), [], [], {}))
        old_pieces, new_pieces = pieces_of(old_own), pieces_of(new_own)
        own_lost, own_gained = lost & (old_pieces - new_pieces), gained & (new_pieces - old_pieces)
        old_lines, new_lines = comparable(self.old.lines(before), self.new.lines(after))
        if _texts(old_lines) == _texts(new_lines):
            old_lines = new_lines = []
        elif lost.keys() <= new_pieces.keys() and gained.keys() <= old_pieces.keys():
            lost, gained = own_lost, own_gained  # its own pieces have only changed places
        return Edit(
            Half(_some(lost - own_lost), _some(own_lost), *_only_in(old_lines, new_lines)),
            Half(_some(gained - own_gained), _some(own_gained), *_only_in(new_lines, old_lines)),
        )


def _says_the_same(old: Element, new: Element) -> bool:
    before, after = old.text, new.text
    return before == after or one_line(before) == one_line(after)


def _changed_pieces(old: Element, new: Element) -> tuple[Counter[str], Counter[str]]:
    """Those that were lost and gained; or else the first that stands in another place."""
    before, after = list(old.stripped_strings), list(new.stripped_strings)
    old_counts, new_counts = Counter(before), Counter(after)
    lost, gained = old_counts - new_counts, new_counts - old_counts
    if not (lost or gained):
        return Counter(_reordered(before, after)), Counter(_reordered(after, before))
    if squeezed("".join(before)) == squeezed("".join(after)):  # only the tags between them differ
        return Counter(), Counter()
    return lost, gained


def _some(pieces: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(one_line, islice(pieces, MOST_KEPT))))


def _texts(lines: list[Line]) -> list[str]:
    return [line.text for line in lines]


def _only_in(ours: list[Line], theirs: list[Line]) -> tuple[list[str], dict[str, list[str]]]:
    """Lines and entries. If there are none, the first line that stands in another place."""
    has_shifted = _listed(ours) != _listed(theirs)
    our_lines, our_entries = _split(ours, has_shifted)
    their_lines, their_entries = _split(theirs, has_shifted)
    lines = list(Counter(our_lines) - Counter(their_lines)) or _reordered(our_lines, their_lines)
    our_texts = ["\n".join(each) for each in our_entries.values()]
    their_texts = ["\n".join(each) for each in their_entries.values()]
    known = set(their_texts)
    entries = {url: each for url, each in our_entries.items() if "\n".join(each) not in known}
    return (lines or _reordered(our_texts, their_texts))[:MOST_KEPT], entries


def _listed(lines: list[Line]) -> set[str]:
    return {line.text for line in lines if line.entry}


def _split(lines: list[Line], has_shifted: bool) -> tuple[list[str], dict[str, list[str]]]:
    """Where entries have changed, the pager is left out: it changes as the list grows."""
    others, entries = [], defaultdict(list)
    for text, entry in lines:
        is_pager = has_shifted and len(text) <= _LONGEST_PAGER and _PAGER.fullmatch(text)
        if is_pager and entry not in entries:
            continue
        if entry:
            entries[entry].append(text)
        else:
            others.append(text)
    return others, entries


def _reordered(ours: list[str], theirs: list[str]) -> list[str]:
    our_counts, their_counts = Counter(ours), Counter(theirs)
    our_order, their_order = (
        [text for text in texts if our_counts[text] == their_counts[text]]
        for texts in (ours, theirs)
    )
    return [a for a, b in zip(our_order, their_order, strict=True) if a != b][:1]
