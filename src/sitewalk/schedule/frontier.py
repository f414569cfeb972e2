"""The one owner of a URL's state. Every change of an `Entry` is in this file.

It is told facts: a URL was met, answered or failed. It gives back what to request and what to
write. A fact waits until the loop has brought the rows that it is about. Before a run,
`store/reviews.py` may queue rows for review, but it changes the state of none.

Invariants:

1. A URL is in a queue exactly while it needs a part that it has not, or awaits a review.
2. A URL that has an answer is `fetched` or `failed`. Any other is `queued` or `skipped`, by its
   latest judgement. It is judged when anything is learnt of it, and as it leaves its queue.
3. Roles only grow and levels only fall. When that happens to a URL that has an answer, a review
   passes it on through the stored links. So when the queues are empty, every depth is exact.
4. An entry that is out keeps its place in the file's queue, so a kill loses no work.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from sitewalk.plan import Plan
from sitewalk.policy.actions.rules import Actions
from sitewalk.policy.scope import Scope
from sitewalk.policy.traps.leads import better_lead
from sitewalk.policy.traps.rule import Traps
from sitewalk.schedule import ways
from sitewalk.schedule.admission import Admission
from sitewalk.schedule.entries import Entry, Part, Role, State, Task, parts_in, want_for
from sitewalk.schedule.known import KnownUrls
from sitewalk.schedule.loops import CookieTests, loop_verdict
from sitewalk.schedule.ordering import LevelByLevel, ShallowestFirst, postponed_place
from sitewalk.schedule.queues import Queues, SiteQueue, place_of
from sitewalk.schedule.requests import QueuedRequest, Request
from sitewalk.schedule.rows import Answered, Changes, Found, Lookups, Saved, Targets
from sitewalk.schedule.ways import Way, Ways
from sitewalk.urls.parts import site_of
from sitewalk.web.levels import NO_LEVEL, UNCLICKED
from sitewalk.web.links import Links
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Answer, Failure, Result, Skip, Want

_REVIEWS_AT_ONCE = 200  # in one turn, so that requests go on between turns


class Frontier:
    def __init__(
        self,
        plan: Plan,
        scope: Scope,
        actions: Actions,
        saved: Saved,
        admission: Admission | None = None,
    ) -> None:
        self.pages = saved.pages
        self.states = saved.states
        self._scope = scope
        self._keeps_files = plan.settings.files
        self._traps = None if plan.settings.follow_traps else Traps(saved.lessons)
        self._admission = admission or Admission(plan, scope, actions, self._traps)
        self._ways = Ways(plan, scope, actions, self._traps)
        self._known = KnownUrls(saved.last_id)
        self._queues = Queues(plan.settings, scope, saved.queue_sizes)
        self._order = (LevelByLevel if plan.goes_by_level else ShallowestFirst)(plan, self._queues)
        self._cookie_tests = CookieTests()
        self._changes = Changes()
        self._facts: list[tuple[Iterable[str], Callable[[], None]]] = []
        self._to_review: list[Entry] = []  # out for a review, and waiting for their stored links
        self._start_origins: set[str] = set()
        self._new_twins: list[str] = []  # adopted sites, whose known URLs are yet to be looked up
        self._when_known(plan.starts, partial(self._begin, plan.starts))

    # What it is told.

    def started(self, url: str) -> None:
        """A request has left the gate, which has room for another."""
        if queue := self._queues.find(url):
            queue.at_gate.discard(url)
            self._queues.wake(queue)

    def ended(self, request: Request, result: Result, *, changed_cookies: bool = False) -> None:
        self._when_known(
            _urls_in(request.url, result), partial(self._settle, request, result, changed_cookies)
        )

    def postpone(self, url: str) -> None:
        """Its request is out, and has paused the host. A later run must not begin with it."""
        self._move(self._known[url], Task.FETCH, *postponed_place(self._known[url]))

    def take_back(self, url: str) -> None:
        """Its answer came of a lost session."""
        self._when_known([url], lambda: self._ask_again(self._known[url]))

    def add(self, urls: Sequence[str], way: Way) -> None:
        self._when_known(urls, lambda: self._meet_all((self._entry(url), way) for url in urls))

    def follow(self, page: str, urls: Sequence[str]) -> None:
        """Links that a program chose for a page."""
        self._when_known([page, *urls], partial(self._follow_chosen, page, urls))

    def meet_resource(self, url: str, way: Way) -> Entry:
        """A page in a browser asks for it. Call in the turn in which it was looked up."""
        entry = self._entry(url)
        self._meet(entry, way)
        return entry

    def stop_after(self, page: str, depth: int | None) -> None:
        assert isinstance(self._order, LevelByLevel)
        self._order.stop_after(page, NO_LEVEL if depth is None else depth)

    # What it gives back.

    def take_requests(self) -> list[QueuedRequest]:
        """Enough to keep each site's connections busy, and no more."""
        requests: list[QueuedRequest] = []
        awake = self._queues.take_awake()
        for queue in awake:
            self._order.note_change(queue)
        for queue in awake:
            self._take_reviews(queue)
            while entry := self._next_fetch(queue):
                if request := self._leave_queue(entry):
                    requests.append(request)
            self._queues.top_up(queue)
        return requests

    def take_lookups(self, also: Iterable[str]) -> Lookups:
        """The rows that `advance` needs next."""
        urls = chain(also, *(urls for urls, _ in self._facts))
        links = [entry for entry in self._to_review if self._may_have_links(entry)]
        twins, self._new_twins = self._new_twins, []
        refills = self._queues.take_refills()
        revived = self._traps.take_revived() if self._traps else []
        return Lookups(set(self._known.missing(urls)), refills, links, twins=twins, revived=revived)

    def advance(self, found: Found) -> None:
        for row in found.entries:
            self._known.add(row)
        for refill, rows in found.refills.items():
            last = max(map(place_of, rows)) if len(rows) == refill.limit else None
            self._queues.refill(refill, [self._known.add(row) for row in rows], last)
        for url in found.to_review:
            self._queue_for_review(self._known[url])
        facts, self._facts = self._facts, []
        for _, apply in facts:
            apply()
        to_review, self._to_review = self._to_review, []
        for entry in to_review:
            if answer := found.links.get(entry):
                review = partial(self._review, entry, answer, found.new_links.get(entry, ()))
                self._when_known(_urls_in(entry.url, answer), review)
            else:
                self._review(entry, None)

    def take_start_origins(self) -> list[str]:
        """Where start URLs have been answered, so that their robots.txt is known."""
        origins, self._start_origins = self._start_origins, set()
        return sorted(origins)

    def take_changes(self) -> Changes:
        """The caller must write them before it answers another lookup."""
        changes, self._changes = self._changes, Changes()
        changes.lessons = self._traps.take_lessons() if self._traps else {}
        if self._known.is_full:
            self._known.keep_only(chain(self._queues.in_use(), changes.answers))
        return changes

    @property
    def is_busy(self) -> bool:
        """Whether it can get further without another answer."""
        has_lookups = self._new_twins or (self._traps and self._traps.has_revived)
        return bool(self._facts or self._to_review or has_lookups or self._queues.is_busy)

    def go_on(self) -> bool:
        """Call when nothing is under way. Returns whether there is more to do."""
        return self._order.go_on(self.pages)

    @property
    def was_stopped(self) -> bool:
        return self._order.was_stopped

    def queue_sizes(self) -> Iterator[tuple[str, int]]:
        return ((queue.site, queue.fetches.size) for queue in self._queues)

    # A URL is met.

    def _when_known(self, urls: Iterable[str], apply: Callable[[], None]) -> None:
        self._facts.append((urls, apply))

    def _entry(self, url: str) -> Entry:
        entry = self._known.get(url)
        if entry is None:
            entry = self._known.create(url)
            self.states[entry.state] += 1
            self._changes.entries[entry] = None
        return entry

    def _begin(self, starts: Sequence[str]) -> None:
        """The scope is not stored, so the redirects of start URLs give it anew in each run."""
        entries = [self._entry(url) for url in starts]
        for entry in chain.from_iterable(map(self._known.chain, entries)):
            if entry.have and self._scope.home_of(entry.url):
                self._note_start(entry)
        self._queues.open_saved()
        self._meet_all((entry, ways.START) for entry in entries)

    def _note_start(self, entry: Entry) -> None:
        self._start_origins.add(self._scope.roots.origin_of(entry.url))
        if entry.redirect and self._scope.adopt_twin(entry.url, entry.redirect):
            notice = f"{entry.url} redirects to {entry.redirect}, so that site is crawled."
            self._changes.notices.append(notice)
            self._queues.adopt(entry.redirect)
            # Links from other start URLs may have reached it first, and been skipped as off-site.
            self._new_twins.append(site_of(entry.redirect))

    def _meet_all(self, meetings: Iterable[tuple[Entry, Way]]) -> None:
        for entry, way in meetings:
            self._meet(entry, way)

    def _meet(self, entry: Entry, way: Way) -> None:
        """Keep the best of all the ways to a URL, and act on whatever is news."""
        if not way.roles:  # a redirect from a URL that is no longer wanted
            return
        is_shorter = not entry.roles or (way.level, way.hops) < (entry.level, entry.hops)
        before = entry.roles, entry.depth, entry.lead
        _merge(entry, way, is_shorter=is_shorter)
        if not is_shorter and before == (entry.roles, entry.depth, entry.lead):
            return
        self._changes.entries[entry] = None
        if entry.is_out:
            return  # its request or review is under way, and will use the new values when it ends
        is_new_kind = Role.SITEMAP in way.roles or Role.STYLE in way.roles
        is_news_for_links = (is_shorter or is_new_kind) and self._may_have_links(entry)
        if is_news_for_links or entry.redirect or entry.task is Task.REVIEW:
            self._queue_for_review(entry)
        else:
            self._judge(entry)

    # It is judged, and waits in a queue.

    def _judge(self, entry: Entry) -> None:
        if missing := self._missing_parts(entry, is_leaving_queue=False):
            self._move(entry, Task.FETCH, *self._order.place(entry, missing))
            if not entry.have:
                self._set_state(entry, State.QUEUED)

    def _next_fetch(self, queue: SiteQueue) -> Entry | None:
        """A URL of an unpromising family goes to the back, and leaves only on its own."""
        while entry := self._order.next_fetch(queue, self.pages):
            traps = self._traps if entry.level != NO_LEVEL else None  # it judges only pages
            if not (traps and traps.should_wait(entry.url, entry.lead)):
                return entry
            place = self._order.place_at_back(entry)
            if place is None:
                return None if queue.fetching else entry
            self._move(entry, Task.FETCH, *place)
            self._queues.note_rearranged(queue)
        return None

    def _leave_queue(self, entry: Entry) -> QueuedRequest | None:
        missing = self._missing_parts(entry, is_leaving_queue=True)
        if not missing:
            return None
        entry.is_out = True
        self._queues.begin_fetch(entry)
        return QueuedRequest.of(
            entry, want_for(missing, entry.roles, keeps_files=self._keeps_files)
        )

    def _missing_parts(self, entry: Entry, *, is_leaving_queue: bool) -> Part:
        """If there are none, it leaves its queue: it has all, or is skipped."""
        missing = Part.NOTHING
        if entry.have is not Part.ALL:
            need = self._admission.judge(entry, self.pages, is_leaving_queue=is_leaving_queue)
            if isinstance(need, Skip):
                self._skip(entry, need)
            else:
                missing = need & ~entry.have
        if not missing:
            self._move(entry, None)
        return missing

    def _skip(self, entry: Entry, skip: Skip) -> None:
        if not entry.have:
            self._set_state(entry, State.SKIPPED, skip)

    # Its request ends.

    def _settle(self, request: Request, result: Result, changed_cookies: bool) -> None:
        entry = self._entry(request.url)
        if isinstance(request, QueuedRequest):
            entry.is_out = False
            self._queues.end_fetch(entry)
            self.started(entry.url)  # in case the gate refused it, and it never started
            self._move(entry, None)
        elif entry.task is not None or entry.have is Part.ALL:
            return  # a script asked for it, but it has a request of its own
        if isinstance(result, Skip):
            self._skip(entry, result)
        elif isinstance(result, Failure):
            self._forget_answer(entry)
            entry.have = Part.ALL
            self._set_state(entry, State.FAILED, result)
        elif parts_in(result, request.want) & ~entry.have:
            self._record(entry, result, parts_in(result, request.want))
            if changed_cookies and entry.redirect:
                self._cookie_tests.note_cookie(entry)
            self._check_for_loop(entry)
            if request.want is not Want.STYLE and self._is_stored_sheet(entry):
                self._queue_for_review(entry)  # its body came for another purpose, and is unread
            else:
                self._judge(entry)
        if entry.level == 0 and not isinstance(result, Answer):
            self._note_start(entry)

    def _record(self, entry: Entry, answer: Answer, parts: Part) -> None:
        # The new answer replaces the old one and its body. The other parts count as had, or two
        # requests for different parts could undo each other for ever.
        parts |= entry.have & ~Part.BODY
        self._forget_answer(entry)
        entry.have, entry.redirect = parts, answer.redirect
        warning = Skip(Reason.WARNING, answer.warning) if answer.warning else None
        self._set_state(entry, State.FETCHED, warning)
        if answer.page:
            self.pages += 1
            self._order.count_page(self._queues.of(entry.url))
        redirect = self._entry(answer.redirect) if answer.redirect else None
        targets = self._targets(answer.links)
        self._changes.answers[entry] = Answered(answer, redirect, targets)
        self._pass_on(entry, answer, targets, is_new=True)
        entry.lead = entry.blame = None

    def _targets(self, all_links: Sequence[Links]) -> Targets:
        known, new = self._known.get, self._entry
        return [(links, [known(url) or new(url) for url in links.urls]) for links in all_links]

    def _pass_on(
        self, source: Entry, answer: Answer | None, targets: Targets, *, is_new: bool
    ) -> None:
        if source.level == 0:
            self._note_start(source)
        if source.redirect:
            target = self._known[source.redirect]
            self._meet(target, self._ways.of_redirect(source, target, answer if is_new else None))
        elif answer:
            self._meet_all(self._ways.of_links(source, answer, targets, is_new=is_new))

    def _follow_chosen(self, page: str, urls: Sequence[str]) -> None:
        targets = [self._entry(url) for url in urls]
        self._meet_all(self._ways.of_chosen_links(self._known[page], targets))

    def _check_for_loop(self, entry: Entry) -> None:
        loop = list(self._known.chain(self._known[entry.redirect])) if entry.redirect else []
        if entry not in loop:
            return
        if self._cookie_tests.deserves_a_retry(loop):
            self._ask_again(loop[0])
            return
        for member in loop:
            self._set_state(member, State.FETCHED, loop_verdict(loop, member))

    def _ask_again(self, entry: Entry) -> None:
        self._forget_answer(entry)
        if not entry.is_out:
            self._judge(entry)

    def _forget_answer(self, entry: Entry) -> None:
        if entry.state in (State.FETCHED, State.FAILED):
            entry.have, entry.redirect = Part.NOTHING, None
            self._changes.outdated.append(entry.id)
            self._changes.answers.pop(entry, None)
            self._changes.new_links.pop(entry, None)
            self._set_state(entry, State.QUEUED)

    # It is reviewed.

    def _queue_for_review(self, entry: Entry) -> None:
        if not entry.is_out:
            self._move(entry, Task.REVIEW, 0 if entry.level == NO_LEVEL else entry.level)

    def _may_have_links(self, entry: Entry) -> bool:
        is_read = entry.have is Part.ALL or Part.LISTING in entry.have
        if is_read and entry.state is State.FETCHED and entry.redirect is None:
            return True
        return self._is_stored_sheet(entry)

    def _is_stored_sheet(self, entry: Entry) -> bool:
        has_file = Part.BODY in entry.have and entry.have is not Part.ALL
        return has_file and self._admission.reads_as_style_sheet(entry)

    def _take_reviews(self, queue: SiteQueue) -> None:
        while entry := self._order.next_review(queue):
            if len(self._to_review) >= _REVIEWS_AT_ONCE:
                self._queues.wake(queue)
                return
            entry.is_out = True
            queue.reviewing.add(entry)
            self._to_review.append(entry)

    def _review(self, entry: Entry, answer: Answer | None, new_links: Sequence[Links] = ()) -> None:
        entry.is_out = False
        self._queues.of(entry.url).reviewing.remove(entry)
        self._move(entry, None)
        if answer and answer.page and entry.level == NO_LEVEL:
            answer, new_links = None, ()  # a page that no way leads to passes nothing on
        if entry.have:
            if new_links:
                self._changes.new_links[entry] = self._targets(new_links)
            targets = self._targets(answer.links) if answer else []
            self._pass_on(entry, answer, targets, is_new=False)
        else:
            self._forget_answer(entry)  # `--retry-failed` empties `have` and leaves the old answer
        if entry.task is None:
            self._judge(entry)

    # The only two places that change a state, and a place in a queue.

    def _set_state(self, entry: Entry, state: State, verdict: Failure | Skip | None = None) -> None:
        self.states[entry.state] -= 1
        self.states[state] += 1
        entry.state, entry.verdict = state, verdict
        self._changes.entries[entry] = None

    def _move(self, entry: Entry, task: Task | None, priority: int = 0, sort_key: str = "") -> None:
        """Put it in its place in one of its site's queues, or in none."""
        if (entry.task, entry.priority, entry.sort_key) == (task, priority, sort_key):
            return
        if entry.task is not None:
            self._queues.remove(entry)
        entry.task, entry.priority, entry.sort_key = task, priority, sort_key
        if task is not None:
            self._queues.add(entry)
        self._changes.entries[entry] = None


def _merge(entry: Entry, way: Way, *, is_shorter: bool) -> None:
    entry.roles |= way.roles
    entry.sign = entry.sign or way.sign
    entry.referrer = entry.referrer or way.referrer
    if way.level != NO_LEVEL and not entry.have:
        is_first = entry.level == NO_LEVEL
        entry.lead = way.lead if is_first else better_lead(entry.lead, way.lead)
        entry.blame = way.blame if is_shorter else entry.blame
    if is_shorter:
        entry.level, entry.hops, entry.is_sequel = way.level, way.hops, way.is_sequel
    if entry.level != NO_LEVEL:
        entry.depth = entry.level if entry.level < UNCLICKED else None
    elif way.depth is not None and (entry.depth is None or way.depth < entry.depth):
        entry.depth = way.depth


def _urls_in(url: str, result: Result) -> Iterator[str]:
    if not isinstance(result, Answer):
        return iter([url])
    return chain([url, result.redirect or url], *(links.urls for links in result.links))
