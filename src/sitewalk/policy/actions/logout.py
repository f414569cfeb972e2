"""The ways in which a URL or a label says "log out"."""

import re
from functools import lru_cache

from sitewalk.policy.actions.commands import is_subject
from sitewalk.policy.actions.vocabulary import BESIDE_LOGOUT, LOGOUT, SUBJECTS
from sitewalk.policy.url_parts import PAGE_PARTS, PICTURES, UrlParts, extension_of
from sitewalk.policy.words import last_word, words_of

_FILES = PAGE_PARTS | PICTURES | {"java", "md", "pdf", "rst", "txt", "zip"}
_RUN_TOGETHER = frozenset(f"{word}logout" for word in BESIDE_LOGOUT)
_USERS_NAME = re.compile(r"\s*[(\[].+[)\]]$")  # as in "Log out (alice)"
_LONGEST_LABEL = 80


def logout_sign(parts: UrlParts) -> str | None:
    """A page about the word is no command, but a wiki's `Special:UserLogout` is."""
    names = []
    for route in parts.routes():
        if route and extension_of(route[-1]) not in _FILES:
            names += [
                segment
                for at, segment in enumerate(route)
                if ":" in segment or not is_subject(route, at, parts)
            ]
    for name, value in parts.parameters:
        names.append(name)
        if last_word(name) not in SUBJECTS or ":" in value:
            names.append(value)
    for name in names:
        if any(map(_is_logout, re.split("[:.!]", name))):
            return f"“{name}” in it means to log out"
    return None


@lru_cache(4096)
def is_logout_url(url: str) -> bool:
    return logout_sign(UrlParts(url)) is not None


def says_logout(label: str) -> bool:
    """Whether the text of a link or a button does."""
    if len(label) > _LONGEST_LABEL or label.endswith("()"):  # a manual's `logout()`
        return False
    return _is_logout(_USERS_NAME.sub("", label))


@lru_cache(4096)
def _is_logout(name: str) -> bool:
    words = words_of(name)
    core = "".join(word for word in words if word not in BESIDE_LOGOUT)
    return core in LOGOUT or core in _RUN_TOGETHER or "".join(words) in LOGOUT
