"""Turns a draft into Markdown that renders as the same text, with few backslashes."""

import re
import string
import unicodedata

from sitewalk.content.markdown import drafts
from sitewalk.content.markdown.drafts import CODE, EMPHASIS, STRONG, STRUCK

# Escaping passes over code, markup and verbatim text.
_PROTECTED = re.compile("(\x01[^\x02]*\x02|\x0e[^\x0f]*\x0f|\x10[^\x11]*\x11)")
_SPECIAL = re.compile(
    r"""[\\`*_~<&(!] (?:
        (?<=\\) (?=[!-/:-@\[-`{-~\x00-\x12]|$)
      | (?<=`)
      | (?<=\*) (?:(?<=\S.)|(?=\S))
      | (?<=_) (?<!\w_) _*+ (?=\S)                  # only these can open emphasis
      | (?<=~) (?:(?<=\S.)|(?=[\x00-\x12]))
      | (?<=<) (?=[A-Za-z/!?]|[^\s<>@]++@)          # a tag or an autolink
      | (?<=&) (?=\#?\w++;)
      | (?<=\]\()
      | (?<=!) (?=\x12)                             # it would make an image of a link
    )""",
    re.VERBOSE,
)
_BLOCK_START = re.compile(
    r"""\n (?:
        [0-9]{1,9} (?=[.)](?:\s|$))
      | (?= > | (?:\#{1,6}|[-+*])(?:\s|$)
          | [-=_:|][-=_:|\ ]*+(?:\n|$)              # a rule, an underline or a table's second row
          | \[[^\[\]]*+\]: )                        # a link's definition
    )""",
    re.VERBOSE,
)
_STYLED = re.compile("[\x03\x05\x07]([^\x04\x06\x08]*).")
_CODE_WITH_BACKTICK = re.compile("\x01([^\x02`]*+`[^\x02]*)\x02")
_BRACKET = re.compile(r"[\[\]]")
_PAIRED_BRACKETS = re.compile(r"(?:[^\[\]]|\[[^\[\]]*+\](?!:))*+")
_BACKTICKS = re.compile("`+")
_SPELLINGS = [
    *((mark, "`") for mark in CODE),
    *((mark, "**") for mark in STRONG),
    *((mark, "*") for mark in EMPHASIS),
    *((mark, "~~") for mark in STRUCK),
    *((mark, "") for mark in (*drafts.MARKUP, *drafts.VERBATIM)),
    (drafts.LINK_START, "["),
    (drafts.LINK_TARGET, "]("),
]


def inline_markdown(draft: str) -> str:
    """For a heading or a cell, where no other block can begin."""
    return _spelled(_escaped(draft))


def paragraph_markdown(draft: str) -> str:
    draft = _BLOCK_START.sub(lambda found: f"{found[0]}\\", f"\n{_escaped(draft)}")[1:]
    return _spelled(draft.replace("\n", "  \n").replace("  \n  \n", "\n\n"))


def link_label(draft: str) -> str:
    """A bracket without its partner would end the link, or begin another."""
    if ("[" not in draft and "]" not in draft) or _PAIRED_BRACKETS.fullmatch(draft):
        return draft
    pieces = _PROTECTED.split(draft)
    backslash = drafts.markup("\\")
    pieces[::2] = [_BRACKET.sub(lambda found: backslash + found[0], text) for text in pieces[::2]]
    return "".join(pieces)


def backticks_around(code: str, fewest: int) -> str:
    longest = max(map(len, _BACKTICKS.findall(code)), default=0)
    return "`" * max(fewest, longest + 1)


def _escaped(draft: str) -> str:
    if STRONG[0] in draft or EMPHASIS[0] in draft or STRUCK[0] in draft:
        for start, end in (STRONG, EMPHASIS, STRUCK):
            draft = draft.replace(end + start, "")
        draft = _STYLED.sub(_styled_if_possible, draft)
    draft = draft.replace(CODE[1] + CODE[0], "")
    if not _SPECIAL.search(draft):
        return draft
    pieces = _PROTECTED.split(draft)
    text = _SPECIAL.sub(lambda found: "\\" + "\\".join(found[0]), "\0".join(pieces[::2]))
    pieces[::2] = text.split("\0")
    return "".join(pieces)


def _styled_if_possible(found: re.Match[str]) -> str:
    """Markdown cannot say `a<b>"b"</b>c`. The text matters more than its style."""
    draft, inside = found.string, found[1]
    before = draft[found.start() - 1] if found.start() else " "
    after = draft[found.end() : found.end() + 1] or " "
    follows_style = before in (STRONG[1], EMPHASIS[1], STRUCK[1])
    opens = _is_boundary(before) or (inside[0].isalnum() and not follows_style)
    closes = _is_boundary(after) or inside[-1].isalnum()
    return found[0] if opens and closes else inside


def _is_boundary(character: str) -> bool:
    return (
        character in " \t\n\x01\x02\x0e\x0f\x10\x11\x12"  # these marks are spelled as punctuation
        or character in string.punctuation
        or unicodedata.category(character).startswith("P")
    )


def _spelled(draft: str) -> str:
    if "`" in draft:
        draft = _CODE_WITH_BACKTICK.sub(_padded_code, draft)
    for mark, spelling in _SPELLINGS:
        if mark in draft:
            draft = draft.replace(mark, spelling)
    return draft


def _padded_code(found: re.Match[str]) -> str:
    backticks = backticks_around(found[1], 1)
    return f"{backticks} {found[1]} {backticks}"
