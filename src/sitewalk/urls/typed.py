"""URLs as people type them."""

import re
from urllib.parse import unquote

from ada_url import URL

from sitewalk.errors import InputError
from sitewalk.urls.addresses import is_loopback
from sitewalk.urls.parts import host_of
from sitewalk.urls.resolving import MAX_URL_LENGTH, try_resolve

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+:/", re.IGNORECASE)  # one letter is a Windows drive
_DRIVE = re.compile(r"[a-z]:[/\\]", re.IGNORECASE)
_FILE_ENDINGS = re.compile(
    r"\.(db|sqlite3?|x?html?|json|jsonl|csv|tsv|xlsx|txt|xml|warc|gz|pdf|png)$", re.IGNORECASE
)
_HOST = re.compile(
    r"(?:[^/@]*@)?(?:\[.*\]|localhost|[\w-]+(?:\.[\w-]+)+\.?|[\w-]+(?=:))(?::[0-9]+)?"
)


def looks_like_url(text: str) -> bool:
    """Whether the user meant a URL and not a path. `example.org/a.html` is; `a.html` is not."""
    if _SCHEME.match(text):
        return True
    if _DRIVE.match(text):
        return False
    host = re.split(r"[/?#]", text)[0]
    is_file_name = _FILE_ENDINGS.search(host) or text.lower().endswith(".db")
    return bool(_HOST.fullmatch(host)) and not is_file_name


def typed_url(text: str) -> str:
    """The URL that was meant, without any password in it."""
    url = try_resolve(_with_scheme(text))
    if url is None or "" in host_of(url).split("."):
        raise InputError(f"{shown(text)} is not a web address like https://example.org/.")
    if len(url) > MAX_URL_LENGTH:
        raise InputError(f"{url[:60]}… is longer than {MAX_URL_LENGTH:,} characters.")
    return url


def typed_password(text: str) -> str | None:
    """The `user:password` inside a URL that `typed_url` accepts."""
    if "@" not in text:
        return None
    url = URL(_with_scheme(text))
    return unquote(f"{url.username}:{url.password}") if url.username or url.password else None


def shown(text: str) -> str:
    """What the user typed, fit for a message: short, and with no password."""
    return re.sub(r"(?s)^([\w+]+:/++)?.*@", r"\1", text.strip())[:200] or "An empty text"


def _with_scheme(text: str) -> str:
    text = text.strip()
    if not looks_like_url(text):
        return ""
    if _SCHEME.match(text):
        return text
    url = try_resolve(f"https://{text}")
    return f"http://{text}" if url and is_loopback(host_of(url)) else f"https://{text}"
