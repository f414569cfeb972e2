"""What changed between two crawls."""

import difflib
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest

from sitewalk.errors import InputError
from sitewalk.parse.document import parse_html
from sitewalk.parse.visible import VisibleText
from sitewalk.questions.paths import path_namer
from sitewalk.questions.rank import rank
from sitewalk.questions.why import find_url
from sitewalk.records import Change
from sitewalk.store.queries import listings, one_url
from sitewalk.store.queries.listings import Version
from sitewalk.store.reader import Reader
from sitewalk.text import excerpt
from sitewalk.urls.parts import natural_key
from sitewalk.urls.typed import shown

_GONE = (404, 410)


class _Crawl:
    """One side of the comparison, by path."""

    def __init__(self, reader: Reader, other: Reader) -> None:
        self.reader = reader
        self.name = path_namer(reader, other)
        self.fates = {self.name(each.url): each for each in listings.versions(reader)}

    def text(self, fate: Version | None) -> str:
        response = self.reader.response(fate.id) if fate and fate.is_page else None
        if response is None or response.body is None:
            return ""
        return VisibleText(parse_html(response.body, response.headers.charset)).blocks()

    def unseen_by(self, other: "_Crawl") -> set[str]:
        """Our URLs that the other crawl may have missed only because it could not look further."""
        blind = [name for name, fate in other.fates.items() if _hides_links(fate)]
        if not other.reader.plan.settings.sitemaps:
            blind += [
                name for name, fate in self.fates.items() if fate.is_page and fate.depth is None
            ]
        unseen = set(blind)
        for name in blind:
            if name in self.fates and self.fates[name].status:
                onward = set(map(self.name, one_url.leads_to(self.reader, self.fates[name].id)))
                fresh = [each for each in onward if each not in unseen and each not in other.fates]
                unseen.update(fresh)
                blind += fresh
        return unseen


def _hides_links(fate: Version) -> bool:
    return not isinstance(fate.status, int) or (fate.status >= 400 and fate.status not in _GONE)


def diff(old_reader: Reader, new_reader: Reader) -> Iterator[Change]:
    """The changes, on the pages of highest PageRank first."""
    old, new = _Crawl(old_reader, new_reader), _Crawl(new_reader, old_reader)
    changes = [
        change
        for name in old.fates.keys() & new.fates.keys()
        for change in _changes(old, new, name)
    ]
    moved_to = {change.new for change in changes if change.change == "moved"}
    changes += [Change("removed", f.url, f.title, None) for f in _only_in(old, new)]
    changes += [
        Change("added", f.url, None, f.title) for f in _only_in(new, old) if f.url not in moved_to
    ]
    if changes:
        ranks: dict[str, float] = {}
        for side in (old, new):
            ranks |= {side.name(each.url): each.rank for each in rank(side.reader)}
        changes.sort(key=lambda c: (-ranks.get(old.name(new.name(c.url)), 0.0), natural_key(c.url)))
    return iter(changes)


def _only_in(side: _Crawl, other: _Crawl) -> list[Version]:
    alone = [name for name, fate in side.fates.items() if fate.is_page and name not in other.fates]
    unseen = side.unseen_by(other) if alone else set()
    return [side.fates[name] for name in alone if name not in unseen]


def _changes(old: _Crawl, new: _Crawl, name: str) -> Iterator[Change]:
    before, after = old.fates[name], new.fates[name]
    if before.status is None or after.status is None:
        return
    landing = new.fates.get(new.name(after.final or ""))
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
        fate = side.fates.get(names[0])
        fate = side.fates[side.name(fate.final)] if fate and fate.final else fate
        texts.append(side.text(fate).splitlines())
        labels.append(f"{side.reader.path} {fate.url if fate else '(not met)'}")
    return list(difflib.unified_diff(texts[0], texts[1], labels[0], labels[1], lineterm="", n=2))
