"""Which URLs act, by their own signs and by those of the links that lead to them."""

from collections import Counter, OrderedDict
from typing import NamedTuple

from sitewalk.plan import Plan
from sitewalk.policy.actions.commands import (
    WITH_CREDENTIALS,
    WITHOUT_CREDENTIALS,
    admin_folder,
    admin_tool_sign,
    cart_sign,
    command_sign,
    method_sign,
)
from sitewalk.policy.actions.logout import logout_sign
from sitewalk.policy.actions.markup import Sign, attribute_sign, label_sign
from sitewalk.policy.actions.tokens import forgery_token_sign, secret_sign
from sitewalk.policy.standing import is_login_url
from sitewalk.policy.url_parts import UrlParts
from sitewalk.urls.globs import Globs
from sitewalk.urls.routes import document_of
from sitewalk.web.links import ONLY_WITH_ASSETS
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Answer, Skip, Want

REMEDY = "--follow-actions GLOB would request it"
_LOGIN_PAGE = Skip(Reason.ACTION, f"it is the login page, which may begin a new session; {REMEDY}")
_MOST_MARKED = 10_000


class ActingLink(NamedTuple):
    skip: Skip
    is_about_url: bool  # then no other link to it is followed either


class Actions:
    def __init__(self, plan: Plan) -> None:
        self._starts = frozenset({*plan.starts, *map(document_of, plan.starts)})
        self._followed = Globs(plan.settings.follow_actions)
        self._has_credentials = plan.uses_credentials
        self._starts_in_admin_area = any(admin_folder(UrlParts(url)) for url in plan.starts)
        login = plan.access.login  # its form may stand on an ordinary page
        self._login_page = UrlParts(login.url) if login and is_login_url(login.url) else None
        # For requests that already wait at the gate. The file remembers these for good.
        self._marked: OrderedDict[str, Skip] = OrderedDict()

    def refusal(self, url: str, *, is_trusted: bool, want: Want = Want.PAGE) -> Skip | None:
        """Why `url` must not be requested. `is_trusted`: it would get the user's credentials."""
        parts, is_link = UrlParts(url), want not in (Want.ROBOTS, Want.SESSION)
        sign = self._command_sign(parts, is_trusted) or cart_sign(parts)
        # The redirects to a robots.txt, and those that hand on a login, may need their tokens.
        if want is not Want.ROBOTS:
            sign = sign or forgery_token_sign(parts)
        if is_link and self._has_credentials:  # on any site: a secret is a credential of its own
            sign = sign or secret_sign(parts)
        skip = _skip(sign) if sign else self._marked.get(url)
        if "#" in url:
            skip = skip or self._refusal_as_route(url, parts, is_trusted)
        if is_link and is_trusted and self._is_login_page(parts):
            skip = skip or _LOGIN_PAGE
        return None if skip is None or self.is_wanted(url) else skip

    def refusal_for_script(self, url: str, *, may_act: bool) -> Skip | None:
        """Beside `refusal`. A request `may_act` after a press, or with a key of the page's own."""
        parts = UrlParts(url)
        sign = method_sign(parts)
        if may_act:
            sign = sign or logout_sign(parts) or command_sign(parts, WITH_CREDENTIALS)
        return None if sign is None or self._followed.match(url) else _skip(sign)

    def read_links(self, source: str, answer: Answer) -> dict[str, ActingLink]:
        """Learn what a page's markup says of URLs. Returns those of its links that act."""
        signs = _signs_in_attributes(answer)
        if self._has_credentials:
            signs |= _signs_in_labels(answer)
        refused = {}
        for url, sign in signs.items():
            if url != source and not self.is_wanted(url):
                refused[url] = ActingLink(_skip(sign.clause), sign.is_about_url)
                if sign.is_about_url:
                    self._marked[url] = refused[url].skip
        while len(self._marked) > _MOST_MARKED:
            self._marked.popitem(last=False)
        return refused

    def _command_sign(self, parts: UrlParts, is_trusted: bool) -> str | None:
        if not (self._has_credentials and is_trusted):
            return command_sign(parts, WITHOUT_CREDENTIALS)
        sign = logout_sign(parts) or command_sign(parts, WITH_CREDENTIALS)
        return sign or (None if self._starts_in_admin_area else admin_tool_sign(parts))

    def _refusal_as_route(self, url: str, parts: UrlParts, is_trusted: bool) -> Skip | None:
        """An application may bring credentials of its own, so a plain command counts without ours.

        A verb alone does not: `#/delete` is as likely a chapter of a manual.
        """
        sign = logout_sign(parts)
        if parts.names_an_object:
            sign = sign or command_sign(parts, WITH_CREDENTIALS)
        return _skip(sign) if sign else self.refusal(document_of(url), is_trusted=is_trusted)

    def _is_login_page(self, parts: UrlParts) -> bool:
        login = self._login_page
        if login is None or parts.segments != login.segments:
            return False
        return all(each in parts.parameters for each in login.parameters)

    def is_wanted(self, url: str) -> bool:
        return url in self._starts or self._followed.match(url) is not None


def _signs_in_attributes(answer: Answer) -> dict[str, Sign]:
    signs: dict[str, Sign] = {}
    marked_links = Counter[str]()
    for url, attributes in answer.page.scripted_links if answer.page else ():
        if sign := attribute_sign(attributes):
            marked_links[url] += 1
            if url not in signs or sign.is_about_url:
                signs[url] = sign
    for links in answer.links if signs else ():
        if links.kind in ONLY_WITH_ASSETS:
            continue
        for url, count in zip(links.urls, links.counts, strict=True):
            # A plain link beside it offers the URL as a page, unless that is `/x?id=3` to confirm.
            has_plain_link = url in signs and count > marked_links[url]
            if has_plain_link and not (signs[url].is_about_url and UrlParts(url).names_an_object):
                del signs[url]
    return signs


def _signs_in_labels(answer: Answer) -> dict[str, Sign]:
    return {
        url: sign
        for links in answer.links
        if links.kind == "link"
        for url, label in zip(links.urls, links.texts, strict=True)
        if (sign := label_sign(label, url))
    }


def _skip(sign: str) -> Skip:
    return Skip(Reason.ACTION, f"{sign}, so it may change the site; {REMEDY}")
