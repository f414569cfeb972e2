"""The click path of a URL: a shortest way to it from a start URL, with the redirects on that way.

Each URL has one URL before it, whichever path it is part of. So the paths form a tree.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator

from sitewalk.store.queries import links
from sitewalk.store.reader import Reader
from sitewalk.web.redirects import MOST_REDIRECTS


class ClickPaths:
    """URLs go by their ids. `referrer_of` gives what `referrers.nearest` does."""

    def __init__(self, reader: Reader, referrer_of: Callable[[int], int | None]) -> None:
        self.starts = {id for url in reader.plan.starts if (id := reader.id_of(url)) is not None}
        self._reader = reader
        self._referrer_of = referrer_of
        self._parents: dict[int, int | None] = dict.fromkeys(self.starts)
        # Arrays, since a site may have a redirect for each of a million pages.
        self._redirects, self._targets = array("q"), array("q")
        for source, target in links.redirects(reader):
            self._redirects.append(source)
            self._targets.append(target)

    def path(self, id: int) -> list[int]:
        """From a start URL to this one; empty if no clicks lead there."""
        path = [id]
        while (parent := self.parent(path[-1])) is not None:
            path.append(parent)
        return path[::-1] if path[-1] in self.starts else []

    def parent(self, id: int) -> int | None:
        """The URL before it on its path. A start URL has none, nor has a URL without a path."""
        steps: dict[int, int | None] = {}
        at: int | None = id
        while at is not None and at not in self._parents and at not in steps:
            steps[at] = self._step_back(at)
            at = steps[at]
        has_path = at is not None and (at in self.starts or self._parents.get(at) is not None)
        self._parents |= steps if has_path else dict.fromkeys(steps)
        return self._parents[id]

    def _step_back(self, id: int) -> int | None:
        """The fewest clicks win, and then the fewest redirects. The clicks must equal its depth."""
        depth = self._reader.depth_of(id)
        best: tuple[int, int] | None = None
        for entrance, last_redirect in self._entrances(id):
            if entrance in self.starts:
                return last_redirect
            if (referrer := self._referrer_of(entrance)) is None:
                continue
            clicks = (self._reader.depth_of(referrer) or 0) + 1
            if depth in (None, clicks) and (best is None or clicks < best[0]):
                best = clicks, last_redirect or referrer
        return best[1] if best else None

    def _entrances(self, id: int) -> Iterator[tuple[int, int | None]]:
        """It, and then all whose redirects lead to it, each with the last of those redirects."""
        yield id, None
        level = [(source, source) for source in self._redirects_to(id)]
        for _ in range(MOST_REDIRECTS + 1):
            level = [(source, last) for source, last in level if source != id]  # ends a loop
            if not level:
                return
            yield from level
            level = [(source, last) for each, last in level for source in self._redirects_to(each)]

    def _redirects_to(self, id: int) -> "array[int]":
        return self._redirects[bisect_left(self._targets, id) : bisect_right(self._targets, id)]
