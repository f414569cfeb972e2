"""The URLs that one crawl may have missed only because it could not look further."""

from collections.abc import Iterable

from sitewalk.questions.diff.sides import Side, hides_links
from sitewalk.store.queries import one_url, totals
from sitewalk.store.queries.versions import Version
from sitewalk.web.reasons import Reason


def unseen_by(other: Side, side: Side) -> set[str]:
    """The names of those in `side` that `other` may have missed."""
    unreadable = [each for each in other.versions if hides_links(each)]
    stops = [other.name(each.url) for each in unreadable if each.reason != Reason.TRAP]
    unread = _unread_by(other, side)
    # These pages have the site's menus, so they lead to every new page. A URL beyond them counts
    # as missed only if no page that both crawls have read leads to it.
    passed_over = [other.name(each.url) for each in unreadable if each.reason == Reason.TRAP]
    passed_over += unread
    passed_over += [side.name(each.url) for each in _unlinked_and_unsought(side, other)]
    doubtful = {name for name in _beyond(passed_over, side, other) if other.get(name) is None}
    doubtful -= _reached_by_both(doubtful, side, other, unread)
    return _beyond(stops, side, other) | doubtful | _outside_folder(side, other)


def _unread_by(other: Side, side: Side) -> set[str]:
    """The pages of which `other` asked only the status, as it does of a canonical target."""
    names = (
        other.name(each.url) for each in other.versions if each.status == 200 and not each.is_page
    )
    return {name for name in names if (ours := side.get(name)) and ours.is_page}


def _unlinked_and_unsought(side: Side, other: Side) -> list[Version]:
    """The pages that no link leads to, and that `other` had no means of finding."""
    unlinked = [each for each in side.versions if each.is_page and each.depth is None]
    if _has_read_every_file(other):  # but it has one name for each, and `/a` is also `/a.html`
        return [each for each in unlinked if other.get(f"{side.name(each.url)}.html")]
    ours, theirs = side.reader.plan.settings, other.reader.plan.settings
    has_other_means = ours.revisit or (ours.unlinked and side.reader.folders)
    has_read_sitemaps = theirs.sitemaps and other.reader.meta["ended"] == "done"
    return unlinked if has_other_means or not has_read_sitemaps else []


def _has_read_every_file(side: Side) -> bool:
    if not (side.reader.plan.settings.unlinked and side.reader.folders):
        return False
    return not totals.nearest_with(side.reader, Reason.DEPTH)


def _outside_folder(side: Side, other: Side) -> set[str]:
    """A folder that is published under a path says nothing of the rest of its host."""
    if not (other.root and other.folders.root_of(other.reader.home())):
        return set()
    names = (side.name(each.url) for each in side.versions if each.is_page)
    return {name for name in names if not other.folders.root_of(other.url(name))}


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


def _reached_by_both(names: set[str], side: Side, other: Side, unread: set[str]) -> set[str]:
    """Those that a URL leads to which both crawls have read."""
    if not any(each and each.is_page for each in map(side.get, names)):
        return set()
    read_by_both = (
        each.id
        for each in side.versions
        if (name := side.name(each.url)) not in unread
        and (theirs := other.get(name))
        and not hides_links(theirs)
    )
    urls = side.versions.next_to(read_by_both)
    return _beyond((name for name in map(side.name, urls) if other.get(name) is None), side, other)
