"""“Did you mean”: the name that a mistyped one most likely stands for."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from urllib.parse import unquote

from sitewalk.urls.parts import site_of, target_of

_LEAST_LIKENESS = 0.8
_MOST_ODD_LETTERS = 4  # in both names together; a long shared beginning proves little
_MOST_LETTERS_ADDED = 2  # more make another word
_LONGEST_NAME = 200
_NEIGHBOURS = 12
_SEPARATORS = re.compile(r"[-_\s]+")
_NUMBER = re.compile(r"[0-9]+")
_INFLECTION = re.compile(r"ed|ing|ment|(?:at)?ions?")
# A site's builder leaves a link to `guide.md` as it is if it cannot find that file.
_PAGE_ENDING = re.compile(r"(?:/(?:index|readme))?\.(?:html?|php|mdx?|rst)$|/$")


class Names:
    """A slip leaves the beginning or the end of a name whole. So only the names next to it in the
    alphabet, read forwards or backwards, are compared, however many there are.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._spellings = {_plain(name): name for name in sorted(names, reverse=True)}
        self._forwards = sorted(self._spellings)
        self._backwards = sorted(name[::-1] for name in self._spellings)

    def nearest(self, typed: str) -> str | None:
        """None unless one name is near, and nearer than any other."""
        name = _plain(typed)
        if name in self._spellings or len(name) > _LONGEST_NAME:
            return self._spellings.get(name)
        neighbours = {*_around(self._forwards, name)}
        neighbours.update(each[::-1] for each in _around(self._backwards, name[::-1]))
        numbers = _NUMBER.findall(name)  # page 15 is no slip for page 151
        candidates = [each for each in neighbours if _NUMBER.findall(each) == numbers]
        best = _most_alike(name, candidates)
        best = best or [each for each in candidates if _have_one_stem(name, each)]
        return self._spellings[best[0]] if len(best) == 1 else None


def nearest_urls(broken: Iterable[str], live: Iterable[str]) -> dict[str, str]:
    """A URL with a like name in the same folder, or else with the same name in another."""
    parts = {url: _folder_and_name(url) for url in broken}
    if not parts:
        return {}
    folders, names = {each[0] for each in parts.values()}, {each[1] for each in parts.values()}
    in_folder: dict[str, dict[str, str]] = defaultdict(dict)
    with_name: dict[str, dict[str, str]] = defaultdict(dict)
    for url in live:
        folder, name = _folder_and_name(url)
        if folder in folders:
            in_folder[folder].setdefault(name, url)
        if name in names:
            with_name[name].setdefault(folder, url)
    names_in = {folder: Names(urls) for folder, urls in in_folder.items()}
    folders_with = {name: Names(urls) for name, urls in with_name.items()}
    found = {}
    for url, (folder, name) in parts.items():
        if folder in names_in and (near := names_in[folder].nearest(name)):
            found[url] = in_folder[folder][near]
        elif name in folders_with and (near := folders_with[name].nearest(folder)):
            found[url] = with_name[name][near]
        elif len(with_name[name]) == 1 and _NUMBER.sub("", name):
            (found[url],) = with_name[name].values()
    return {url: near for url, near in found.items() if _may_have_moved(url, near)}


def _may_have_moved(url: str, other: str) -> bool:
    """`/v1/install` has not moved to `/v2/install`, but `/2019/roses` may have to `/roses`."""
    ours, theirs = (_NUMBER.findall(unquote(target_of(each))) for each in (url, other))
    return site_of(url) == site_of(other) and (ours == theirs or not ours or not theirs)


def _folder_and_name(url: str) -> tuple[str, str]:
    """A query counts as part of the name, since for a wiki it is the name."""
    address, mark, query = url.partition("://")[2].partition("?")
    folder, _, name = _PAGE_ENDING.sub("", unquote(address).casefold()).rpartition("/")
    return folder, name + mark + query


def _plain(name: str) -> str:
    return _SEPARATORS.sub("-", name.casefold())


def _around(ordered: list[str], name: str) -> list[str]:
    at = bisect_left(ordered, name)
    return ordered[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]


def _most_alike(name: str, candidates: list[str]) -> list[str]:
    """All that tie for the first place."""
    matcher, by_likeness = SequenceMatcher(b=name, autojunk=False), defaultdict(list)
    for candidate in candidates:
        matcher.set_seq1(candidate)
        letters = len(name) + len(candidate)
        least = max(_LEAST_LIKENESS, (letters - _MOST_ODD_LETTERS) / letters)
        is_as_long = abs(len(name) - len(candidate)) <= _MOST_LETTERS_ADDED
        if is_as_long and (likeness := matcher.ratio()) >= least:
            by_likeness[likeness].append(candidate)
    return by_likeness[max(by_likeness)] if by_likeness else []


def _have_one_stem(name: str, other: str) -> bool:
    """As `install` and `installation` have."""
    stem, longer = sorted((name, other), key=len)
    return longer.startswith(stem) and _INFLECTION.fullmatch(longer, len(stem)) is not None
