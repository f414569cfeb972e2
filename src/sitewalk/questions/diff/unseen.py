"""The URLs that one crawl may have missed only because it could not look further."""

from collections.abc import Iterable

from sitewalk.questions.diff.sides import Side, hides_links
from sitewalk.store.queries import one_url
from sitewalk.web.reasons import Reason


def unseen_by(other: Side, side: Side) -> set[str]:
    """The names of those in `side` that `other` may have missed."""
    blind = [each for each in other.versions if hides_links(each)]
    stops = [other.name(each.url) for each in blind if each.reason != Reason.TRAP]
    # A trap's views and unlinked pages have the site's menus, so they lead to every new page.
    # They hide only what nothing else leads to.
    byways = [other.name(each.url) for each in blind if each.reason == Reason.TRAP]
    ours, theirs = side.reader.plan.settings, other.reader.plan.settings
    reads_every_file = theirs.unlinked and other.reader.folders
    if not reads_every_file and (not theirs.sitemaps or (ours.unlinked and side.reader.folders)):
        unlinked = (each for each in side.versions if each.is_page and each.depth is None)
        byways += [side.name(each.url) for each in unlinked]
    doubtful = {name for name in _beyond(byways, side, other) if other.get(name) is None}
    return _beyond(stops, side, other) | (doubtful - _in_plain_view(doubtful, side, other))


def _beyond(names: Iterable[str], side: Side, other: Side) -> set[str]:
    """These, and all that they lead to and `other` never met."""
    reached = set(names)
    waiting = list(reached)
    while waiting:
        ours = side.get(waiting.pop())
        if ours is None or not ours.status:
            continue
        for name in map(side.name, one_url.leads_to(side.reader, ours.id)):
            if name not in reached and other.get(name) is None:
                reached.add(name)
                waiting.append(name)
    return reached


def _in_plain_view(names: set[str], side: Side, other: Side) -> set[str]:
    """Those that a URL leads to which both crawls have read."""
    if not any(each and each.is_page for each in map(side.get, names)):
        return set()
    read_by_both = (
        each.id
        for each in side.versions
        if (theirs := other.get(side.name(each.url))) and not hides_links(theirs)
    )
    urls = side.versions.next_to(read_by_both)
    return _beyond((name for name in map(side.name, urls) if other.get(name) is None), side, other)
