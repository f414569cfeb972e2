"""The parts of a URL. It has the form that `resolve` gives, so slicing is enough."""

import re

_DIGITS = re.compile(r"[0-9]+")
_WEB_ORIGIN = re.compile(r"https?://[^/]+(?=/)")
_LAST_BEFORE_SURROGATES = 0xD7FF  # SQLite takes no text with one


def origin_of(url: str) -> str:
    """Scheme, host and port: the reach of one robots.txt."""
    return url[: url.index("/", 8)]


def origin_if_url(text: str) -> str | None:
    """For a text that may be an href which could not be resolved, as `check` shows some."""
    found = _WEB_ORIGIN.match(text)
    return found[0] if found else None


def site_of(url: str) -> str:
    """Host and port. A default port is never written, so http and https are one site."""
    return url.split("/", 3)[2]


def host_of(url: str) -> str:
    """The host name alone: the unit of pace, since its ports share one machine."""
    return host_of_site(site_of(url))


def endpoint_of(url: str) -> str:
    """Host and port, with a default port written out."""
    _, colon, port = site_of(url).rpartition("]")[2].rpartition(":")
    default = "443" if url.startswith("https:") else "80"
    return f"{host_of(url)}:{port if colon else default}"


def bare_host_of(url: str) -> str:
    """The same for a host and its `www.` twin."""
    return host_of(url).removeprefix("www.")


def bare_site_of(url: str) -> str:
    """The same for a site and its `www.` twin."""
    return site_of(url).removeprefix("www.")


def host_of_site(site: str) -> str:
    """A folder's site, which ends with a slash, is its host too. See `roots.py`."""
    host = site if site.endswith(("]", "/")) else site.rsplit(":", 1)[0]
    return host.removesuffix(".")


def target_of(url: str) -> str:
    """Path and query, as they stand in a request."""
    return url[url.index("/", 8) :]


def path_of(url: str) -> str:
    return target_of(url).partition("?")[0]


def folder_of(url: str) -> str:
    """`/docs/`, `/docs`, and `/docs/index.html` all mean `/docs/`; `/v3.11` is a folder too."""
    parent, _, name = path_of(url).rpartition("/")
    _, dot, extension = name.rpartition(".")
    is_file = dot and len(extension) > 1 and extension[0].isalpha()
    return f"{parent}/" if is_file or not name else f"{parent}/{name}/"


def without_numbers(url: str) -> str:
    return _DIGITS.sub("", url)


def natural_key(text: str) -> str:
    """A sort key that puts page 2 before page 10, and is equal only for equal texts."""
    return _DIGITS.sub(_length_prefixed, text)


def _length_prefixed(digits: re.Match[str]) -> str:
    length = chr(min(len(digits[0]), _LAST_BEFORE_SURROGATES))
    return f"0{length}{digits[0]}"
