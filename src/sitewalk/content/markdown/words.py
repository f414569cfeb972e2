"""How long a text is."""

import re

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_HAS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_WIDE_PUNCTUATION = "\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\s{_UNSPACED}{_WIDE_PUNCTUATION}]+")


def count_words(text: str) -> int:
    return len(split_words(text))


def split_words(text: str) -> list[str]:
    """Chinese and Japanese put no spaces between words, so each character counts as one."""
    if text.isascii() or not _HAS_UNSPACED.search(text):
        return text.split()
    runs = (_WORD.findall(run) if _HAS_UNSPACED.search(run) else [run] for run in text.split())
    return [word for words in runs for word in words]
