"""A crawl of the captures. The frontier runs it, with the archive in place of gate and network."""

import re
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace

from sitewalk.archives.index import BestCapture, CaptureIndex
from sitewalk.archives.starts import is_robots_txt
from sitewalk.crawling.lookups import FileLookups
from sitewalk.plan import Plan
from sitewalk.policy.actions.rules import Actions
from sitewalk.policy.rules import OriginRules
from sitewalk.policy.scope import Scope
from sitewalk.schedule import ways
from sitewalk.schedule.admission import Admission
from sitewalk.schedule.entries import Entry, Part, Role
from sitewalk.schedule.frontier import Frontier
from sitewalk.schedule.requests import QueuedRequest
from sitewalk.schedule.robots_cache import robots_file
from sitewalk.schedule.rows import Saved
from sitewalk.store.writer import Writer
from sitewalk.urls.parts import origin_of, target_of
from sitewalk.web.bodies import Piece
from sitewalk.web.hosts import RobotsFile
from sitewalk.web.levels import NO_LEVEL
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Skip, Want

_NOT_ARCHIVED = Skip(Reason.NOT_ARCHIVED, "the archive does not hold it")
_OFF_SITE = Skip(Reason.OFF_SITE, "it is on another site, and the archive does not hold it")
_UNLINKED_SHEET = ways.Way(Role.ASSET | Role.STYLE)
_UNLINKED_FILE = ways.Way(Role.ASSET)
_USUAL_SITEMAP = re.compile(r"/(?:wp-)?sitemap(?:[-_]index)?\.xml(?:\.gz)?")
_AT_ONCE = 16  # answers in memory


class _ArchiveAdmission(Admission):
    """All that the archive holds is wanted, whatever a crawl's rules would say, and no more."""

    def __init__(self, plan: Plan, scope: Scope, actions: Actions, index: CaptureIndex) -> None:
        super().__init__(plan, scope, actions, None)
        self._index = index

    def judge(self, entry: Entry, pages: int, *, is_leaving_queue: bool = False) -> Part | Skip:
        if self._index.find(entry.url) is None:
            return _NOT_ARCHIVED if self._scope.home_of(entry.url) else _OFF_SITE
        need = Part.BODY
        if entry.level != NO_LEVEL and not is_robots_txt(entry.url):
            need |= Part.LINKS
        if Role.SITEMAP in entry.roles:
            need |= Part.LISTING
        return need


class Replay:
    def __init__(
        self, plan: Plan, index: CaptureIndex, writer: Writer, progress: Callable[[int, int], None]
    ) -> None:
        no_rules = replace(
            plan.settings, follow_traps=True, follow_actions=("*",), connections=_AT_ONCE
        )
        plan = replace(plan, settings=no_rules)
        self._scope, actions = Scope(plan), Actions(plan)
        admission = _ArchiveAdmission(plan, self._scope, actions, index)
        self._frontier = Frontier(plan, self._scope, actions, Saved(), admission)
        self._lookups = FileLookups(writer, plan)
        self._settings = plan.settings
        self._index, self._writer, self._progress = index, writer, progress
        self._unread = dict.fromkeys(url for url in index.by_url if not is_robots_txt(url))
        self._total = len(self._unread)
        self.robots = list({each.url: each for each in self._robots_files()}.values())
        self.has_sitemaps = False

    def run(self) -> int:
        """As in a crawl, clicks come first, and then sitemaps. Returns the number of pages."""
        self._crawl()
        sitemaps = self._sitemaps()
        self.has_sitemaps = bool(sitemaps)
        self._frontier.add(sitemaps, ways.SITEMAP)
        self._crawl()
        # Pages go before files, since they may link to those in another spelling.
        for way in (ways.LISTED, _UNLINKED_SHEET, _UNLINKED_FILE):
            by_url = self._index.by_url
            self._frontier.add([url for url in self._unread if _way_to(by_url[url]) is way], way)
            self._crawl()
        return self._frontier.pages

    def _crawl(self) -> None:
        frontier, waiting = self._frontier, deque[QueuedRequest]()
        while waiting or frontier.is_busy or frontier.go_on():
            waiting += frontier.take_requests()
            for _ in range(min(len(waiting), _AT_ONCE)):
                self._answer(waiting.popleft())
            frontier.advance(self._lookups.find(frontier.take_lookups(also=())))
            self._writer.write(frontier.take_changes(), time.time())
            self._progress(self._total - len(self._unread), self._total)

    def _answer(self, request: QueuedRequest) -> None:
        best = self._index.find(request.url)
        assert best is not None
        is_read_in_full = request.want.reads_pages or not best.is_page
        if is_read_in_full and (best.media_type != "text/css" or Role.STYLE in request.roles):
            self._unread.pop(best.capture.url, None)
        self._frontier.ended(request, self._index.result(request.url, request.want, self._keep))

    def _keep(self, piece: Piece) -> None:
        self._writer.add_piece(piece, time.time())

    def _robots_files(self) -> Iterable[RobotsFile]:
        for url in filter(is_robots_txt, self._index.by_url):
            for hop in self._index.chain(url):
                if not hop.lack:
                    result = self._index.result(hop.capture.url, Want.ROBOTS)
                    yield robots_file(hop.capture.url, result, hop.capture.date)

    def _sitemaps(self) -> list[str]:
        """Those of the start sites that a robots.txt names, or that have a usual name."""
        rules = (OriginRules(origin_of(each.url), each, self._settings) for each in self.robots)
        urls = [url for each in rules for url in each.sitemaps]
        urls += [url for url in self._index.by_url if _USUAL_SITEMAP.fullmatch(target_of(url))]
        return [url for url in urls if self._scope.home_of(url) and self._has_file_at(url)]

    def _has_file_at(self, url: str) -> bool:
        return any(hop.media_type and not hop.is_page for hop in self._index.chain(url))


def _way_to(best: BestCapture) -> ways.Way:
    """For what no link has led to."""
    if best.is_page or best.media_type is None:
        return ways.LISTED
    return _UNLINKED_SHEET if best.media_type == "text/css" else _UNLINKED_FILE
