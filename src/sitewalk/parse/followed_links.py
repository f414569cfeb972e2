"""`--follow`: the links of a page that the user's selectors choose."""

from collections.abc import Sequence

from sitewalk.errors import InputError
from sitewalk.parse.document import Element
from sitewalk.parse.header_links import is_prompt_refresh, refresh_href, refresh_target
from sitewalk.parse.references import References
from sitewalk.parse.selectors import Selector
from sitewalk.web.results import StoredPage

_ANCHORS = "a[href], area[href]"
_FRAMES = ("iframe", "frame")

Chosen = dict[str, Element]  # by URL, the first element that leads there


class LinkChooser:
    """Checks its selectors when it is made, so that a bad one costs no request."""

    def __init__(self, selectors: Sequence[str]) -> None:
        self.selectors = [Selector(text) for text in selectors]
        for selector in self.selectors:
            if selector.attribute not in (None, "href"):
                raise InputError(
                    f"--follow chooses links, and @{selector.attribute} is none. Where a script "
                    "loads more, use --render with --click or --scroll."
                )

    def choose(self, references: References) -> list[Chosen]:
        """For each selector, in the page's order."""
        return [_chosen_by(selector, references) for selector in self.selectors]


def _chosen_by(selector: Selector, references: References) -> Chosen:
    chosen: Chosen = {}
    for match in selector.elements(references.document):
        for element in _links_at(match):
            href = element.attr("src" if element.tag in _FRAMES else "href")
            if url := href and references.targets.page_at(href):
                chosen.setdefault(url, element)
    return chosen


def _links_at(match: Element) -> list[Element]:
    """The match itself, the link round it, or the links in it."""
    if match.tag == "link" or match.tag in _FRAMES:
        return [match]
    anchor = match.closest(_ANCHORS)
    return [anchor] if anchor is not None else match.select(_ANCHORS)


def forwarding_target(page: StoredPage, references: References) -> str | None:
    """Where a refresh sends visitors at once, as a redirect does."""
    hrefs = []
    if page.refresh and is_prompt_refresh(page.refresh):
        hrefs.append(refresh_target(page.refresh, page.url) or "")
    for meta in references.document.select("meta[http-equiv=refresh i]:not(noscript *)"):
        content = meta.attr("content") or ""
        if is_prompt_refresh(content):
            hrefs.append(refresh_href(content) or "")
    itself, *targets = references.targets.of_all(["", *hrefs])
    return next((url for url in targets if url not in (None, itself)), None)
