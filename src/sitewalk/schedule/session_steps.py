"""The requests that begin a session or test it.

Each function is a generator: it yields a request for the gate, and is sent what came of it.
"""

import re
from collections.abc import Generator
from typing import NamedTuple, TypeVar

from sitewalk.errors import CrawlError
from sitewalk.parse.document import parse_page
from sitewalk.parse.visible import VisibleText
from sitewalk.plan import Login, Plan
from sitewalk.policy import retries
from sitewalk.policy.access import AccessPolicy
from sitewalk.policy.login import filled_in, login_form
from sitewalk.policy.probes import Probe
from sitewalk.policy.scope import Scope
from sitewalk.policy.standing import Standing, is_login_url, standing_of
from sitewalk.schedule.gate import Gate
from sitewalk.schedule.requests import SessionRequest
from sitewalk.urls.parts import path_of
from sitewalk.web.bodies import unpack
from sitewalk.web.cookies import Cookie
from sitewalk.web.forms import Form
from sitewalk.web.reasons import Reason
from sitewalk.web.redirects import MOST_REDIRECTS, TEMPORARY_REDIRECTS
from sitewalk.web.results import Answer, Result, Skip, StoredPage

T = TypeVar("T")
Steps = Generator[SessionRequest, Result, T]

_USE_COOKIES = "Log in with a browser, and give its cookies with --cookies."
_FAILURE_IN_QUERY = re.compile("error|fail|invalid", re.IGNORECASE)
_COMPLAINT = re.compile(
    r"(?:wrong|invalid|incorrect|bad) (?:user|pass|login|e-?mail|credentials)"
    r"|(?:password|credentials)(?: is| was| are)? (?:wrong|invalid|incorrect)"
    r"|(?:login|authentication) failed",
    re.IGNORECASE,
)


class Landing(NamedTuple):
    url: str
    result: Result
    first: Result  # before any redirect was followed


class SessionSteps:
    def __init__(self, plan: Plan, scope: Scope, gate: Gate) -> None:
        self._scope = scope
        self._trusts = AccessPolicy(plan, scope).trusts
        self._gate = gate

    def visit(self, request: SessionRequest) -> Steps[Landing]:
        """Through its redirects, as far as they stay on the start sites."""
        first, results = request, []
        for _ in range(MOST_REDIRECTS):
            result = yield request
            results.append(result)
            target = result.redirect if isinstance(result, Answer) else None
            if target:
                self._scope.adopt_twin(request.url, target)
            if target is None or not self._trusts(target) or _wants_form_again(request, result):
                return Landing(request.url, result, results[0])
            request = SessionRequest(target, is_login=_is_part_of_login(first, target))
            if not request.is_login and (refusal := self._scope.refusal(target)):
                return Landing(target, refusal, results[0])
        return Landing(
            request.url, Skip(Reason.REDIRECT_LOOP, "its redirects never end"), results[0]
        )

    def is_shut_out(self, probe: Probe) -> Steps[bool]:
        """Whether a page that opened before no longer does. Mere trouble proves nothing."""
        url, result, first = yield from self.visit(SessionRequest(probe.url))
        if isinstance(first, Answer) and first.redirect:
            # It may come back with a new cookie, or have moved for good since it opened.
            has_returned = url == probe.url and isinstance(result, Answer) and not result.redirect
            is_sent_away = first.status in TEMPORARY_REDIRECTS and not has_returned
            if is_sent_away or (not has_returned and is_login_url(first.redirect)):
                return True
        if not isinstance(result, Answer) or retries.may_pass(result):
            return False
        return standing_of(url, result) < probe.needs

    def log_in(self, login: Login) -> Steps[None]:
        """Raises CrawlError if it fails. The form is sent once, whatever comes of it."""
        page, answer = yield from self._login_page(login.url)
        form = login_form(answer.page.forms) if answer.page else None
        if form is None and standing_of(page, answer) is Standing.SIGNED_IN:
            return
        if form is None:
            status = "" if answer.status == 200 else f", and answered {answer.status}"
            raise CrawlError(
                f"{page} has no login form with a password field{status}. "
                f"--login cannot use a form that a script makes, or a two-step one. {_USE_COOKIES}"
            )
        body = filled_in(form, login.user, login.password)
        post = SessionRequest(self._action(page, form), is_login=True, form=body, form_page=page)
        cookies_before = self._gate.cookies_for(post.url)
        landing = yield from self.visit(post)
        if cause := self._refusal(post, landing, cookies_before):
            raise CrawlError(f"Could not log in at {login.url}: {cause}")

    def _login_page(self, url: str) -> Steps[tuple[str, Answer]]:
        page, result, _ = yield from self.visit(SessionRequest(url, is_login=True))
        if not isinstance(result, Answer):
            raise CrawlError(f"The login page {page} could not be read: {result.detail}.")
        if result.redirect:
            raise CrawlError(
                f"{url} redirects to {result.redirect.partition('?')[0]}, and a password "
                f"goes only to a start site. {_USE_COOKIES}"
            )
        return page, result

    def _action(self, page: str, form: Form) -> str:
        if form.method != "POST" or not form.action or not form.of_kind("password")[0].name:
            raise CrawlError(f"The form at {page} is not one to send by POST. {_USE_COOKIES}")
        if not self._trusts(form.action):
            raise CrawlError(
                f"The form at {page} would send the password to {form.action.partition('?')[0]}, "
                f"which is not a start site, or not as secure. {_USE_COOKIES}"
            )
        return form.action

    def _refusal(
        self, post: SessionRequest, landing: Landing, cookies_before: frozenset[Cookie]
    ) -> str | None:
        url, result, _ = landing
        wrong = "the user name or password was not accepted."
        cookies = self._gate.cookies_for(post.url)
        if isinstance(result, Answer):
            if standing_of(url, result) is Standing.SIGNED_IN:
                return None
            if result.status == 401 or (result.page and login_form(result.page.forms)):
                return wrong
            # A page that a new cookie has opened may tell of other people's failed logins.
            is_direct = url == post.url
            if (is_direct or cookies <= cookies_before) and _complains(url, result):
                return wrong
            if is_direct and result.status in (400, 403, 422):
                return f"it answered {result.status}; {wrong}"
            if is_direct and (result.status >= 400 or _wants_form_again(post, result)):
                return f"the form was sent, and it answered {result.status}."
        elif url == post.url:
            return f"the form was sent once, and {result.detail}."
        return None if cookies else f"it set no cookie, so {wrong}"


def _is_part_of_login(first: SessionRequest, target: str) -> bool:
    """Redirects to the form are, and back to it after a wrong password. Those onward are not.

    The path alone cannot tell, since one script may serve a whole site.
    """
    if first.form_page is None:
        return first.is_login and (target == first.url or is_login_url(target))
    own_urls = (first.url, first.form_page)
    return target in own_urls or (
        path_of(target) in map(path_of, own_urls) and is_login_url(target)
    )


def _wants_form_again(request: SessionRequest, result: Result) -> bool:
    return request.form is not None and isinstance(result, Answer) and result.status in (307, 308)


def _complains(url: str, answer: Answer) -> bool:
    """Whether its query or its text says that the login failed."""
    if _FAILURE_IN_QUERY.search(url.partition("?")[2]):
        return True
    if answer.page is None or answer.body is None:
        return False
    document = parse_page(StoredPage.of(url, unpack(answer.body), answer.headers))
    return bool(_COMPLAINT.search(VisibleText(document).blocks()))
