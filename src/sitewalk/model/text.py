"""Small helpers for text that people read."""

import re
from collections.abc import Iterable

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def harmless(text: str) -> str:
    """One line with no control characters, which could drive a terminal or break XML."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0] in "\t\r\n" else "\ufffd", text)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def unique_names(names: Iterable[str]) -> list[str]:
    """Repeats are numbered: `x`, `x 2`, `x 3`."""
    originals = list(names)
    taken, next_number, unique = set(originals), dict[str, int](), []
    for original in originals:
        name = original
        if original in next_number:
            while name in taken:
                next_number[original] += 1
                name = f"{original} {next_number[original]}"
            taken.add(name)
        next_number.setdefault(original, 1)
        unique.append(name)
    return unique
