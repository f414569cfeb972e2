"""Click paths for many URLs: one pass over the links takes the place of a query for each step."""

import numpy as np
from numpy.typing import NDArray

from sitewalk.questions.click_paths import ClickPaths
from sitewalk.store.queries import referrers, totals
from sitewalk.store.reader import Reader

SOURCES_AT_ONCE = 2_000
_NO_DEPTH = -1


def all_click_paths(reader: Reader) -> ClickPaths:
    nearest = _nearest_referrers(reader)
    return ClickPaths(reader, lambda id: int(nearest[id]) or None)


def _nearest_referrers(reader: Reader) -> NDArray[np.int32]:
    """By id, what `referrers.nearest` gives, or else 0, which is no URL's id."""
    size = totals.last_url_id(reader) + 1
    found: NDArray[np.int32] = np.fromiter(referrers.candidates(reader), np.dtype((np.int32, 2)))
    candidates, last_place = found[:, 0], len(found)
    depths = np.full(size, _NO_DEPTH, np.int32)
    depths[candidates] = found[:, 1]
    places = np.full(size, last_place, np.int32)
    places[candidates] = np.arange(last_place)
    best_places = np.full(size, last_place, np.int32)
    for first in range(0, size, SOURCES_AT_ONCE):
        if rows := referrers.steps_by_source(reader, first, first + SOURCES_AT_ONCE - 1):
            ids, counts, texts = zip(*rows, strict=True)
            sources = np.repeat(ids, counts)
            targets = np.fromstring(",".join(texts), np.int64, sep=",")
            fits = (depths[targets] == _NO_DEPTH) | (depths[targets] == depths[sources] + 1)
            np.minimum.at(best_places, targets[fits], places[sources[fits]])
    return np.append(candidates, np.int32(0))[best_places]
