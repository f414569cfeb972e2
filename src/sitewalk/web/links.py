"""What a page or a sitemap points to."""

from collections.abc import Container, Iterable
from typing import NamedTuple, Self

# Kinds of link. The last two stand in sitemaps, and the public `links` view leaves them out.
LEADS_TO_PAGE = frozenset({"link", "frame", "refresh", "followed"})
FURTHER_PICTURES = frozenset({"srcset", "poster", "icon", "social-image", "style-image"})
FURTHER_EMBEDS = FURTHER_PICTURES | {"media", "font", "file"}
EMBEDS = FURTHER_EMBEDS | {"image", "script", "style"}
VERSIONS = frozenset({"canonical", "hreflang"})  # of the page itself: no click leads to them
ONLY_WITH_ASSETS = FURTHER_EMBEDS | VERSIONS
LISTED_PAGE, LISTED_SITEMAP = "listed", "sitemap"


class Links(NamedTuple):
    """One source's links of one kind, each target once. A crawl has millions, so it is columns."""

    kind: str
    urls: list[str]
    counts: list[int]
    texts: list[str]  # of the first link to each; empty if it has none
    nofollow: bool = False

    @classmethod
    def to(cls, kind: str, urls: Iterable[str], *, nofollow: bool = False) -> Self:
        """Links of which only the targets are known."""
        distinct = [*dict.fromkeys(urls)]
        return cls(kind, distinct, [1] * len(distinct), [""] * len(distinct), nofollow)


def not_among(
    known: Iterable[Links], others: Iterable[Links], kinds: Container[str]
) -> list[Links]:
    """Those of the others that are of these kinds, and new."""
    pairs = {(links.kind, url) for links in known for url in links.urls}
    new = []
    for kind, urls, counts, _, _ in others:
        lacking = {u: n for u, n in zip(urls, counts, strict=True) if (kind, u) not in pairs}
        if lacking and kind in kinds:
            new.append(Links(kind, [*lacking], [*lacking.values()], [""] * len(lacking)))
    return new
