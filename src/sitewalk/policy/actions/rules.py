"""Which URLs act, by their own signs and by those of the links that lead to them."""

from collections import Counter

from sitewalk.model.outcomes import Answer, Skip
from sitewalk.model.plan import Plan
from sitewalk.model.urls import target_of
from sitewalk.model.wildcards import Globs
from sitewalk.policy.actions.commands import WITH_CREDENTIALS, WITHOUT_CREDENTIALS, command_sign
from sitewalk.policy.actions.logout import logout_sign, says_logout
from sitewalk.policy.actions.markup import markup_sign
from sitewalk.policy.actions.tokens import forgery_token_sign, secret_sign
from sitewalk.policy.address import DOCUMENTS, Address
from sitewalk.policy.standing import is_login_url


class Actions:
    def __init__(self, plan: Plan) -> None:
        self._starts = frozenset(plan.starts)
        self._followed = Globs(plan.settings.follow_actions)
        self._has_credentials = plan.uses_credentials
        self._marked: dict[str, Skip] = {}
        login = plan.access.login  # its form may stand on an ordinary page
        self._login_page = Address(login.url) if login and is_login_url(login.url) else None

    def refusal(self, url: str, *, is_trusted: bool, may_hold_secret: bool = False) -> Skip | None:
        """Why `url` must not be requested. `is_trusted`: it would get the user's credentials."""
        skip = self._marked.get(url)
        if skip is None and (sign := self._sign(url, is_trusted, may_hold_secret)):
            skip = _skip(sign)
        return None if skip is None or self._is_wanted(url) else skip

    def read_links(self, source: str, answer: Answer) -> dict[str, Skip]:
        """Learn what a page's markup says of URLs. Returns those of its links that act."""
        refused = self._by_attributes(answer)
        for links in answer.links if self._has_credentials else ():
            for url, text in zip(links.urls, links.texts, strict=True):
                if links.kind == "link" and says_logout(text) and _may_log_out(url):
                    self._marked[url] = refused[url] = _skip(f"its link says “{text}”")
        self._marked.pop(source, None)
        return {url: skip for url, skip in refused.items() if not self._is_wanted(url)}

    def _by_attributes(self, answer: Answer) -> dict[str, Skip]:
        if answer.page is None or not answer.page.controls:
            return {}
        refused, marked_links = {}, Counter[str]()
        for url, attributes in answer.page.controls:
            if sign := markup_sign(attributes):
                refused[url] = _skip(sign.clause)
                marked_links[url] += 1
                if sign.is_about_url:
                    self._marked[url] = refused[url]
        for links in answer.links:
            for url, count in zip(links.urls, links.counts, strict=True):
                if url in refused and url not in self._marked and count > marked_links[url]:
                    del refused[url]  # a plain link beside it offers the URL as a page
        return refused

    def _sign(self, url: str, is_trusted: bool, may_hold_secret: bool) -> str | None:
        address = Address(url)
        if is_trusted and not may_hold_secret and self._is_login_page(address):
            return "it is the login page, which may begin a new session"
        if self._has_credentials and is_trusted:
            sign = logout_sign(address) or command_sign(address, WITH_CREDENTIALS)
        else:
            sign = command_sign(address, WITHOUT_CREDENTIALS)
        if sign or may_hold_secret:
            return sign
        sign = forgery_token_sign(address)
        if self._has_credentials:  # on any site, since a secret is a credential of its own
            sign = sign or secret_sign(address)
        return sign

    def _is_login_page(self, address: Address) -> bool:
        login = self._login_page
        if login is None or address.segments != login.segments:
            return False
        return all(each in address.parameters for each in login.parameters)

    def _is_wanted(self, url: str) -> bool:
        return url in self._starts or self._followed.match(url) is not None


def _may_log_out(url: str) -> bool:
    """A script's "Log out" may have the front page as its href, and a manual's is a chapter."""
    address = Address(url)
    is_chapter = address.extension in DOCUMENTS and not address.parameters
    return target_of(url) != "/" and not is_chapter


def _skip(sign: str) -> Skip:
    return Skip("action", f"{sign}, so it may change the site; --follow-actions would request it")
