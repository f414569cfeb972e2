"""Wildcard matching for robots.txt rules and for globs, without backtracking."""

import re
from collections.abc import Iterable
from string import ascii_letters, digits
from urllib.parse import quote

from sitewalk.urls.parts import origin_if_url

_UNRESERVED = frozenset(ascii_letters + digits + "-._~")
_NEEDS_CARE = re.compile(rb"%[0-9A-Fa-f]{2}|[^A-Za-z0-9\-._~:/?@!&()+,;=]")


def comparable(text: str) -> str:
    """One spelling for each path, as RFC 9309 section 2.2.2 asks before any comparison."""
    return _NEEDS_CARE.sub(_respell, text.encode("utf-8", "surrogateescape")).decode()


def _respell(match: re.Match[bytes]) -> bytes:
    if len(match[0]) == 1:
        return quote(match[0], safe="").encode()
    character = chr(int(match[0][1:], 16))
    return character.encode() if character in _UNRESERVED else match[0].upper()


class Wildcard:
    """A pattern in which `*` stands for any run of characters. It matches `comparable` text."""

    __slots__ = ("_first", "_rest", "_whole")

    def __init__(self, pattern: str, *, whole: bool) -> None:
        self._first, *self._rest = (comparable(piece) for piece in pattern.split("*"))
        self._whole = whole

    def __len__(self) -> int:
        return len(self._first) + sum(len(piece) + 1 for piece in self._rest) + self._whole

    @property
    def prefix(self) -> str:
        """Literal text that every match begins with."""
        return self._first.partition("?")[0]

    def matches(self, text: str) -> bool:
        if not self._stands_at(self._first, text, 0):
            return False
        position = len(self._first)
        # Taking each piece at its earliest place leaves the most room for the others.
        for piece in self._rest:
            found = self._find(piece, text, position)
            if found < 0:
                return False
            position = found + len(piece)
        if not self._whole or position == len(text):
            return True
        if not self._rest:
            return False
        return self._stands_at(self._rest[-1], text, len(text) - len(self._rest[-1]))

    def _stands_at(self, piece: str, text: str, position: int) -> bool:
        return text.startswith(piece, position)

    def _find(self, piece: str, text: str, start: int) -> int:
        return text.find(piece, start)


class QuestionWildcard(Wildcard):
    """A wildcard in which `?` also stands for any one character."""

    __slots__ = ()

    def _stands_at(self, piece: str, text: str, position: int) -> bool:
        window = text[position : position + len(piece)]
        return len(window) == len(piece) and all(
            wanted in ("?", found) for wanted, found in zip(piece, window, strict=True)
        )

    def _find(self, piece: str, text: str, start: int) -> int:
        if "?" not in piece:
            return text.find(piece, start)
        found = re.compile(re.escape(piece).replace(r"\?", ".")).search(text, start)
        return found.start() if found else -1


class Globs:
    """Globs that match a URL's whole path and query, or the whole URL if they have a scheme."""

    def __init__(self, globs: Iterable[str] | str) -> None:
        self._globs: list[tuple[str, bool, Wildcard]] = []
        self.add([globs] if isinstance(globs, str) else globs)

    def add(self, texts: Iterable[str]) -> None:
        self._globs += [
            (text, bool(re.match(r"[\w*]+://", text)), Wildcard(text, whole=True)) for text in texts
        ]

    def __bool__(self) -> bool:
        return bool(self._globs)

    def admit(self, url: str) -> bool:
        """As a filter: with no globs, every URL passes."""
        return not self._globs or self.match(url) is not None

    def match(self, url: str) -> str | None:
        """The first glob that matches `url`."""
        for text, has_scheme, wildcard in self._globs:
            compared = url if has_scheme else url.removeprefix(origin_if_url(url) or "")
            if wildcard.matches(comparable(compared)):
                return text
        return None
