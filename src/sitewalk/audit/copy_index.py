"""Finds the pages that have the same text, in a few bytes for each page."""

import hashlib
from array import array
from collections.abc import Iterable

import numpy as np

_FINGERPRINT_SIZE = 16


def fingerprint_of(text: bytes) -> bytes:
    return hashlib.sha256(text).digest()[:_FINGERPRINT_SIZE]


class CopyIndex:
    def __init__(self) -> None:
        self._numbers = array("I")
        self._fingerprints = bytearray()

    def add(self, number: int, fingerprint: bytes | None) -> None:
        if fingerprint is not None:
            self._numbers.append(number)
            self._fingerprints += fingerprint

    def groups(self) -> Iterable[list[int]]:
        """The numbers of the pages that share a fingerprint, in the order of adding."""
        fingerprints = np.frombuffer(self._fingerprints, f"S{_FINGERPRINT_SIZE}")
        _, group_of, sizes = np.unique(fingerprints, return_inverse=True, return_counts=True)
        groups: dict[int, list[int]] = {}
        for at in np.flatnonzero(sizes[group_of] > 1).tolist():
            groups.setdefault(int(group_of[at]), []).append(self._numbers[at])
        return groups.values()

    def repeats(self) -> set[int]:
        """The pages that have the fingerprint of an earlier one."""
        return {number for numbers in self.groups() for number in numbers[1:]}
