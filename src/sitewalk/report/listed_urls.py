"""Which URLs a report lists. No cut breaks a click path: a URL comes only after all on its way."""

from collections.abc import Iterable, Iterator, Mapping

from sitewalk.questions.click_paths import ClickPaths


class ListedUrls:
    def __init__(self, paths: ClickPaths, aliases: Mapping[int, int]) -> None:
        self.ids: dict[int, None] = {}  # an ordered set
        self._paths = paths
        self._aliases = aliases

    def add(self, id: int) -> Iterator[int]:
        """Lists what it needs and then it, and yields each. The caller may stop at any of them."""
        waiting, seen = [id], {id}
        while waiting:
            if needed := [each for each in self._missing(waiting[-1]) if each not in seen]:
                waiting.append(needed[0])
                seen.add(needed[0])
            elif (ready := waiting.pop()) not in self.ids:
                self.ids[ready] = None
                yield ready

    def add_whole(self, ids: Iterable[int], room: int) -> int:
        """Lists those whose ways fit into room for so many more URLs. Returns the room left."""
        for id in ids:
            additions = self.add(id)
            while room and self._missing(id):
                next(additions, None)
                room -= 1
            if not self._missing(id):
                self.ids[id] = None
        return room

    def _missing(self, id: int) -> list[int]:
        """An alias needs its page too, which stands for it on the map."""
        needed = self._paths.parent(id), self._aliases.get(id)
        return [each for each in needed if each is not None and each not in self.ids]
