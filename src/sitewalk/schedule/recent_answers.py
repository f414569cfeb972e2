"""What came of the latest requests, within a bound on memory."""

from collections import OrderedDict
from typing import Generic, TypeVar

from sitewalk.settings import MIB
from sitewalk.web.results import Answer, Result

_MOST_BYTES = 32 * MIB
_BESIDE_THE_BODY = 16 * 1024  # a guess at the headers and facts of one

Key = TypeVar("Key")


class RecentAnswers(Generic[Key]):
    """Those that were used least lately make room. Links are not kept."""

    def __init__(self) -> None:
        self._results: OrderedDict[Key, Result] = OrderedDict()
        self._bytes = 0

    def get(self, key: Key) -> Result | None:
        if key in self._results:
            self._results.move_to_end(key)
        return self._results.get(key)

    def put(self, key: Key, result: Result) -> None:
        self.forget(key)
        self._results[key] = result._replace(links=()) if isinstance(result, Answer) else result
        self._bytes += _size(result)
        while self._bytes > _MOST_BYTES and len(self._results) > 1:
            self.forget(next(iter(self._results)))

    def forget(self, key: Key) -> None:
        if key in self._results:
            self._bytes -= _size(self._results.pop(key))


def _size(result: Result) -> int:
    return _BESIDE_THE_BODY + (len(result.body or b"") if isinstance(result, Answer) else 0)
