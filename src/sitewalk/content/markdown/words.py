"""How long a text is."""

import re

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_HAS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_WIDE_PUNCTUATION = "\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\s{_UNSPACED}{_WIDE_PUNCTUATION}]+")


def count_words(text: str) -> int:
    """Chinese and Japanese put no spaces between words, so each character counts as one."""
    if text.isascii() or not _HAS_UNSPACED.search(text):
        return len(text.split())
    return sum(len(_WORD.findall(run)) if _HAS_UNSPACED.search(run) else 1 for run in text.split())
