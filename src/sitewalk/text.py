"""Small helpers for text that people read."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

# After a scheme, all up to the last @, unless it begins like a host and a path. Or with no scheme.
_USER_INFO = re.compile(
    r"(?<!\S)([\"'“`]?[a-z][a-z0-9+]+:[/\\]++)(?![^\s/:@]*(?::[0-9]+)?/)\S*@"
    r"|(?<!\S)(?!mailto:)[^\s/:@]+:(?![0-9]+/)[^\s/]\S*@",
    re.IGNORECASE,
)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def harmless(text: str) -> str:
    """One line with no control characters, which could drive a terminal or break XML."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0] in "\t\r\n" else "\ufffd", text)


def without_passwords(message: str) -> str:
    """A URL's `user:password@` is cut, even after `Path` has taken one slash from its `//`."""
    return _USER_INFO.sub(r"\1", message) if "@" in message else message


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def in_units(size: float) -> str:
    """A number of bytes, in the units that options take."""
    if size >= 1024 * 1024:
        return f"{size / 1024 / 1024:,.1f} MiB"
    return f"{size / 1024:,.0f} KiB" if size >= 1024 else counted(int(size), "byte")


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


def excerpt(text: str, start: int, end: int, reach: int = 50) -> str:
    """A match with the words around it in its line. An ellipsis marks where the line goes on."""
    end = min(end, start + 400)
    before = text[max(start - reach - 1, 0) : start].rpartition("\n")[2]
    after = text[end : end + reach + 1].partition("\n")[0]
    if len(before) > reach:
        before = "…" + (before.partition(" ")[2] or before)
    if len(after) > reach:
        after = (after.rpartition(" ")[0] or after) + "…"
    return " ".join(f"{before}{text[start:end]}{after}".split())


def shared_start(lists: Sequence[Sequence[str]]) -> list[str]:
    """The words, or parts of a path, that all the lists begin with."""
    places = zip(*lists, strict=False)
    return [each[0] for each in takewhile(lambda each: len(set(each)) == 1, places)]
