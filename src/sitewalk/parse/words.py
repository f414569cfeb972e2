"""Text made ready for SQLite's `unicode61` tokenizer, the same way for pages and for queries."""

import re
import unicodedata

# Scripts that put no spaces between words: each character becomes a word, and a word a phrase.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff]+"
)
_PLUS_PLUS = re.compile(r"\+\+(?<=\w\+\+)(?![A-Za-z+])")
_SHARP = re.compile(r"#(?<=[A-Za-z]#)(?!\w)")
_EXPONENT = re.compile("[⁰¹²³⁴-⁹](?<=[0-9].)")  # normalising would make 103 of 10³
_NUMBERING = re.compile(r"^(?:[0-9A-Z]?[0-9.]+|\w+\s[0-9A-Z]+\.)\s")  # as 8.2 or Appendix A.
_SUBTITLE = re.compile(r"\s[-–—|·»]\s.*")
_NO_LETTER = re.compile(r"[\W_]+")
_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")


def indexable(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _EXPONENT.sub(r" \g<0>", text))
        text = _UNSPACED.sub(lambda run: f" {' '.join(run[0])} ", text)
    return _SHARP.sub("sharp ", _PLUS_PLUS.sub("plusplus ", text)).replace("\0", " ")


def as_one_word(name: str) -> str:
    """`8.2. Time zones – The manual` is `timezones`, so that only the whole of it can match."""
    name = _SUBTITLE.sub("", _NUMBERING.sub("", indexable(name)))
    return _NO_LETTER.sub("", name).lower()


def with_humps_apart(name: str) -> str:
    """`ThreadPool` is `Thread Pool`."""
    return _HUMP.sub(" ", name)


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = unicodedata.normalize("NFKD", chr(code))[0].lower()[0]
        return self[code]


_FOLDING = _Folding()


def folded(text: str) -> str:
    """Lower case without accents, and of the same length, so that places carry over."""
    return text.translate(_FOLDING)
