"""Changes in what a page says of itself, and in whether search engines may have it."""

from collections.abc import Iterator

from sitewalk.parse.page import has_noindex_header
from sitewalk.questions.diff.sides import Side
from sitewalk.records import Change
from sitewalk.store.queries.versions import Version
from sitewalk.urls.parts import site_of, target_of


def head_changes(old: Side, new: Side, before: Version, after: Version) -> Iterator[Change]:
    if (before.title or None) != (after.title or None):
        yield Change("title", after.url, before.title, after.title)
    if (before.description or None) != (after.description or None):
        yield Change("description", after.url, before.description, after.description)
    yield from _noindex_change(old, new, before, after)
    is_as_written = _written_canonical(old, before) == _written_canonical(new, after)
    if not is_as_written and _canonical(old, before) != _canonical(new, after):
        yield Change("canonical", after.url, before.canonical, after.canonical)


def moved_head_changes(old: Side, new: Side, before: Version, after: Version) -> Iterator[Change]:
    """Only those that would keep a page's new address out of search engines."""
    yield from _noindex_change(old, new, before, after)
    if before.canonical not in (None, before.url) or after.canonical in (None, after.url):
        return
    is_published_anywhere = new.reader.folders and not new.reader.plan.settings.site_url
    if is_published_anywhere and target_of(after.canonical) == target_of(after.url):
        return
    # A preview's page names the address that it will have on the old host.
    if after.canonical != old.public_url(old.url(new.name(after.url))):
        yield Change("canonical", after.url, before.canonical, after.canonical)


def _noindex_change(old: Side, new: Side, before: Version, after: Version) -> Iterator[Change]:
    if bool(before.noindex) != bool(after.noindex):
        yield Change("indexing", after.url, indexing(old, before), indexing(new, after))


def indexing(side: Side, page: Version) -> str:
    if not page.noindex:
        return "indexable"
    is_in_header = has_noindex_header(side.versions.headers(page))
    return "noindex by header" if is_in_header else "noindex by meta tag"


def _written_canonical(side: Side, page: Version) -> str | None:
    return page.canonical and side.public_url(page.canonical)


def _canonical(side: Side, page: Version) -> str | None:
    """On the page's own host it has no host, so that it may follow the site to another."""
    if page.canonical is None or site_of(page.canonical) != site_of(page.url):
        return page.canonical
    name = side.name(page.canonical)
    is_other_scheme = page.canonical[:5] != page.url[:5]
    return f"{page.canonical[:5]} {target_of(page.canonical)}" if is_other_scheme else name
