"""The versions of a page in other languages, as its `hreflang` links name them."""

from typing import NamedTuple

from sitewalk.parse.header_links import header_links
from sitewalk.parse.references import References
from sitewalk.web.headers import Headers


class Alternate(NamedTuple):
    language: str  # as written, valid or not
    href: str
    url: str | None  # None if the href is no http(s) URL
    line: int | None  # None in a header


def alternates(references: References, headers: Headers) -> list[Alternate]:
    """Those of its `link` elements, and then those of its `Link` headers."""
    found = []
    for link in references.document.select("link[rel~=alternate i][hreflang][href]"):
        if "html" not in (link.attr("type") or "html").lower():  # such as a feed
            continue
        language, href = link.attr("hreflang") or "", link.attr("href") or ""
        found.append(Alternate(language, href, references.targets[href], link.source_line))
    for href, target, parameters in header_links(headers, references.url, "alternate"):
        if "hreflang" in parameters:
            url = references.targets[target] if target else None  # which applies --site-url
            found.append(Alternate(parameters["hreflang"].strip(), href, url, None))
    return found
