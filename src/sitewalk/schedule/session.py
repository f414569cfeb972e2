"""One session with some hosts: it is opened, watched, and renewed or given up.

Invariants:

1. An answer that may come of a lost session is held back, so its URL stays queued. It is let go
   only when probes, asked after it came, show that the session still works.
2. While a session is opened or tested, the gate holds back its hosts' other requests.
3. Once it is given up, they are held for the rest of the run.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sitewalk.errors import CrawlError
from sitewalk.plan import Login
from sitewalk.policy.probes import Probe, Probes
from sitewalk.policy.standing import Standing, is_login_url, standing_of
from sitewalk.schedule.gate import Gate, Settled
from sitewalk.schedule.recent_redirects import RecentRedirects
from sitewalk.schedule.requests import QueuedRequest, SessionRequest
from sitewalk.schedule.session_steps import SessionSteps, Steps
from sitewalk.web.results import Answer, Result

MOST_LOGINS = 5  # in any hour
_HOUR = 3600.0
_MOST_HELD = 32
_GO_ON = "The rest stays queued; run the same command with fresh credentials to go on."


@dataclass
class News:
    """What a session has for the rest of the crawl."""

    released: list[Settled] = field(default_factory=list)
    to_redo: list[QueuedRequest] = field(default_factory=list)  # though settled already
    notices: list[str] = field(default_factory=list)


class _Suspect(NamedTuple):
    request: QueuedRequest
    answer: Answer
    changed_cookies: bool
    standing: Standing


class Session:
    def __init__(
        self,
        hosts: Sequence[str],
        login: Login | None,
        revisits: Sequence[str],
        steps: SessionSteps,
        gate: Gate,
        clock: Callable[[], float],
    ) -> None:
        """`revisits` are start URLs to ask for first, for the cookies that they set."""
        self._news = News()
        self.failure: str | None = None
        self.request: SessionRequest | None = None  # the one that it waits for
        self._hosts, self._login, self._revisits = hosts, login, revisits
        self._steps, self._gate, self._clock = steps, gate, clock
        self._probes = Probes()
        self._suspects: list[_Suspect] = []
        self._batch_size = 1  # how many suspects call for a test; it grows with each false alarm
        self._redirects = RecentRedirects()
        self._logins: list[float] = []
        self._has_noted_closed_area = False
        self._running: Steps[None] | None = None
        self._is_open = not (login or revisits)
        if not self._is_open:
            gate.hold(hosts)

    @property
    def is_at_rest(self) -> bool:
        return self.failure is not None or not (self._running or self._suspects)

    def take_news(self) -> News:
        news, self._news = self._news, News()
        return news

    def open(self) -> None:
        """Call when a request waits for it, so that a finished crawl does not log in."""
        if not self._is_open:
            self._is_open = True
            self._start(self._opening())

    def remember(self, url: str, answer: Answer, *, was_rendered: bool) -> None:
        """A page from an earlier run can be a probe too."""
        standing = standing_of(url, answer)
        if was_rendered:  # a script may have made its "Log out", and a probe runs none
            standing = min(standing, Standing.UNKNOWN)
        self._probes.add(url, answer, standing, is_stored=True)

    def holds_back(
        self, request: QueuedRequest, answer: Answer, changed_cookies: bool, *, may_be_login: bool
    ) -> bool:
        standing = standing_of(request.url, answer)
        if may_be_login or self._redirects.is_one_of_many(answer):
            standing = Standing.SHUT_OUT
        if self._probes.is_suspect(answer, standing):
            self._suspects.append(_Suspect(request, answer, changed_cookies, standing))
            return True
        self._probes.add(request.url, answer, standing)
        self._redirects.add(request, answer)
        return False

    def test_if_due(self) -> None:
        if not self._suspects or self._running or self.failure:
            return
        batch_size = self._batch_size if self._probes.main else _MOST_HELD
        if len(self._suspects) >= batch_size or self._gate.is_quiet(self._hosts):
            self._gate.hold(self._hosts)
            self._start(self._testing())

    def advance(self, result: Result | None) -> None:
        """Go on with what came of `request`."""
        assert self._running is not None
        try:
            self.request = next(self._running) if result is None else self._running.send(result)
        except StopIteration:
            self._running = self.request = None
            self._gate.release(self._hosts)
        except CrawlError as error:
            self._running = self.request = None
            self.failure = str(error)
        else:
            self._gate.enqueue(self.request)

    def _start(self, steps: Steps[None]) -> None:
        self._running = steps
        self.advance(None)

    def _opening(self) -> Steps[None]:
        if self._login:
            yield from self._logging_in(self._login)
        for url in self._revisits:
            yield from self._steps.visit(SessionRequest(url))

    def _logging_in(self, login: Login) -> Steps[None]:
        self._logins.append(self._clock())
        yield from self._steps.log_in(login)

    def _testing(self) -> Steps[None]:
        if self._probes.main is None:
            self._judge_start()
            return
        for probe in self._probes_to_ask():
            if (yield from self._steps.is_shut_out(probe)):
                yield from self._renewing(probe)
                return
        self._note_closed_area()
        self._batch_size = min(2 * self._batch_size, _MOST_HELD)
        self._release()

    def _probes_to_ask(self) -> Iterator[Probe]:
        """The neighbours are chosen last, since more answers come while the first probe waits."""
        main = self._probes.main
        assert main is not None
        yield main
        shut = [each.request.url for each in self._suspects if each.standing < Standing.UNKNOWN]
        neighbours = map(self._probes.nearest, shut[:1] + shut[-1:])
        yield from (each for each in dict.fromkeys(neighbours) if each and each.url != main.url)

    def _judge_start(self) -> None:
        """No page has opened yet. If the start is a login page, that is no crawl to keep."""
        for request, answer, _, _ in self._suspects:
            was_asked_for = request.is_start and is_login_url(request.url)
            if answer.page and not was_asked_for:
                self._take_back_redirects()
                remedy = "Start behind it" if self._login else "Give fresh credentials, or --login"
                raise CrawlError(f"No page opened: {request.url} is a login page. {remedy}.")
        self._release()

    def _renewing(self, probe: Probe) -> Steps[None]:
        self._take_back_redirects()
        if self._login is None:
            raise CrawlError(
                f"The session was lost: {probe.url} no longer opens as it did. {_GO_ON}"
            )
        if sum(at > self._clock() - _HOUR for at in self._logins) >= MOST_LOGINS:
            raise CrawlError(
                f"The session was lost again, after {MOST_LOGINS} logins in an hour. If a link "
                f"logs out, --exclude it. {_GO_ON}"
            )
        try:
            yield from self._logging_in(self._login)
        except CrawlError as error:
            raise CrawlError(f"The session was lost. {error} {_GO_ON}") from None
        if probe is not self._probes.main and (yield from self._steps.is_shut_out(probe)):
            self._probes.forget(probe)  # it is closed even after a new login, so it tests nothing
        while self._suspects:
            self._gate.enqueue(self._suspects.pop().request, first=True)
        self._batch_size = 1

    def _release(self) -> None:
        suspects, self._suspects = self._suspects, []
        for request, answer, changed_cookies, standing in suspects:
            self._probes.add(request.url, answer, standing)
            self._news.released.append(Settled(request, answer, changed_cookies))
            if self._probes.main is None:
                self._redirects.add(request, answer)

    def _note_closed_area(self) -> None:
        closed = (
            request.url
            for request, answer, _, _ in self._suspects
            if standing_of(request.url, answer) is Standing.SHUT_OUT
            and not is_login_url(request.url)
        )
        if self._has_noted_closed_area or (url := next(closed, None)) is None:
            return
        self._has_noted_closed_area, main = True, self._probes.main
        is_signed_in = main is not None and main.needs is Standing.SIGNED_IN
        doubt = "" if is_signed_in else ", or the site does not accept the credentials"
        self._news.notices.append(
            f"{url} is closed, while other pages still open: this user may not see it{doubt}."
        )

    def _take_back_redirects(self) -> None:
        for request, answer, _, _ in self._suspects:
            self._news.to_redo += self._redirects.take_related(request, answer)
