"""The anchors that pages offer and ask for, as numbers, so that a large site's fit in memory."""

from array import array

import numpy as np
from numpy.typing import NDArray

from sitewalk.audit.scan import Scan, page_key


class AnchorIndex:
    def __init__(self) -> None:
        self._known_pages, self._offered, self._wanted = array("Q"), array("Q"), array("Q")
        self._askers = array("I")

    def add(self, number: int, url: str, scan: Scan) -> None:
        if not scan.forwards:
            self._known_pages.append(page_key(url))
        self._offered += scan.offered
        self._wanted += scan.wanted
        self._askers += array("I", [number]) * len(scan.wanted)

    def missing(self) -> tuple[frozenset[int], list[int]]:
        """The keys that no page offers, and the numbers of the pages that ask for them."""
        wanted = np.asarray(self._wanted)
        is_missing = _among(wanted >> 32 << 32, self._known_pages) & ~_among(wanted, self._offered)
        return frozenset(wanted[is_missing].tolist()), sorted(
            set(np.asarray(self._askers)[is_missing].tolist())
        )


def _among(keys: NDArray[np.uint64], others: "array[int]") -> NDArray[np.bool_]:
    ordered = np.sort(others)
    found: NDArray[np.bool_] = ordered.searchsorted(keys) < ordered.searchsorted(keys, "right")
    return found
