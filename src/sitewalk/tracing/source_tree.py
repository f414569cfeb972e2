"""The files of a source folder, and the links that each gives its page."""

import os
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from sitewalk.parse.encodings import decoded
from sitewalk.tracing.markdown import read_markdown
from sitewalk.tracing.markup import Include, Markup, Mention, Target, Wording
from sitewalk.tracing.rst import read_rst

_MARKDOWN = (".md", ".markdown", ".mdx")
_ENDINGS = (*_MARKDOWN, ".rst")
# Includes that multiply, or go round in a circle, stop here.
_MOST_REPEATS = 10
_DEEPEST = 20


class SourceLink(NamedTuple):
    targets: list[Target]  # several, if its name is defined more than once
    wording: Wording


class SourceTree:
    """Each file is read once. Paths are absolute."""

    def __init__(self, folder: Path, builds: Collection[Path]) -> None:
        self.folder = folder
        self.files = list(_documents(folder, builds))
        self._texts: dict[Path, str] = {}
        self._markups: dict[tuple[Path, bool], Markup] = {}

    def text(self, file: Path) -> str:
        if file not in self._texts:
            self._texts[file] = ""
            with suppress(OSError):  # its page falls back on the built file
                self._texts[file] = decoded(file.read_bytes(), "utf-8")
        return self._texts[file]

    def links(self, file: Path, root: Path) -> list[SourceLink]:
        """In the order of the page, with those of the files that it includes."""
        used: Counter[Markup] = Counter()
        mentions = list(self._mentions([file], root, used))
        links = []
        for _, target, wording in mentions:
            if isinstance(target, str):
                defined = chain.from_iterable(each.definitions.get(target, ()) for each in used)
                targets = list(islice(defined, _MOST_REPEATS + 1))
            else:
                targets = [target]
            if 0 < len(targets) <= _MOST_REPEATS:
                links.append(SourceLink(targets, wording))
        return links

    def _mentions(self, files: list[Path], root: Path, used: Counter[Markup]) -> Iterator[Mention]:
        """Those of the last file in a chain of includes."""
        endings = [each.suffix.lower() for each in files if each.suffix.lower() in _ENDINGS]
        markup = self._markup(files[-1], is_markdown=bool(endings) and endings[-1] in _MARKDOWN)
        used[markup] += 1
        if used[markup] > _MOST_REPEATS or len(files) > _DEEPEST:
            return
        for item in markup.items:
            if not isinstance(item, Include):
                yield item
            elif (file := _included(item.name, files[-1], root)) and file not in files:
                yield from self._mentions([*files, file], root, used)

    def _markup(self, file: Path, *, is_markdown: bool) -> Markup:
        if (file, is_markdown) not in self._markups:
            markup = self._markups[file, is_markdown] = Markup(file, self.text(file))
            (read_markdown if is_markdown else read_rst)(markup)
            markup.items.sort(key=lambda item: item.offset)
        return self._markups[file, is_markdown]


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (no error on a name that is too long)


def joined(folder: Path, name: str) -> Path:
    return Path(os.path.normpath(folder / name))


def _included(name: str, includer: Path, root: Path) -> Path | None:
    """Generators look beside the file, in the root of the sources, or in the project's folder."""
    anywhere = [includer.parent, root, root / "_includes", root.parent, Path.cwd()]
    files = [joined(each, name.lstrip("/")) for each in ([root] if name[:1] == "/" else anywhere)]
    found = {each for each in files if is_file(each)} - {includer}
    if name.startswith((".", "/")) or includer.suffix.lower() not in _MARKDOWN:
        return next((each for each in files if each in found), None)
    return found.pop() if len(found) == 1 else None


def _documents(folder: Path, builds: Collection[Path]) -> Iterator[Path]:
    for parent, children, names in os.walk(folder):
        here = Path(parent)
        children[:] = sorted(
            name
            for name in children
            if not (name.startswith(".") or name == "node_modules" or here / name in builds)
            and not is_file(here / name / "pyvenv.cfg")
        )
        files = (here / name for name in sorted(names) if name.lower().endswith(_ENDINGS))
        yield from filter(is_file, files)
