"""The mirror's folder. An export replaces only what an earlier one wrote, and follows no link."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path, PurePosixPath

from sitewalk.errors import InputError
from sitewalk.export.mirror.names import ENTRY, folded
from sitewalk.files.outputs import check_outputs, open_output, write_lines

LIST = ".sitewalk-mirror"  # no name from a site begins with a dot
_HEADING = "# sitewalk wrote these files, and its next mirror in this folder may replace them."


class Folder:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._ours = self._read_list()
        self._spellings = {folded(path): path for path in self._ours}

    def check_entry(self) -> None:
        """What can be refused before a crawl."""
        self._outdated([ENTRY])

    def prepare(self, paths: Collection[str]) -> None:
        """Refuses before it changes anything. The list comes first, in case of a kill."""
        outdated = self._outdated(paths)
        self._root.mkdir(parents=True, exist_ok=True)
        write_lines(self._root / LIST, [_HEADING, *sorted(self._ours.union(paths))])
        for each in outdated:
            each.rmdir() if each.is_dir() else each.unlink()
        for folder in _folders_of(paths):
            (self._root / folder).mkdir(exist_ok=True)

    def write(self, path: str, chunks: Iterable[bytes]) -> None:
        with open_output(self._root / path) as stream:
            stream.writelines(chunks)

    def _read_list(self) -> set[str]:
        file = self._root / LIST
        if not os.path.lexists(file):
            return set()
        is_plain = file.is_file() and not file.is_symlink()
        lines = file.read_text("utf-8", "replace").split("\n") if is_plain else []
        if lines[:1] != [_HEADING]:
            raise self._refusal(file)
        return set(filter(None, lines[1:]))

    def _outdated(self, paths: Collection[str]) -> list[Path]:
        """An earlier mirror may have a file where this one needs a folder, or the reverse."""
        if not self._root.exists():
            return []
        outdated = []
        for place in (self._root / folder for folder in _folders_of(paths)):
            if place.is_symlink() or (place.exists() and not place.is_dir()):
                outdated.append(self._own_file(place))
        for place in (self._root / path for path in paths):
            if place.is_dir() and not place.is_symlink():
                inside = sorted(place.rglob("*"), reverse=True)
                files = [each for each in inside if each.is_symlink() or not each.is_dir()]
                outdated += [*map(self._own_file, files), *filter(Path.is_dir, inside), place]
            elif os.path.lexists(place):
                self._own_file(place)
        check_outputs(*filter(Path.is_file, outdated))
        return outdated

    def _own_file(self, place: Path) -> Path:
        if place.is_symlink() or not place.is_file():
            raise self._refusal(place)
        path = place.relative_to(self._root).as_posix()
        if path not in self._ours:
            # A disk that ignores letter case has our file under this spelling too.
            listed = self._root / self._spellings.get(folded(path), "")
            if not (listed.is_file() and listed.samefile(place)):
                raise self._refusal(place)
        return place

    def _refusal(self, place: Path) -> InputError:
        why = "it is a symbolic link" if place.is_symlink() else "no earlier mirror wrote it"
        return InputError(f"Will not write over {place}: {why}. Choose another folder.")


def _folders_of(paths: Iterable[str]) -> list[str]:
    """Each comes before those in it."""
    nearest = {path.rpartition("/")[0] for path in paths} - {""}
    above = {str(parent) for each in nearest for parent in PurePosixPath(each).parents[:-1]}
    return sorted(nearest | above)
