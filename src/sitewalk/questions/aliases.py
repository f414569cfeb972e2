"""The pages that a server gives under several URLs, as it does `/` and `/index.html`."""

import re
from collections.abc import Iterator

from sitewalk.store.queries import listings
from sitewalk.store.reader import PageRef, Reader
from sitewalk.urls.routes import document_of, route_of

_OPTIONAL_ENDING = re.compile(r"/((index|default)(\.\w+){0,2})?$|\.html?$", re.IGNORECASE)


def without_optional_ending(url: str) -> str:
    """The same for `/dir`, `/dir/`, `/dir/index.php` and `/dir.html`. A query or fragment stays."""
    path = url.partition("#")[0].partition("?")[0]
    return _OPTIONAL_ENDING.sub("", path, count=1) + url[len(path) :]


def find_aliases(reader: Reader) -> dict[int, int]:
    """By id: each page that is another under a second URL, and the one that stands for it."""
    aliases = {}
    for pages in _pages_of_one_name(reader):
        first_with: dict[bytes, int] = {}
        for page in sorted(pages, key=lambda each: (route_of(each.url), preference(each))):
            body = reader.load(page).body
            # A route may be its document's front page. Two other routes are two pages.
            first = first_with.get(body, page.id)
            if not route_of(page.url):
                first_with[body] = first
            if first != page.id:
                aliases[page.id] = first
    return aliases


def alias_urls(reader: Reader) -> dict[str, str]:
    """The same, by URL."""
    return {reader.url_of(id): reader.url_of(main) for id, main in find_aliases(reader).items()}


def _pages_of_one_name(reader: Reader) -> Iterator[list[PageRef]]:
    """Sizes and titles are compared first, so that few URLs and fewer bodies are read."""
    for pages in listings.pages_of_one_size_and_title(reader):
        by_name: dict[str, list[PageRef]] = {}
        for page in pages:
            by_name.setdefault(without_optional_ending(document_of(page.url)), []).append(page)
        yield from (group for group in by_name.values() if len(group) > 1)


def preference(page: PageRef) -> tuple[bool, int, bool, int, str]:
    """The nearest comes first, so that click paths stay whole; then a folder; then the shortest."""
    is_folder = page.url.partition("?")[0].endswith("/")
    return page.depth is None, page.depth or 0, not is_folder, len(page.url), page.url
