"""What a link's attributes say that a click on it does."""

import re
from typing import NamedTuple

from sitewalk.policy.words import words_of

_CHANGING_METHODS = ("post", "put", "patch", "delete")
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


def markup_sign(attributes: tuple[tuple[str, str], ...]) -> Sign | None:
    for name, value in attributes:
        if _asks_for_another_method(name, value):
            return Sign(f"its link is not meant for a GET request ({name})", is_about_url=False)
    for name, value in attributes:
        if _asks_for_confirmation(name, value):
            return Sign(f"its link asks for confirmation ({name})", is_about_url=True)
    return None


def _asks_for_another_method(name: str, value: str) -> bool:
    if name.startswith("on"):
        return bool(_SENDS.search(value))
    if name.endswith("method"):
        return value.strip().lower() in _CHANGING_METHODS
    return "hx-" in name and name.endswith(_CHANGING_METHODS)


def _asks_for_confirmation(name: str, value: str) -> bool:
    if name.startswith("on"):
        return bool(_CONFIRMS.search(value))
    if name == "class":
        return "confirm" in words_of(value)
    return "confirm" in name and value.strip().lower() not in ("false", "unset")
