"""The rows of the index that have a phrase, held in arrays so that millions fit in memory."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable


class Matches:
    def __init__(self, rows: Iterable[tuple[int, int, float]]) -> None:
        """Each is a page's id, the row's number in it and a score, in the order of the ids."""
        self.ids, self._numbers, self._scores = array("q"), array("I"), array("d")
        for id, number, score in rows:
            self.ids.append(id)
            self._numbers.append(number)
            self._scores.append(score)
        self._best = max(self._scores, default=1.0)

    def __contains__(self, id: int) -> bool:
        return bool(self.in_page(id))

    def in_page(self, id: int) -> dict[int, float]:
        """By the row's number. The best row of all pages scores 1."""
        places = range(bisect_left(self.ids, id), bisect_right(self.ids, id))
        return {self._numbers[at]: self._scores[at] / self._best for at in places} if places else {}
