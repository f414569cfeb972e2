"""The classic way to resolve a link, which gives the spellings of one page one name."""

import re

from sitewalk.urls.parts import origin_of, path_of
from sitewalk.urls.resolving import try_resolve

_INDEX = re.compile(r"(?<=/)index\.[^/.]+$")


def next_path(base: str, href: str) -> str:
    """The tidy absolute URL of a link. An href that is no http(s) link comes back as it is."""
    url = as_written(base, href)
    return href if url is None else tidy(url)


def as_written(base: str, href: str) -> str | None:
    """The link before it is tidied. A base whose last segment has no extension is a folder."""
    href = href.strip()
    base_url = try_resolve(base) or "about:blank"
    if href.startswith("www."):
        return try_resolve(f"http://{href}")
    if base_url.startswith("http") and is_folder_url(base_url) and href[:1] not in ("", "#"):
        base_url = f"{origin_of(base_url)}{path_of(base_url).removesuffix('/')}/"
    return try_resolve(href, base_url)


def is_folder_url(url: str) -> bool:
    return "." not in path_of(url).rpartition("/")[2]


def tidy(url: str) -> str:
    return url if "?" in url else (origin_of(url) + _INDEX.sub("", path_of(url))).removesuffix("/")
