"""The pages of a crawl with `--follow`, in the order of the lists that it went through.

A list is read to its last page before any of its items, and items come as their lists have them.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from sitewalk.parse.document import Element
from sitewalk.parse.followed_links import Chosen
from sitewalk.parse.references import label
from sitewalk.parse.selectors import Selector
from sitewalk.questions.extract.notes import Notes
from sitewalk.questions.extract.opening import NoPage, Opener, OpenPage

_PAGE_NUMBER = re.compile(r"(?:(?:page|p\.|seite|p[aá]gina)\s)?\W*\d[\d,.]*\W*", re.IGNORECASE)
_TURN = re.compile(
    r"\W*(?:next|prev(?:ious)?|first|last|older|newer|weiter|zurück|suivante?|précédente?"
    r"|siguiente|anterior)(?: (?:page|posts|entries))?\W*",
    re.IGNORECASE,
)
_MARKED_AS_TURN = "[rel~=next i], [rel~=prev i], .next, .prev, .previous"
_MOST_TURNS = 4  # first, previous, next and last


class ListOrder:
    def __init__(self, opener: Opener, notes: Notes, rows: Selector | None) -> None:
        """The items that are linked from within `rows` are left out, with all that they lead to."""
        self._opener, self._notes, self._rows = opener, notes, rows
        self._done: set[str] = set()
        self._items: deque[str] = deque()  # they wait for the list to end
        self._met_as_items: set[str] = set()
        self._item_selectors: set[int] = set()  # the others turn pages

    def pages(self, starts: Iterable[str], others: Iterable[str]) -> Iterator[OpenPage]:
        """Each once. Any of the `others` that no link has led to come last."""
        self._items += starts
        self._met_as_items.update(self._items)
        yield from self._items_in_turn()
        for url in others:
            self._items.append(url)
            yield from self._items_in_turn()

    def _items_in_turn(self) -> Iterator[OpenPage]:
        while self._items:
            next_pages = [self._items.popleft()]
            while next_pages:
                if page := self._open_once(next_pages.pop()):
                    yield page
                    next_pages += reversed(self._queue_items(page))

    def _open_once(self, url: str) -> OpenPage | None:
        if url in self._done:
            return None
        page = self._opener.open(url)
        is_new = page.url not in self._done
        self._done |= {url, page.url}
        if isinstance(page, NoPage):
            self._notes.link_leads_nowhere(url, page)
            return None
        return page if is_new else None

    def _queue_items(self, page: OpenPage) -> list[str]:
        """Returns the other links, which are those that turn the page."""
        rows = self._rows.elements(page.document) if self._rows else []
        boxes = {row.closest("a") or row for row in rows}
        next_pages: list[str] = []
        for selector, chosen in enumerate(page.chosen):
            new = [url for url in chosen if url not in self._done]
            in_rows = {url for url in new if _is_within(chosen[url], boxes)}
            are_many = len(new) > 1 and not _are_page_numbers(chosen)
            # A list's last page may have one item, whose link would pass for a "next".
            is_of_lone_row = bool(in_rows) and len(rows) == 1
            if (are_many or is_of_lone_row) and not _are_turns([chosen[url] for url in new]):
                self._item_selectors.add(selector)
            unmet = [url for url in new if url not in self._met_as_items]
            if selector in self._item_selectors:
                items = [url for url in unmet if url not in in_rows]
                self._items += items
                self._met_as_items.update(items)
            else:
                next_pages += unmet
        return next_pages


def _is_within(link: Element, boxes: set[Element]) -> bool:
    return bool(boxes) and (link in boxes or not boxes.isdisjoint(link.ancestors))


def _are_turns(links: list[Element]) -> bool:
    return len(links) <= _MOST_TURNS and all(
        _TURN.fullmatch(label(link)) or link.matches(_MARKED_AS_TURN) for link in links
    )


def _are_page_numbers(links: Chosen) -> bool:
    """At least half are numbers, since "Next" and "Last" stand among them."""
    numbers = sum(bool(_PAGE_NUMBER.fullmatch(label(link))) for link in links.values())
    return 2 * numbers >= len(links)
