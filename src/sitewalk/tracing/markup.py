"""What a source file says about links, whatever its language."""

import re
from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

from sitewalk.parse.entities import unescaped
from sitewalk.parse.images import parse_srcset

LONGEST_LABEL = 1000
REACH = 60  # how far to look for the word beside a link
BARE_URL = r"\bhttps?://[^\s<>\[\]`\"|]++"

_NOT_LETTERS = re.compile(r"[\W_]+")
_WORD = re.compile(r"[^\W_]+")
_URL_ATTRIBUTE = re.compile(
    r"""\s(href|src|srcset|poster|to)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'>]++))""",
    re.IGNORECASE,
)
_TAGS = re.compile(r"<[^<>]*+>")
_ALT = re.compile(r"""\salt\s*+=\s*+(?:"([^"]*+)|'([^']*+))""", re.IGNORECASE)


class Wording(NamedTuple):
    """What tells two links to one target apart. Markup and typography do not change it."""

    label: str
    before: str
    after: str

    @classmethod
    def of(cls, label: str, before: str, after: str) -> "Wording":
        """Of the text on each side, the nearest word in the link's line counts."""
        words_before = _WORD.findall(before[-REACH:].rpartition("\n")[2])
        words_after = _WORD.findall(after[:REACH].partition("\n")[0])
        letters = _NOT_LETTERS.sub("", label).casefold()[:100]
        return cls(letters, "".join(words_before[-1:]), "".join(words_after[:1]))


class Target(NamedTuple):
    """An address as it was typed, and where."""

    href: str
    file: Path
    line: int
    is_verbatim: bool  # generators copy it as it is, and do not take it for a file's name


class Mention(NamedTuple):
    """A link, with its target or the name under which that is defined."""

    offset: int
    target: Target | str
    wording: Wording


class Include(NamedTuple):
    offset: int
    name: str


class Markup:
    """One file's links, definitions and includes. The readers fill it in, by offsets in `text`."""

    def __init__(self, file: Path, text: str) -> None:
        self.file, self.text = file, text
        self.items: list[Mention | Include] = []
        self.definitions: dict[str, list[Target]] = {}
        self._line_ends = [found.end() for found in re.finditer("\n", text)]

    def target(self, href: str, offset: int, *, is_verbatim: bool = False) -> Target:
        return Target(href, self.file, bisect_right(self._line_ends, offset) + 1, is_verbatim)

    def mention(self, target: Target | str, label: str, start: int, end: int) -> None:
        before, after = self.text[max(start - REACH, 0) : start], self.text[end : end + REACH]
        named = _name(target) if isinstance(target, str) else target
        self.items.append(Mention(start, named, Wording.of(label, before, after)))

    def define(self, name: str, target: Target) -> None:
        self.definitions.setdefault(_name(name), []).append(target)

    def include(self, name: str, offset: int) -> None:
        self.items.append(Include(offset, name))

    def bare_url(self, start: int, end: int) -> None:
        url = self.text[start:end].rstrip(".,;:!?*_'")
        if url.count(")") > url.count("("):
            url = url.rpartition(")")[0].rstrip(".,;:!?*_'")
        self.mention(self.target(url, start, is_verbatim=True), url, start, start + len(url))

    def html_tag(self, start: int, end: int) -> None:
        tag = self.text[start:end]
        label = "".join(alt.groups("")) if (alt := _ALT.search(tag)) else ""
        label_end = end
        if tag[:2].lower() == "<a" and tag[2].isspace():
            inside, closing, _ = self.text[end : end + LONGEST_LABEL].partition("</a>")
            if closing:
                label, label_end = _TAGS.sub("", inside), end + len(inside) + len(closing)
        for found in _URL_ATTRIBUTE.finditer(tag):
            name, *values = found.groups("")
            at = start + found.start(1)
            for href in hrefs_in(name, "".join(values)):
                at = max(at, self.text.find(href, at, start + found.end()))
                target = self.target(unescaped(href), at, is_verbatim=True)
                self.mention(target, unescaped(label), start, label_end)


def hrefs_in(attribute: str, value: str) -> list[str]:
    if attribute.lower() == "srcset":
        return [candidate.url for candidate in parse_srcset(value)]
    return [value] if value else []


def _name(text: str) -> str:
    return " ".join(text.split()).casefold()
