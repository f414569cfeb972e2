"""Makes URLs: plain strings in the URL standard's form, with no fragment and no password."""

import re
from urllib.parse import quote

from ada_url import join_url

MAX_URL_LENGTH = 4096

_USERINFO = re.compile(r"^(https?://)[^/]*@")
_NON_ASCII = re.compile(r"[^\x00-\x7f]+")


def resolve(href: str, base: str = "about:blank", encoding: str = "utf-8") -> str | None:
    """Resolve `href` as a browser would on a page in `encoding`.

    Returns None if the target is not http(s), and raises ValueError if it is no URL at all.
    """
    if not href.isascii() and not encoding.lower().startswith("utf-"):
        href = _encode_query(href, encoding)
    url = join_url(base, href).partition("#")[0]
    if not url.startswith(("http://", "https://")):
        return None
    return _USERINFO.sub(r"\1", url) if "@" in url else url


def try_resolve(href: str, base: str = "about:blank", encoding: str = "utf-8") -> str | None:
    """Like `resolve`, for callers to whom an invalid URL is just no link."""
    try:
        return resolve(href, base, encoding)
    except ValueError:
        return None


def absolute(href: str, base: str, encoding: str = "utf-8") -> str:
    """The whole address, with its fragment and of any scheme. An invalid one stays as written."""
    address, mark, fragment = href.partition("#")
    if not encoding.lower().startswith("utf-"):
        address = _encode_query(address, encoding)
    try:
        return join_url(base, address + mark + fragment)
    except ValueError:
        return href


def _encode_query(href: str, encoding: str) -> str:
    """The URL standard writes a query, unlike a path, in the page's own encoding."""
    import webencodings

    codec = (webencodings.lookup(encoding) or webencodings.UTF8).codec_info

    def escape(run: re.Match[str]) -> str:
        return quote(codec.encode(run[0], "xmlcharrefreplace")[0], safe="")

    path, mark, query = href.partition("?")
    return path + mark + _NON_ASCII.sub(escape, query)
