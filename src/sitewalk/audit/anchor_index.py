"""The anchors that pages offer and ask for, as numbers, so that a large site's fit in memory."""

from array import array
from typing import NamedTuple
from zlib import crc32

import numpy as np

from sitewalk.audit.markup import Markup
from sitewalk.parse.anchors import anchor_names, wanted_anchor
from sitewalk.questions.arrays import among


class Anchors(NamedTuple):
    """One page's, as keys."""

    offered: "array[int]"
    wanted: "array[int]"


def anchors_of(markup: Markup, landings: dict[str, str]) -> Anchors:
    links = dict(zip(markup.references.hrefs, markup.targets, strict=True)).items()
    place_in = markup.references.targets.place_in
    wanted = {
        wanted_key(place_in(href), url, landings) for href, url in links if url and "#" in href
    }
    own = _page_key(markup.url)
    offered = {own | crc32(name.encode()) for name in anchor_names(markup.document)}
    return Anchors(array("Q", offered), array("Q", wanted - offered - {0}))


def wanted_key(fragment: str, url: str, landings: dict[str, str]) -> int:
    """It has the page in its high half and the name in its low. 0 if the link needs no anchor."""
    name = wanted_anchor(fragment)
    return 0 if name is None else _page_key(landings.get(url, url)) | crc32(name.encode())


def _page_key(url: str) -> int:
    return crc32(url.encode()) << 32


class AnchorIndex:
    def __init__(self) -> None:
        self._known_pages, self._offered, self._wanted = array("Q"), array("Q"), array("Q")
        self._askers = array("I")

    def add(self, number: int, url: str, anchors: Anchors, *, forwards: bool) -> None:
        if not forwards:  # or its anchors are somewhere else
            self._known_pages.append(_page_key(url))
        self._offered += anchors.offered
        self._wanted += anchors.wanted
        self._askers += array("I", [number]) * len(anchors.wanted)

    def missing(self) -> tuple[frozenset[int], list[int]]:
        """The keys that no page offers, and the numbers of the pages that ask for them."""
        wanted = np.asarray(self._wanted)
        is_of_known_page = among(wanted >> 32 << 32, np.sort(self._known_pages))
        is_missing = is_of_known_page & ~among(wanted, np.sort(self._offered))
        askers = np.asarray(self._askers)[is_missing]
        return frozenset(wanted[is_missing].tolist()), sorted(set(askers.tolist()))
