"""A draft is a page's text with control characters where the markup will go.

What needs a backslash depends on its neighbours, which are known only once a paragraph is whole.
Until then the marks keep the page's `*` apart from ours. A page's own control characters are
removed first, so it cannot forge a mark. No pair of marks spans two lines, or holds its own kind.
"""

import re

CODE = "\x01", "\x02"
STRONG = "\x03", "\x04"
EMPHASIS = "\x05", "\x06"
STRUCK = "\x07", "\x08"
MARKUP = "\x0e", "\x0f"  # written as it is, and left out of plain text
VERBATIM = "\x10", "\x11"  # written as it is, in plain text too
LINK_START = "\x12"
LINK_TARGET = "\x13"  # it stands inside markup
LINE_END = "\x1f"  # white space to Python
BLOCK_END = LINE_END * 2

_SPACE_CONTROLS = "\x0b\x0c\r\x1c\x1d\x1e\x1f\x85"
UNWANTED = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff]"
)
_NOT_TEXT = re.compile("\x0e[^\x0f]*\x0f")
_MARKS = bytes([*range(0x01, 0x09), *range(0x0E, 0x13)])
_BLANK_LINES = re.compile("\n\n\n\n*")


def printable(text: str) -> str:
    """Without control characters, and without those that only steer line breaks or direction."""
    return UNWANTED.sub(lambda found: " " if found[0] in _SPACE_CONTROLS else "", text)


def markup(markdown: str) -> str:
    return f"{MARKUP[0]}{markdown}{MARKUP[1]}"


def verbatim(text: str) -> str:
    return f"{VERBATIM[0]}{text}{VERBATIM[1]}"


def enclosed(draft: str, start: str, end: str) -> str:
    """Each line between the two marks. Spaces stay outside, where Markdown needs them."""
    if LINE_END in draft:
        return LINE_END.join([enclosed(line, start, end) for line in draft.split(LINE_END)])
    ink = draft.strip()
    if not ink:
        return draft
    return f"{start}{ink}{end}" if ink == draft else draft.replace(ink, f"{start}{ink}{end}", 1)


def as_paragraphs(draft: str) -> str:
    """Single spaces, a newline for a line break, and a blank line between paragraphs."""
    lines = "\n".join([" ".join(line.split()) for line in draft.split(LINE_END)])
    return _BLANK_LINES.sub("\n\n", lines.strip())


def plain(draft: str) -> str:
    if MARKUP[0] in draft:
        draft = _NOT_TEXT.sub("", draft)
    return draft.encode().translate(None, _MARKS).decode()  # far faster than str.translate
