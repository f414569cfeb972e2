"""Which of a site's pages its template is learnt from."""

from bisect import insort
from typing import Generic, TypeVar
from zlib import crc32

from sitewalk.urls.parts import target_of
from sitewalk.urls.routes import unfolded

T = TypeVar("T")

SAMPLE_SIZE = 64
_OF_EACH_FOLDER = 5


class Sample(Generic[T]):
    """Some pages of the whole site, and a few of each top folder, which may have its own layout.

    The choice goes by a hash of the path. So it does not depend on the order of crawling, and a
    new page seldom changes it.
    """

    def __init__(self, size: int = SAMPLE_SIZE) -> None:
        self._size = size
        self._whole_site: list[tuple[int, str, T]] = []
        self._folders: dict[str, list[tuple[int, str, T]]] = {}

    def offer(self, url: str, page: T) -> None:
        target = target_of(unfolded(url))
        entry = crc32(target.encode()), url, page
        _keep_lowest(self._whole_site, entry, self._size)
        folder, slash, _ = target.partition("?")[0][1:].partition("/")
        _keep_lowest(self._folders.setdefault(folder if slash else "", []), entry, _OF_EACH_FOLDER)
        if len(self._folders) > self._size // _OF_EACH_FOLDER:
            del self._folders[max(self._folders, key=lambda name: (crc32(name.encode()), name))]

    def pages(self) -> list[T]:
        lists = [self._whole_site, *self._folders.values()]
        by_hash = {(hash, url): page for entries in lists for hash, url, page in entries}
        return [by_hash[key] for key in sorted(by_hash)]


def _keep_lowest(entries: list[tuple[int, str, T]], entry: tuple[int, str, T], size: int) -> None:
    insort(entries, entry, key=lambda each: each[:2])
    del entries[size:]
