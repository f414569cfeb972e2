"""Stands between the gate and the frontier, and shows each answer to the session that asked."""

from sitewalk.plan import Plan
from sitewalk.policy.access import AccessPolicy
from sitewalk.policy.scope import Scope
from sitewalk.schedule.gate import Gate, Settled
from sitewalk.schedule.requests import QueuedRequest, SessionRequest
from sitewalk.schedule.rows import Saved
from sitewalk.schedule.session import Session
from sitewalk.schedule.session_steps import SessionSteps
from sitewalk.urls.parts import bare_host_of
from sitewalk.web.headers import HTML_TYPES
from sitewalk.web.results import Answer, Want


class Sessions:
    """Each start host has its own, since cookies go by host. One login serves all of them."""

    def __init__(self, plan: Plan, scope: Scope, saved: Saved, gate: Gate) -> None:
        self._notices: list[str] = []
        self.failures: list[str] = []
        self._gate = gate
        self._is_watching = plan.watches_session
        self._renders = plan.settings.render
        self._keeps_files = plan.settings.files
        self._trusts = AccessPolicy(plan, scope).trusts
        self._now = 0.0
        self._to_redo: list[QueuedRequest] = []
        self._busy: dict[Session, None] = {}  # those with a request out, or with suspects
        self._by_host: dict[str, Session] = {}
        starts = {bare_host_of(url): url for url in reversed(plan.web_starts)}
        login, steps = plan.access.login, SessionSteps(plan, scope, gate)
        groups = [list(starts)] if login else [[host] for host in starts]
        for hosts in groups:
            revisits = [starts[host] for host in hosts if host in saved.hosts_with_cookies]
            if revisits or self._is_watching:
                session = Session(hosts, login, revisits, steps, gate, lambda: self._now)
                self._by_host |= dict.fromkeys(hosts, session)

    def open_where_needed(self, now: float) -> None:
        self._now = now
        for host in self._gate.take_waiting():
            self._by_host[host].open()
            self._busy[self._by_host[host]] = None

    def remember(self, url: str, answer: Answer) -> None:
        if answer.page and (session := self._watcher_of(url)):
            session.remember(url, answer, was_rendered=self._renders)

    def screen(self, results: list[Settled]) -> list[Settled]:
        """Those that the frontier may have now, with any that were held back before."""
        if not self._by_host:
            return results
        passed = [each for each in results if not self._takes(each)]
        for session in list(self._busy):
            session.test_if_due()
            news = session.take_news()
            passed += news.released
            self._to_redo += news.to_redo
            self._notices += news.notices
            if session.failure and session.failure not in self.failures:
                self.failures.append(session.failure)
            if session.is_at_rest:
                del self._busy[session]
        return passed

    def take_to_redo(self) -> list[QueuedRequest]:
        """Requests that were settled, and must be done again."""
        to_redo, self._to_redo = self._to_redo, []
        return to_redo

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices

    def _takes(self, settled: Settled) -> bool:
        request, result, changed_cookies = settled
        if isinstance(request, SessionRequest):
            next(each for each in self._busy if each.request is request).advance(result)
            return True
        session = self._watcher_of(request.url)
        if not (session and isinstance(request, QueuedRequest) and isinstance(result, Answer)):
            return False
        may_be_login = self._keeps_files and _is_html_for_file(request, result)
        is_held = session.holds_back(request, result, changed_cookies, may_be_login=may_be_login)
        if is_held:
            self._busy[session] = None
        return is_held

    def _watcher_of(self, url: str) -> Session | None:
        return self._by_host[bare_host_of(url)] if self._is_watching and self._trusts(url) else None


def _is_html_for_file(request: QueuedRequest, answer: Answer) -> bool:
    """Nothing reads such a body, so a login form would be kept as the file."""
    is_html = answer.status == 200 and answer.content_type in HTML_TYPES
    return is_html and request.want in (Want.FILE, Want.STYLE)
