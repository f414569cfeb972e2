"""Each robots.txt that was read, and as much of their text as a report can hold."""

from collections import defaultdict
from typing import NamedTuple

from sitewalk.report.manners.listing import Listing
from sitewalk.store.queries import runs
from sitewalk.store.reader import Reader
from sitewalk.text import in_units
from sitewalk.urls.parts import bare_host_of
from sitewalk.urls.roots import Roots
from sitewalk.web.hosts import RobotsFile

MOST_TEXT = 2 * 1024 * 1024  # bytes, for the files of other sites


class RobotsRow(NamedTuple):
    url: str
    fetched_at: float
    is_on_disk: bool
    outcome: str
    text_number: int | None  # from 1; None if it has no text, or that did not fit


class RobotsTexts:
    """Numbers each text once, however many runs and hosts gave it."""

    def __init__(self, reader: Reader) -> None:
        self.first_rows: dict[bytes, RobotsRow] = {}  # by text
        self.left_out = 0
        self._roots = Roots(reader.folders)
        self._own_hosts = {bare_host_of(url) for url in reader.plan.starts if url[:4] == "http"}
        self.limit = self._room = MOST_TEXT

    def row_of(self, file: RobotsFile) -> RobotsRow:
        is_on_disk = self._roots.root_of(file.url) is not None
        row = RobotsRow(file.url, file.fetched_at, is_on_disk, _outcome(file, is_on_disk), None)
        if not file.body:
            return row
        if first := self.first_rows.get(file.body):
            return row._replace(text_number=first.text_number)
        if bare_host_of(file.url) not in self._own_hosts:
            if len(file.body) > self._room:
                self.left_out += 1
                return row
            self._room -= len(file.body)
        row = self.first_rows[file.body] = row._replace(text_number=len(self.first_rows) + 1)
        return row


def robots_by_run(reader: Reader, texts: RobotsTexts) -> dict[int, Listing[RobotsRow]]:
    by_run: dict[int, Listing[RobotsRow]] = defaultdict(Listing)
    for run, file in runs.robots_read(reader):
        by_run[run].add(texts.row_of(file))
    return by_run


def _outcome(file: RobotsFile, is_on_disk: bool) -> str:
    if file.failure:
        return f"could not be read: {file.failure.detail}"
    if file.redirect:
        return f"redirects to {file.redirect}"
    if file.body:
        return f"read{' from the disk' if is_on_disk else ''}, {in_units(len(file.body))}"
    return (
        "the folder sets no rules" if is_on_disk else f"answered {file.status}, and sets no rules"
    )
