"""Text made ready for SQLite's `unicode61` tokenizer, the same way for pages and for queries."""

import re
import unicodedata

from sitewalk.errors import InputError

# Scripts that put no spaces between words: each character becomes a word, and a word a phrase.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff]+"
)
_PLUS_PLUS = re.compile(r"\+\+(?<=\w\+\+)(?![A-Za-z+])")
_SHARP = re.compile(r"#(?<=[A-Za-z]#)(?!\w)")
_TERM = re.compile(r'"([^"]*)"|(\S+)')


def indexable(text: str) -> str:
    if not text.isascii():
        text = _UNSPACED.sub(
            lambda run: f" {' '.join(run[0])} ", unicodedata.normalize("NFKC", text)
        )
    return _SHARP.sub("sharp ", _PLUS_PLUS.sub("plusplus ", text))


def query_terms(query: str) -> list[str]:
    """Words, and phrases in double quotes. Nothing else is special."""
    terms = (phrase or word for phrase, word in _TERM.findall(query))
    return [term.replace('"', " ").strip() for term in terms if re.search(r"[^\W_]", term)]


def fts_query(terms: list[str]) -> str:
    # Normalising can make a quote, from a full-width one.
    return " ".join('"{}"'.format(re.sub('["\0]', " ", indexable(term))) for term in terms)


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = unicodedata.normalize("NFKD", chr(code))[0].lower()[0]
        return self[code]


_FOLDING = _Folding()


def folded(text: str) -> str:
    """Lower case without accents, and of the same length, so that places carry over."""
    return text.translate(_FOLDING)


def checked_terms(query: str) -> list[str]:
    if terms := query_terms(query):
        return terms
    raise InputError("Give a word to search for. `sitewalk find` looks for signs too.")
