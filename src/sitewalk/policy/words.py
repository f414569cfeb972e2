"""The words in URLs, attributes and labels, whatever their case, accents and punctuation."""

import re
import unicodedata
from functools import lru_cache

_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_WORD = re.compile(r"[^\W_]+")


@lru_cache(4096)
def words_of(text: str) -> tuple[str, ...]:
    """`deleteItem`, `delete_item` and `Delete-Item` all give `delete` and `item`."""
    plain = _HUMP.sub(" ", text).casefold()
    if not plain.isascii():
        parts = unicodedata.normalize("NFKD", plain)
        plain = "".join(each for each in parts if not unicodedata.combining(each))
    return tuple(_WORD.findall(plain))


def squeezed(text: str) -> str:
    """`Log out`, `log-out` and `logOut` all give `logout`."""
    return "".join(words_of(text))


def vocabulary(entries: str) -> frozenset[str]:
    """Entries with white space between them, and hyphens within them."""
    return frozenset(map(squeezed, entries.split()))


def last_word(text: str) -> str:
    words = words_of(text)
    return words[-1] if words else ""
