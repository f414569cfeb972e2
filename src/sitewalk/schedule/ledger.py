"""Every URL met and its state. Each change is noted for the file."""

from collections import Counter

from sitewalk.schedule.entries import (
    FAILED,
    FETCHED,
    QUEUED,
    SKIPPED,
    UNPLACED,
    Changes,
    Entry,
    Holding,
)
from sitewalk.web.links import Links
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Answer, Failure, Result, Skip

Targets = list[tuple[Links, list[Entry]]]  # an answer's links, with the entry of each URL


class Ledger:
    def __init__(self, entries: dict[str, Entry]) -> None:
        self._entries = entries
        self._changes = Changes()
        self.states = Counter(entry.state for entry in entries.values())
        self.pages = sum(entry.holding is Holding.PAGE for entry in entries.values())

    def take_changes(self) -> Changes:
        changes, self._changes = self._changes, Changes()
        return changes

    def entry(self, url: str) -> Entry:
        entry = self._entries.get(url)
        if entry is None:
            entry = self._entries[url] = Entry(len(self._entries) + 1, url)
            self._changes.entries[entry] = None
            self.states[QUEUED] += 1
        return entry

    def targets(self, answer: Answer) -> Targets:
        known, new = self._entries.get, self.entry
        return [(links, [known(url) or new(url) for url in links.urls]) for links in answer.links]

    def accept(self, entry: Entry, depth: int | None) -> None:
        """The URL is wanted. What an earlier run learnt of it stands."""
        entry.judged = True
        self.set_depth(entry, depth)
        if not entry.answered:
            self.set_state(entry, QUEUED)

    def decline(self, entry: Entry, skip: Skip, depth: int | None = None) -> None:
        """One way to the URL is closed. The nearest such gives the reason, and none is final."""
        nearer = depth is not None and (entry.depth is None or depth < entry.depth)
        if entry.level != UNPLACED or (entry.judged and not nearer):
            return
        entry.judged = True
        self.set_depth(entry, depth)
        if entry.errand is None:
            self.skip(entry, skip)

    def skip(self, entry: Entry, skip: Skip) -> None:
        if not entry.answered:
            self.set_state(entry, SKIPPED, skip)

    def record(self, entry: Entry, result: Result, targets: Targets) -> None:
        if isinstance(result, Skip):
            self.skip(entry, result)
            return
        self.reopen(entry)
        if isinstance(result, Failure):
            self.set_state(entry, FAILED, result)
        else:
            self.set_state(
                entry, FETCHED, Skip(Reason.WARNING, result.warning) if result.warning else None
            )
            entry.holding = Holding.of(
                result.status, result.content_type, result.body is not None, result.page is not None
            )
            self.pages += result.page is not None
            self._changes.answers[entry.id] = result, self._redirect_id(result)
            self._changes.links += [(entry.id, *each) for each in targets]

    def reopen(self, entry: Entry) -> None:
        """Forget the URL's answer, if it has one."""
        if entry.holding is not None:
            entry.holding = None
            self._changes.outdated.append(entry.id)
            self._changes.answers.pop(entry.id, None)
            self.set_state(entry, QUEUED)

    def _redirect_id(self, answer: Answer) -> int | None:
        return self.entry(answer.redirect).id if answer.redirect else None

    def set_state(self, entry: Entry, state: str, verdict: Failure | Skip | None = None) -> None:
        if entry.state != state or entry.verdict != verdict:
            self.states[entry.state] -= 1
            self.states[state] += 1
            entry.state, entry.verdict = state, verdict
            self._changes.entries[entry] = None

    def set_depth(self, entry: Entry, depth: int | None) -> None:
        if entry.depth != depth:
            entry.depth = depth
            self._changes.entries[entry] = None
