"""How the crawl came to a URL, as far as the trap rule cares."""

from collections.abc import Collection
from typing import NamedTuple

from sitewalk.urls.parts import without_numbers

_LONGEST_TRAIL = 12


class Lead(NamedTuple):
    """Most URLs have none: a fruitful page gives a lead only to its next page."""

    trail: tuple[str, ...] = ()  # the families of the fruitless pages on the way, latest last
    run: int = 0  # how many times in a row a family has linked to itself. 0: it is *listed*
    is_from_view: bool = False  # the page that links to it is a view, and has a hint
    is_next_page: bool = False  # of a page that had, or listed, something new

    def through(self, patterns: Collection[str]) -> "Lead":
        earlier = [each for each in self.trail if each not in patterns]
        return self._replace(trail=(*earlier, *patterns)[-_LONGEST_TRAIL:])


NO_LEAD = Lead()
CUT_IN_FORMAT_1 = Lead(run=1)  # which did not say how a URL was met


def better_lead(first: Lead | None, second: Lead | None) -> Lead | None:
    """The less suspect of two ways to a URL. Of equal ones, the first keeps the credit."""
    return min(first, second, key=_suspicion)


def is_next_page(source: str, target: str) -> bool:
    if without_numbers(source) == without_numbers(target):
        return True
    return target.startswith(source) and target.rstrip("/").endswith(("=1", "=2", "/2"))


def _suspicion(lead: Lead | None) -> tuple[bool, bool]:
    return (lead.run > 0, lead.is_from_view) if lead else (False, False)
