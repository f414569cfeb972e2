"""What a link's attributes and its text say that a click on it does."""

import re
from typing import NamedTuple

from sitewalk.policy.actions.logout import says_logout
from sitewalk.policy.actions.vocabulary import CHANGING_METHODS, VERBS
from sitewalk.policy.url_parts import DOCUMENTS, UrlParts, is_id
from sitewalk.policy.words import squeezed, words_of
from sitewalk.urls.parts import target_of

_CONFIRMS = re.compile(r"(?:confirm|areyousure)\w*\s*\(", re.IGNORECASE)
_SENDS = re.compile(
    r"""
    (?: \.submit | requestSubmit | submit_?form | postback ) \w* \s* \(
    | (?: \$ | jQuery | axios ) \. (?: post | put | patch | delete ) \s* \(
    | (?: method ["']? \s* [:=] | \.open \s* \( ) \s* ["'] (?: post | put | patch | delete ) ["']
    """,
    re.IGNORECASE | re.VERBOSE,
)


class Sign(NamedTuple):
    clause: str
    # `DELETE /posts/1` says nothing of `GET /posts/1`, which another link may offer as a page.
    # But where a plain request needs confirming, it is the URL itself that acts.
    is_about_url: bool


def attribute_sign(attributes: tuple[tuple[str, str], ...]) -> Sign | None:
    for name, value in attributes:
        if _asks_for_another_method(name, value):
            return Sign(f"its link is not meant for a GET request ({name})", is_about_url=False)
    for name, value in attributes:
        if _asks_for_confirmation(name, value):
            return Sign(f"its link asks for confirmation ({name})", is_about_url=True)
    return None


def label_sign(label: str, url: str) -> Sign | None:
    """For a crawl with credentials."""
    is_logout, word = says_logout(label), squeezed(label)
    if not is_logout and word not in VERBS:
        return None
    parts = UrlParts(url)
    if is_logout:
        # A script's "Log out" may have the front page as its href, and a manual's is a chapter.
        is_chapter = parts.extension in DOCUMENTS and not parts.parameters
        is_search = any(value == label for _, value in parts.parameters)
        is_sign = target_of(url) != "/" and not is_chapter and not is_search
    else:
        # If the URL has the word too, as in `?id=sql:delete`, the rules for URLs decide.
        has_object = bool(parts.parameters) or any(map(is_id, parts.segments[:-1]))
        is_sign = (
            has_object
            and parts.extension not in DOCUMENTS
            and word not in squeezed(url)
            and not label.isupper()
        )
    return Sign(f"its link says “{label}”", is_about_url=is_logout) if is_sign else None


def _asks_for_another_method(name: str, value: str) -> bool:
    if name.startswith("on"):
        return bool(_SENDS.search(value))
    if name.endswith("method"):
        return value.strip().lower() in CHANGING_METHODS
    return "hx-" in name and name.endswith(CHANGING_METHODS)


def _asks_for_confirmation(name: str, value: str) -> bool:
    if name.startswith("on"):
        return bool(_CONFIRMS.search(value))
    if name == "class":
        return "confirm" in words_of(value)
    return "confirm" in name and value.strip().lower() not in ("false", "unset")
