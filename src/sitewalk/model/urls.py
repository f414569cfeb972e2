"""URLs are plain strings in the URL standard's form, with no fragment and no password.

`resolve` makes them. The other functions rely on that form, and so can simply slice.
"""

import re
from urllib.parse import quote

from ada_url import join_url

MAX_URL_LENGTH = 4096

_USERINFO = re.compile(r"^(https?://)[^/]*@")
_NON_ASCII = re.compile(r"[^\x00-\x7f]+")
_DIGITS = re.compile(r"[0-9]+")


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


def _encode_query(href: str, encoding: str) -> str:
    """The URL standard writes a query, unlike a path, in the page's own encoding."""
    import webencodings

    codec = (webencodings.lookup(encoding) or webencodings.UTF8).codec_info

    def escape(run: re.Match[str]) -> str:
        return quote(codec.encode(run[0], "xmlcharrefreplace")[0], safe="")

    path, mark, query = href.partition("?")
    return path + mark + _NON_ASCII.sub(escape, query)


def origin_of(url: str) -> str:
    """Scheme, host and port: the reach of one robots.txt."""
    return url[: url.index("/", 8)]


def site_of(url: str) -> str:
    """Host and port. A default port is never written, so http and https are one site."""
    return url.split("/", 3)[2]


def host_of(url: str) -> str:
    """The host name alone: the unit of pace, since its ports share one machine."""
    return host_of_site(site_of(url))


def bare_host_of(url: str) -> str:
    """The same for a host and its `www.` twin."""
    return host_of(url).removeprefix("www.")


def host_of_site(site: str) -> str:
    host = site if site.endswith("]") else site.rsplit(":", 1)[0]
    return host.removesuffix(".")


def target_of(url: str) -> str:
    """Path and query, as they stand in a request."""
    return url[url.index("/", 8) :]


def path_of(url: str) -> str:
    return target_of(url).partition("?")[0]


def natural_key(text: str) -> str:
    """A sort key that puts page 2 before page 10, and is equal only for equal texts."""
    return _DIGITS.sub(_length_prefixed, text)


def _length_prefixed(digits: re.Match[str]) -> str:
    return f"0{chr(len(digits[0]))}{digits[0]}"
