"""Finds the pages whose text is nearly the same, by MinHash, without comparing each pair."""

from array import array
from collections.abc import Iterator
from zlib import crc32

import numpy as np

_FEWEST_WORDS = 50  # of a shorter text, a few words are a large part
_HASHES = 128  # a byte of each is kept
_BAND = 8  # pages are compared if they agree in so many hashes in a row
_PHRASES_AT_ONCE = 4096
_PAGES_AT_ONCE = 65_536
_MULTIPLIERS = np.random.default_rng(0).integers(0, 2**32, _HASHES, np.uint32) | 1


def signature_of(words: list[str]) -> bytes | None:
    """Of its phrases of three words."""
    if len(words) < _FEWEST_WORDS:
        return None
    keys = np.fromiter(map(crc32, map(str.encode, words)), np.uint32, len(words))
    phrases = keys[:-2] * np.uint32(0x9E3779B1) + keys[1:-1] * np.uint32(0x85EBCA6B) + keys[2:]
    least = np.full(_HASHES, 2**32 - 1, np.uint32)
    for start in range(0, len(phrases), _PHRASES_AT_ONCE):
        hashes = np.outer(_MULTIPLIERS, phrases[start : start + _PHRASES_AT_ONCE])
        least = np.minimum(least, hashes.min(axis=1))
    return (least % 251).astype(np.uint8).tobytes()


class LikenessIndex:
    def __init__(self) -> None:
        self._numbers = array("I")
        self._signatures = bytearray()

    def add(self, number: int, signature: bytes) -> None:
        self._numbers.append(number)
        self._signatures += signature

    def pairs(self, least_share: float) -> Iterator[tuple[int, int, float]]:
        """A page, an earlier one like it, and about what share of their phrases they both have."""
        signatures = np.frombuffer(self._signatures, np.uint8).reshape(-1, _HASHES)
        best_share, best_match = np.zeros(len(signatures)), np.zeros(len(signatures), np.int64)
        for band in signatures.view(f"u{_BAND}").T:
            _, firsts, group_of = np.unique(band, return_index=True, return_inverse=True)
            earlier = firsts[group_of]
            later = np.flatnonzero(earlier != np.arange(len(earlier)))
            for start in range(0, len(later), _PAGES_AT_ONCE):
                pages = later[start : start + _PAGES_AT_ONCE]
                jaccard = (signatures[pages] == signatures[earlier[pages]]).mean(axis=1)
                shares = 2 * jaccard / (1 + jaccard)
                is_better = shares > best_share[pages]
                best_share[pages[is_better]] = shares[is_better]
                best_match[pages[is_better]] = earlier[pages[is_better]]
        for at in np.flatnonzero((best_share > 0) & (best_share >= least_share)).tolist():
            yield self._numbers[at], self._numbers[best_match[at]], float(best_share[at])
