"""Tells a page that stands in for a missing one."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from sitewalk.urls.parts import path_of

MOST_WORDS_OF_ERROR = 100  # a longer page is about such errors
_NAMED_FOR_ERROR = re.compile(r"\b404\b|not.?found", re.IGNORECASE)
_TITLE_PARTS = re.compile(r"\s[-–—·»:/]+\s|\||[.!]\s")
_NOT_FOUND = re.compile(
    r"""
      (error:?\ )?404(\ error)?
    | ((oops|sorry|error)[:,]?\ )?(404:?\ (error:?\ )?)?
      ( ((the|this|that|requested)\ )*
        ((page|file|post|article|product|item|content|document|resource|url)\ )?
        ((you\ are|you're)\ looking\ for\ |you\ requested\ )?
        ((was\ )?not|could\ not\ be|couldn't\ be|cannot\ be|can't\ be)\ found
      | (the\ |this\ |that\ )?page\ (does\ not|doesn't)\ exist
      | no\ such\ page
      | we\ (could\ not|couldn't|cannot|can't)\ find\ (the|this|that)\ page.*
      | (seite\ )?nicht\ gefunden | page\ (introuvable|non\ trouvée) | página\ no\ encontrada
      | página\ não\ encontrada | pagina\ non\ trovata | pagina\ niet\ gevonden
      | nie\ znaleziono\ strony | страница\ не\ найдена | ページが見つかりません(でした)?
      | 页面(未找到|不存在) | 找不到页面 | 페이지를\ 찾을\ 수\ 없습니다
      )
    """,
    re.VERBOSE,
)


def says_not_found(names: Iterable[str], prose_words: int) -> bool:
    """`names` are its title and main heading. A part of one must say so, and say nothing else."""
    if prose_words > MOST_WORDS_OF_ERROR:
        return False
    texts = (name.casefold().replace("\u2019", "'") for name in names)
    parts = (part.strip(" .!()") for text in texts for part in _TITLE_PARTS.split(text))
    return any(map(_NOT_FOUND.fullmatch, parts))


def is_named_for_error(url: str) -> bool:
    """An error page under its own name stands in for nothing."""
    return _NAMED_FOR_ERROR.search(unquote(path_of(url))) is not None
