"""Tells which pages share their text, without comparing each page with every other."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from sitewalk.parse.visible import HEADINGS
from sitewalk.questions.arrays import among, occurrences
from sitewalk.questions.diff.reading import PageReader
from sitewalk.web.results import StoredPage

Hashes = NDArray[np.uint32]

_WORD = re.compile(r"[\u2e80-\u9fff]|[^\W\u2e80-\u9fff]+")  # Chinese and Japanese have no spaces
_WORDS_IN_SHINGLE = 4
_MOST_SHINGLES = 2048
_MIXER = np.uint32(0x9E3779B1)
_HIGHEST = 2**32 - 1
_RARE = 8  # a shingle on more pages does not help to find one
_CANDIDATES = 6
_THEME_WEIGHT = 0.2  # of text that repeats in one crawl and is nowhere in the other


class Fingerprint(NamedTuple):
    """The hashes of a page's shingles, which are runs of words. A long page keeps the lowest."""

    hashes: Hashes  # sorted
    ceiling: int  # it has all the page's hashes up to this
    heading: str


def fingerprint(reader: PageReader, page: StoredPage) -> Fingerprint:
    content = reader.own(page)
    words = _WORD.findall(" ".join(content.stripped_strings).casefold())
    codes = np.fromiter(map(crc32, map(str.encode, words)), np.uint32, len(words))
    width = min(_WORDS_IN_SHINGLE, len(codes))
    count = len(codes) - width + 1 if words else 0
    hashes = np.zeros(count, np.uint32)
    for offset in range(width):
        hashes = (hashes + codes[offset : offset + count]) * _MIXER
    hashes = np.unique(hashes)
    ceiling = int(hashes[_MOST_SHINGLES - 1]) if len(hashes) > _MOST_SHINGLES else _HIGHEST
    heading = content.select_one(", ".join(HEADINGS))
    heading_words = _WORD.findall(heading.text.casefold()) if heading else []
    return Fingerprint(hashes[:_MOST_SHINGLES].copy(), ceiling, " ".join(heading_words))


class Index:
    """Which of some pages have each shingle."""

    def __init__(self, prints: Mapping[int, Fingerprint]) -> None:
        self.prints = prints
        hashes = np.concatenate([np.zeros(0, np.uint32), *(p.hashes for p in prints.values())])
        sizes = [len(each.hashes) for each in prints.values()]
        ids = np.repeat(np.array(list(prints), np.uint32), sizes)
        order = np.argsort(hashes)
        self._hashes, self._ids = hashes[order], ids[order]

    def pages_with(self, hashes: Hashes) -> NDArray[np.intp]:
        """How many pages have each."""
        return occurrences(hashes, self._hashes)

    def candidates(self, hashes: Hashes) -> Iterator[int]:
        """The few pages that have most of the rare ones."""
        starts, counts = self._hashes.searchsorted(hashes), self.pages_with(hashes)
        if not counts.any():
            return iter(())
        is_rare = counts <= max(_RARE, counts[counts > 0].min())
        places = [starts[is_rare & (counts > step)] + step for step in range(2 * _RARE)]
        ids, shared = np.unique(self._ids[np.concatenate(places)], return_counts=True)
        sizes = np.array([len(self.prints[id].hashes) for id in ids.tolist()])
        return map(int, ids[np.lexsort((sizes, -shared))[:_CANDIDATES]])


class Overlap(NamedTuple):
    """Shares of text, from 0 to 1."""

    kept: float  # of the old page, that the new one has
    filled: float  # of the new page, that the old one had

    @property
    def likeness(self) -> float:
        return self.kept * self.filled


class Matcher:
    """A shingle counts for less the more pages have it, so stock phrases make no two alike."""

    def __init__(self, old: Index, new: Index) -> None:
        self.old, self.new = old, new
        self._old_weights, self._new_weights = self._weights(old), self._weights(new)

    def overlap(self, old_id: int, new_id: int, without: int | None = None) -> Overlap:
        """`without` is another old page. What that has too is left out, unless it is all."""
        before, after = self.old.prints[old_id], self.new.prints[new_id]
        ceiling = min(before.ceiling, after.ceiling)
        counts = before.hashes <= ceiling
        if without is not None:
            is_distinct = counts & ~among(before.hashes, self.old.prints[without].hashes)
            counts = is_distinct if is_distinct.any() else counts
        weights = self._old_weights[old_id]
        shared = float(weights[counts & among(before.hashes, after.hashes)].sum())
        if not shared:
            return Overlap(0.0, 0.0)
        whole = float(self._new_weights[new_id][after.hashes <= ceiling].sum())
        return Overlap(shared / float(weights[counts].sum()), shared / whole)

    def _weights(self, index: Index) -> dict[int, NDArray[np.float32]]:
        weights = {}
        for id, (hashes, _, _) in index.prints.items():
            old, new = self.old.pages_with(hashes), self.new.pages_with(hashes)
            pages = np.maximum(old, new)
            is_theme = (pages > 1) & (np.minimum(old, new) == 0)
            weights[id] = (np.where(is_theme, _THEME_WEIGHT, 1) / pages).astype(np.float32)
        return weights
