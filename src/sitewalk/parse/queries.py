"""A search query: words, and phrases in double quotes. Nothing else is special."""

import re
from typing import NamedTuple, Self

from sitewalk.errors import InputError

_TERM = re.compile(r'"([^"]*)"|(\S+)')
_POSSESSIVE = re.compile(r"(?<=\w)['’]s(?=\W*$)", re.IGNORECASE)
_ENDING = re.compile(r"(?<=[a-z]{3})(?:(?<=(\w))\1)?(?:ing|ed)$|(?<=[a-z]{3})(?:ies|es|s|e|y)$")
# Between two words, a particle goes, and a change of script ends a word.
_KANJI, _KATAKANA = "\u4e00-\u9fff", "\u30a0-\u30ff"
_JAPANESE_BREAK = re.compile(
    f"(?<=[{_KANJI}{_KATAKANA}A-Za-z])[のをにはがでとへ](?=[{_KANJI}{_KATAKANA}A-Za-z])"
    f"|(?<=[{_KANJI}])(?=[{_KATAKANA}])|(?<=[{_KATAKANA}])(?=[{_KANJI}])"
)
_STOP_WORDS = frozenset(
    """
    a about am an and any are as at be been being but by can could did do does doing for from had
    has have how i if in into is it its me my of on or our should so some than that the their them
    then there these they this those to us was we were what when where which who why will with
    would you your
    """.split()  # noqa: SIM905 (a list of strings would take a line for each)
)


class Query(NamedTuple):
    terms: list[str]  # a page must have them all
    whole: str  # with its stop words; a page that has it just so ranks higher

    @classmethod
    def of(cls, typed: str) -> Self:
        found = _TERM.findall(re.sub("[“”„＂]", '"', typed))
        everything, terms = [], []
        for phrase, word in found:
            term = (phrase or _POSSESSIVE.sub("", word)).replace('"', " ").strip()
            if re.search(r"[^\W_]", term):
                everything.append(term)
                if phrase or term.lower().strip("?!.,") not in _STOP_WORDS:
                    terms += [term] if phrase else _JAPANESE_BREAK.split(term)
        if not everything:
            raise InputError("Give a word to search for. `sitewalk find` looks for signs too.")
        return cls(list(dict.fromkeys(terms or everything)), " ".join(everything))

    def beginnings(self) -> list[str]:
        """Each term less its ending, which is near enough to its stem to show where it stands."""
        return [_ENDING.sub("", term.lower().strip("?!.,")) for term in self.terms]
