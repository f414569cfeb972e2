"""The rows for the pages that both crawls have, and whose bytes differ."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from sitewalk.questions.diff.edits import Comparer, Edit, Half
from sitewalk.questions.diff.lists import Lists
from sitewalk.questions.diff.sides import Side
from sitewalk.questions.diff.template_edits import folded, template_change, without_site_wide
from sitewalk.questions.each_page import each_page
from sitewalk.records import Change
from sitewalk.store.reader import Pages
from sitewalk.text import excerpt

_FEWEST_FOLDED = 3


class Pair(NamedTuple):
    url: str  # in the new crawl
    old_id: int
    new_id: int
    is_copy: bool


class SharedPages(NamedTuple):
    """What is known before any page is read."""

    differing: list[Pair]  # the most important first
    pages: int  # that both crawls have, less the copies
    only_old: list[int]
    only_new: list[int]


def content_changes(old: Side, new: Side, shared: SharedPages) -> Iterator[Change]:
    if not shared.differing:
        return
    edits = _edits(old, new, shared.differing)
    copies = {pair.url for pair in shared.differing if pair.is_copy}
    edits = without_site_wide(edits, shared.pages, copies)
    yield from template_change({url: edit for url, edit in edits.items() if url not in copies})
    lists = Lists(old, new, list(edits.values()), shared.only_old, shared.only_new)
    shifted = {}
    for url, edit in edits.items():
        before, after = edit.old.lines, edit.new.lines
        if not (before or after):
            before, after = lists.edited_entries(edit)
        if before or after:
            yield _content_change(url, before, after)
        elif (edit.old.entries or edit.new.entries) and url not in copies:
            shifted[url] = edit
    yield from _list_changes(shifted, lists)


def _edits(old: Side, new: Side, pairs: list[Pair]) -> dict[str, Edit]:
    compare = Comparer(old.reader, {pair.url: pair.old_id for pair in pairs}, old.pages, new.pages)
    pages = Pages(new.reader, (pair.new_id for pair in pairs))
    return {page.url: edit for page, edit in each_page(new.reader, pages, compare) if edit}


def _list_changes(shifted: dict[str, Edit], lists: Lists) -> Iterator[Change]:
    if len(shifted) < _FEWEST_FOLDED:
        for url, edit in shifted.items():
            yield _content_change(url, _entry_lines(edit.old), _entry_lines(edit.new))
        return
    lost, gained = Counter[str](), Counter[str]()
    for went, came in map(lists.news, shifted.values()):
        lost.update(went)
        gained.update(came)
    only_lost = Counter({name: count for name, count in lost.items() if name not in gained})
    yield folded("lists", next(iter(shifted)), len(shifted), only_lost, gained)


def _entry_lines(half: Half) -> list[str]:
    return [line for lines in half.entries.values() for line in lines]


def _content_change(url: str, old_lines: list[str], new_lines: list[str]) -> Change:
    """Shows each text where they first part."""
    before, after = "\n".join(old_lines), "\n".join(new_lines)
    at = next((at for at, (a, b) in enumerate(zip_longest(before, after)) if a != b), 0)
    return Change("content", url, excerpt(before, at, at + 1, 60), excerpt(after, at, at + 1, 60))
