"""What changed between two crawls."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import zip_longest

from sitewalk.errors import InputError
from sitewalk.parse.document import parse_page
from sitewalk.parse.visible import VisibleText
from sitewalk.questions.paths import path_namer
from sitewalk.questions.rank import ranks_by_id
from sitewalk.questions.why import find_url
from sitewalk.records import Change
from sitewalk.store.queries import one_url
from sitewalk.store.queries.versions import Version, Versions
from sitewalk.store.reader import Reader
from sitewalk.text import excerpt
from sitewalk.urls.parts import natural_key, origin_of
from sitewalk.urls.typed import shown
from sitewalk.web.results import StoredPage

_GONE = (404, 410)


class _Crawl:
    """One side of the comparison, by path."""

    def __init__(self, reader: Reader, other: Reader) -> None:
        self.reader = reader
        self.name = path_namer(reader, other)
        self.versions = Versions(reader)
        self._origin = origin_of(reader.home())

    def get(self, name: str) -> Version | None:
        url = self._origin + name if name.startswith("/") else name
        return self.versions.get(url) if self.name(url) == name else None

    def text(self, version: Version | None) -> str:
        response = self.reader.response(version.id) if version and version.is_page else None
        if response is None or response.body is None:
            return ""
        page = StoredPage.of("", response.body, response.headers)
        return VisibleText(parse_page(page)).blocks()

    def unseen_by(self, other: "_Crawl") -> set[str]:
        """Our URLs that the other crawl may have missed only because it could not look further."""
        blind = [other.name(each.url) for each in other.versions if _hides_links(each)]
        if not other.reader.plan.settings.sitemaps:
            unlinked = (each for each in self.versions if each.is_page and each.depth is None)
            blind += [self.name(each.url) for each in unlinked]
        unseen = set(blind)
        while blind:
            ours = self.get(blind.pop())
            if ours is None or not ours.status:
                continue
            for name in map(self.name, one_url.leads_to(self.reader, ours.id)):
                if name not in unseen and other.get(name) is None:
                    unseen.add(name)
                    blind.append(name)
        return unseen

    def ranks_of(self, names: Iterable[str]) -> dict[str, float]:
        ranks = ranks_by_id(self.reader)
        found = ((name, self.get(name)) for name in names)
        return {name: float(ranks[each.id]) for name, each in found if each and each.is_page}


def _hides_links(version: Version) -> bool:
    return not isinstance(version.status, int) or (
        version.status >= 400 and version.status not in _GONE
    )


def diff(old_reader: Reader, new_reader: Reader) -> Iterator[Change]:
    """The changes, on the pages of highest PageRank first."""
    old, new = _Crawl(old_reader, new_reader), _Crawl(new_reader, old_reader)
    with old_reader.snapshot(), new_reader.snapshot():
        return iter(_by_rank(_all_changes(old, new), old, new))


def _all_changes(old: _Crawl, new: _Crawl) -> list[Change]:
    changes: list[Change] = []
    for before in old.versions:
        if after := new.get(old.name(before.url)):
            changes += _changes(old, new, before, after)
    moved_to = {change.new for change in changes if change.change == "moved"}
    changes += [Change("removed", f.url, f.title, None) for f in _only_in(old, new)]
    changes += [
        Change("added", f.url, None, f.title) for f in _only_in(new, old) if f.url not in moved_to
    ]
    return changes


def _by_rank(changes: list[Change], old: _Crawl, new: _Crawl) -> list[Change]:
    if not changes:
        return []
    names = {change.url: old.name(new.name(change.url)) for change in changes}
    ranks = old.ranks_of(names.values()) | new.ranks_of(names.values())
    return sorted(changes, key=lambda c: (-ranks.get(names[c.url], 0.0), natural_key(c.url)))


def _only_in(side: _Crawl, other: _Crawl) -> list[Version]:
    pages = (each for each in side.versions if each.is_page)
    alone = [page for page in pages if other.get(side.name(page.url)) is None]
    unseen = side.unseen_by(other) if alone else set()
    return [page for page in alone if side.name(page.url) not in unseen]


def _changes(old: _Crawl, new: _Crawl, before: Version, after: Version) -> Iterator[Change]:
    if before.status is None or after.status is None:
        return
    landing = new.versions.get(after.final) if after.final else None
    leads_elsewhere = old.name(before.redirect or "") != new.name(after.redirect or "")
    if before.is_page and after.is_page:
        if before.title != after.title:
            yield Change("title", after.url, before.title, after.title)
        if old.reader.packed_body(before.id) != new.reader.packed_body(after.id):
            yield from _content_change(after.url, old.text(before), new.text(after))
    elif before.is_page and landing and landing.status == 200:
        yield Change("moved", after.url, before.url, landing.url)
    elif before.is_page and after.status in _GONE:
        yield Change("removed", after.url, before.title, f"it answers {after.status}")
    elif leads_elsewhere and not _hides_links(after):
        yield Change(
            "redirect",
            after.url,
            before.redirect or str(before.status),
            after.redirect or str(after.status),
        )
    elif before.status != after.status:
        yield Change("status", after.url, str(before.status), str(after.status))


def _content_change(url: str, before: str, after: str) -> Iterator[Change]:
    """Shows each text where they first part."""
    if before != after:
        at = next(at for at, (a, b) in enumerate(zip_longest(before, after)) if a != b)
        yield Change("content", url, *(excerpt(text, at, at + 1, 60) for text in (before, after)))


def text_diff(old_reader: Reader, new_reader: Reader, typed: str) -> list[str]:
    """One page's visible text, as a unified diff. The URL may be either crawl's, or a path."""
    sides = _Crawl(old_reader, new_reader), _Crawl(new_reader, old_reader)
    names = []
    for side in sides:
        with suppress(InputError):
            names.append(side.name(find_url(side.reader, typed)))
    if not names:
        raise InputError(f"Neither crawl met {shown(typed)}.")
    texts, labels = [], []
    for side in sides:
        version = side.get(names[0])
        version = side.versions.get(version.final) if version and version.final else version
        texts.append(side.text(version).splitlines())
        labels.append(f"{side.reader.path} {version.url if version else '(not met)'}")
    return list(difflib.unified_diff(texts[0], texts[1], labels[0], labels[1], lineterm="", n=2))
