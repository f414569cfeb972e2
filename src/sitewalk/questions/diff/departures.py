"""The rows for the old pages that are no longer at their addresses."""

from collections.abc import Iterator
from typing import NamedTuple

from sitewalk.questions.diff.copies import Copies
from sitewalk.questions.diff.heads import moved_head_changes
from sitewalk.questions.diff.sides import Side
from sitewalk.questions.diff.successors import Successors
from sitewalk.records import Change
from sitewalk.store.queries.versions import Version


class Departure(NamedTuple):
    before: Version
    after: Version | None  # if the new crawl met it
    landing: Version | None  # if that redirects

    @property
    def arrival(self) -> Version | None:
        return self.landing if self.landing and self.landing.status == 200 else None


def departure_changes(
    old: Side, new: Side, departures: list[Departure], fresh: list[Version], copies: Copies
) -> Iterator[Change]:
    """`fresh` are the pages that are new or changed, and `copies` is of the new crawl."""
    departures = _without_copies(old, departures)
    if not departures:
        return
    arrivals = (each.arrival for each in departures)
    pages = [*fresh, *(each for each in arrivals if each and each.is_page)]
    originals = {
        each.id: original.id
        for each in new.versions
        if each.is_page and (original := copies.original(each))
    }
    # A copy of a copy is read as a page, so that each redirect's target has a fingerprint.
    originals = {id: first for id, first in originals.items() if first not in originals}
    ids = [originals.get(page.id, page.id) for page in pages]
    successors = Successors(old, new, [each.before for each in departures], ids, set(originals))
    for departure in departures:
        before, arrival = departure.before, departure.arrival
        url = (departure.after or before).url
        successor = successors.of(before)
        suggestion = new.reader.url_of(successor) if successor else None
        if arrival is None:
            yield Change("removed", url, before.title, _fate(departure), suggestion)
        elif not arrival.is_page:
            yield Change("moved", url, before.url, arrival.url)
        elif (old.is_home(before.url) and new.is_home(arrival.url)) or successors.is_in(
            before, originals.get(arrival.id, arrival.id), successor
        ):
            yield Change("moved", url, before.url, arrival.url)
            earlier = old.get(new.name(arrival.url))
            if not (earlier and earlier.is_page):  # or it is compared with that
                yield from moved_head_changes(old, new, before, arrival)
        else:
            yield Change("misdirected", url, before.url, arrival.url, suggestion)


def _without_copies(old: Side, departures: list[Departure]) -> list[Departure]:
    """A copy is named only if it has a path of its own, which alone has stopped working."""
    copies, departed = Copies(old), {each.before.id for each in departures}

    def is_worth_naming(departure: Departure) -> bool:
        original = copies.original(departure.before)
        if original is None:
            return True
        has_own_path = "?" not in departure.before.url
        return has_own_path and departure.after is not None and original.id not in departed

    return list(filter(is_worth_naming, departures))


def _fate(departure: Departure) -> str | None:
    if departure.landing:
        return f"it redirects to {departure.landing.url}, which answers {departure.landing.status}"
    return f"it answers {departure.after.status}" if departure.after else None
