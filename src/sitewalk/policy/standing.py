"""What one answer shows of the session that asked for it."""

import re
from enum import IntEnum

from sitewalk.policy.actions.logout import is_logout_url, says_logout
from sitewalk.policy.login import login_form, mentions_login
from sitewalk.urls.parts import origin_of, target_of
from sitewalk.web.results import Answer, PageFacts

_REFUSALS = (401, 403, 419, 440)  # some frameworks give the last two for a session that is over
_LONGEST_LOGIN_TITLE = 4  # words


class Standing(IntEnum):
    SHUT_OUT = 0  # a refusal, a login page, or a redirect to one
    LOGIN_BOX = 1  # a page of its own, with a login form at its side
    UNKNOWN = 2
    SIGNED_IN = 3  # it offers to log out


def standing_of(url: str, answer: Answer) -> Standing:
    page = answer.page
    if page and _offers_logout(page, answer):
        return Standing.SIGNED_IN
    forwards = [each for links in answer.links if links.kind == "refresh" for each in links.urls]
    forwards += [answer.redirect] if answer.redirect else []
    if answer.status in _REFUSALS or any(_leads_to_login(url, each) for each in forwards):
        return Standing.SHUT_OUT
    if page is None or login_form(page.forms) is None:
        return Standing.UNKNOWN
    is_login_page = is_login_url(url) or _is_login_title(page.title or "")
    is_dead_end = not _links_onward(url, answer)
    return Standing.SHUT_OUT if is_login_page or is_dead_end else Standing.LOGIN_BOX


def is_login_url(url: str) -> bool:
    return mentions_login(target_of(url))


def _is_login_title(title: str) -> bool:
    """`Log in | Acme` is one. `Acme forum - log in or sign up to post` is a page's own."""
    parts = re.split(r" [-–—‹›»·|:] |: ", title)
    return any(len(part.split()) <= _LONGEST_LOGIN_TITLE and mentions_login(part) for part in parts)


def _leads_to_login(url: str, target: str) -> bool:
    if target_of(target).rstrip("/") == target_of(url).rstrip("/"):  # only the spelling changes
        return False
    return mentions_login(target) if origin_of(target) != origin_of(url) else is_login_url(target)


def _offers_logout(page: PageFacts, answer: Answer) -> bool:
    anchors = [links for links in answer.links if links.kind == "link"]
    labels = [text for links in anchors for text in links.texts]
    labels += [button.hint for form in page.forms for button in form.of_kind("submit")]
    urls = [url for links in anchors for url in links.urls]
    urls += [form.action for form in page.forms if form.action]
    return any(map(says_logout, labels)) or any(map(is_logout_url, urls))


def _links_onward(url: str, answer: Answer) -> bool:
    root = f"{origin_of(url)}/"
    targets = (each for links in answer.links if links.kind == "link" for each in links.urls)
    return any(each.startswith(root) and each not in (url, root) for each in targets)
