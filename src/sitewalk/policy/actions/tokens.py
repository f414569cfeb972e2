"""Tokens in a query. A link needs one only if it changes something, or lets its holder in."""

import re
from itertools import pairwise

from sitewalk.policy.actions.vocabulary import FORGERY_TOKENS, IDENTIFIERS, SECRETS, SURE_SECRETS
from sitewalk.policy.url_parts import PAGE_PARTS, PICTURES, UrlParts, extension_of
from sitewalk.policy.words import squeezed, words_of

_MD5 = re.compile(r"[0-9a-f]{32}")
_TOKEN = re.compile(r"[\w+/=.~:\\ -]{8,}", re.ASCII)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_HEXADECIMAL = re.compile(r"\b(?=[0-9]*[a-f])(?=[a-f]*[0-9])(?:[0-9a-f]{10,})\b")
_DIGIT_BESIDE_LETTER = re.compile(r"[0-9][A-Za-z]|[A-Za-z][0-9]")
_RUN = re.compile(r"[0-9]+|[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


def forgery_token_sign(parts: UrlParts) -> str | None:
    if parts.extension in PAGE_PARTS:
        return None
    for name, value in pairwise(parts.segments):  # some routers put parameters in the path
        if squeezed(name) in FORGERY_TOKENS and _looks_like_token(value):
            return f"“{name}” in it is an anti-forgery token"
    for name, value in parts.parameters:
        if value and _names_forgery_token(name):
            return f"its parameter “{name}” is an anti-forgery token"
        if value == "1" and _MD5.fullmatch(name):
            return "it has an anti-forgery token as the name of a parameter"
    return None


def secret_sign(parts: UrlParts) -> str | None:
    if parts.extension in PAGE_PARTS | PICTURES:  # these carry signatures and cache keys
        return None
    for name, value in parts.parameters:
        if _holds_secret(name, value):
            return f"its parameter “{name}” holds what looks like a secret"
    return None


def _names_forgery_token(name: str) -> bool:
    plain = squeezed(name)
    return (
        plain in FORGERY_TOKENS
        or name == "_token"
        or "csrf" in plain
        or "xsrf" in plain
        or "nonce" in words_of(name)
    )


def _holds_secret(name: str, value: str) -> bool:
    words = words_of(name)
    if not words or not _TOKEN.fullmatch(value):
        return False
    if squeezed(name).endswith(("sessid", "sessionid")):
        return _looks_random(value)
    if not IDENTIFIERS.isdisjoint(words):
        return False
    if words[-1] in SURE_SECRETS:
        return True
    if words[-1] in SECRETS:
        return _looks_like_token(value)
    is_a_name = value.startswith("/") or extension_of(value) or _UUID.fullmatch(value)
    return _looks_random(value) and not is_a_name


def _looks_like_token(value: str) -> bool:
    """For a value whose name has raised the suspicion."""
    return _looks_random(value) or bool(_DIGIT_BESIDE_LETTER.search(value))


def _looks_random(value: str) -> bool:
    """Words and numbers are long runs of one kind of character. Random text has short ones."""
    if _HEXADECIMAL.search(value):
        return True
    runs = _RUN.findall(value)
    length = sum(map(len, runs))
    has_few_separators = length > 0.85 * len(value)
    return length >= 16 and has_few_separators and length < 3 * len(runs)
