"""The files that a command or an open `Site` reads. No output may take the place of one."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self
from weakref import WeakSet

from sitewalk.files.static_host import PAGE_ENDINGS

_REPORT_MARK = b'<meta name="generator" content="sitewalk '

_in_use: "WeakSet[Inputs]" = WeakSet()


class Inputs:
    """Files are known by device and inode, so no link or other spelling hides one."""

    def __init__(self, paths: Iterable[str | os.PathLike[str] | None] = ()) -> None:
        self._files: dict[tuple[int, int], Path] = {}
        self._folders: list[Path] = []
        self._unseen: list[Iterator[Path]] = []
        for path in filter(None, paths):
            self.add(path)

    def __enter__(self) -> Self:
        _in_use.add(self)
        return self

    def __exit__(self, *_: object) -> None:
        _in_use.discard(self)

    def add(self, path: str | os.PathLike[str]) -> None:
        """A file, or a folder of pages. Anything else, such as a URL, is passed over."""
        with suppress(OSError, ValueError):
            found = Path(path).resolve(strict=True)
            if found.is_dir():
                self._folders.append(found)
            elif found.is_file():
                self._files[_identity(found)] = found

    def add_when_needed(self, paths: Iterator[Path]) -> None:
        """For many files. They are looked at only if an output would replace some file."""
        self._unseen.append(paths)

    def covers(self, file: Path) -> bool:
        while self._unseen:
            for path in self._unseen.pop():
                self.add(path)
        known = self._files.get(_identity(file))
        if known and known.exists() and known.samefile(file):  # an inode may have been reused
            return True
        return any(
            name.suffix.lower() in PAGE_ENDINGS and lies_in(name, folder)
            for folder in self._folders
            for name in (file.resolve(), file.parent.resolve() / file.name)
        )


def is_input(file: Path) -> bool:
    """`file` exists. A report of ours may be written again, though it lies among the pages."""
    return any(each.covers(file) for each in list(_in_use)) and not _is_our_report(file)


def lies_in(file: Path, folder: Path) -> bool:
    """`file` is absolute. Names alone cannot tell on a disk that ignores letter case."""
    with suppress(OSError):  # the folder may have gone
        return any(map(folder.samefile, file.parents))
    return False


def _identity(file: Path) -> tuple[int, int]:
    status = file.stat()
    return status.st_dev, status.st_ino


def _is_our_report(file: Path) -> bool:
    if file.suffix.lower() not in PAGE_ENDINGS:
        return False
    with file.open("rb") as page:
        return _REPORT_MARK in page.read(2048)
