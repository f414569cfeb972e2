"""Rows that stand on several pages, as they do where a list is also offered in another order."""

import logging
from collections import Counter
from collections.abc import Hashable

from sitewalk.text import counted

log = logging.getLogger("sitewalk")

_MOST_NAMED = 3
_MOST_REMEMBERED = 200_000


class Repeats:
    def __init__(self) -> None:
        self._first_pages: dict[int, str] = {}
        self._pairs: Counter[tuple[str, str]] = Counter()

    def is_repeat(self, row: Hashable, url: str) -> bool:
        """Whether an earlier page has it too."""
        key = hash(row)
        if len(self._first_pages) < _MOST_REMEMBERED:
            self._first_pages.setdefault(key, url)
        first = self._first_pages.get(key, url)
        if first != url:
            self._pairs[url, first] += 1
        return first != url

    def tell(self) -> None:
        if not self._pairs:
            return
        named = [
            f"{number:,} of {first} on {url}"
            for (url, first), number in self._pairs.most_common(_MOST_NAMED)
        ]
        more = "; and more" if len(self._pairs) > _MOST_NAMED else ""
        log.warning(
            f"{counted(self._pairs.total(), 'row repeats', 'rows repeat')} from page to page: "
            f"{'; '.join(named)}{more}. Repeats are kept; --page chooses the pages."
        )
