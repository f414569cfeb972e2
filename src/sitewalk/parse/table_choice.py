"""Which table a user means: the one with an index, those of a CSS selector, or one by its name."""

import re
import unicodedata
from enum import IntEnum
from typing import NamedTuple

from sitewalk.errors import InputError
from sitewalk.parse.selectors import check_css
from sitewalk.parse.words import indexable

_PLAINLY_CSS = re.compile(
    r"[#.\[*:]|[a-z0-9]+(?:#\w|\[)|(?:table|div|section|main)(?:[.#\[:]\w| ?>)"
)
_YEAR = re.compile("[0-9]{4}")
_WORD = re.compile(r"[^\W_]+")
# These have no accent to take off, but are typed as if they had.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


class Fit(IntEnum):
    NONE = 0
    BEGINNINGS = 1  # each word begins one of the table's
    WORDS = 2
    WHOLE = 3  # the name has no other words


class TableChoice(NamedTuple):
    """The words count only if no table has the index or matches the selector."""

    exact: int | str | None
    words: frozenset[str]

    def fit(self, caption: str | None, heading: str | None) -> Fit:
        names = [_words(caption or ""), _words(heading or "")]
        known = names[0] | names[1]
        if self.words == (names[0] or names[1]):
            return Fit.WHOLE
        if self.words <= known:
            return Fit.WORDS
        begin = (
            word.isalpha() and any(each.startswith(word) for each in known)
            for word in self.words - known
        )
        return Fit.BEGINNINGS if all(begin) else Fit.NONE


def table_choice(which: int | str) -> TableChoice:
    """Raises InputError for what can be meant only as a selector, and is not a valid one."""
    if isinstance(which, int):
        return TableChoice(which, frozenset())
    text = which.strip()
    if text.removeprefix("-").isdecimal():
        return TableChoice(int(text), _words(text) if _YEAR.fullmatch(text) else frozenset())
    words = frozenset() if _PLAINLY_CSS.match(text) else _words(text)
    try:
        check_css(which)
    except InputError:
        if not words:
            raise
        return TableChoice(None, words)
    return TableChoice(which, words)


def _words(text: str) -> frozenset[str]:
    letters = unicodedata.normalize("NFKD", indexable(text).casefold().translate(_PLAIN_LETTERS))
    plain = "".join(each for each in letters if not unicodedata.category(each).startswith("M"))
    # "banks" finds "Bank List"
    return frozenset(word.removesuffix("s") or word for word in _WORD.findall(plain))
