"""Links that lead nowhere, or not straight there."""

import re
from collections.abc import Iterator
from typing import ClassVar

from sitewalk.audit.markup import Markup, Spot
from sitewalk.audit.rule import ANY_LINK, ERROR, START, WARNING, MarkupRule, TargetRule
from sitewalk.audit.survey import Survey
from sitewalk.audit.targets import Ending
from sitewalk.urls.resolving import resolve
from sitewalk.web.links import EMBEDS

_OTHER_SCHEME = re.compile(r"\s*(?!https?:)[a-z][a-z0-9+.-]*:", re.IGNORECASE)


class _OfEnding(TargetRule):
    ending: ClassVar[Ending]

    def targets(self, survey: Survey) -> Iterator[tuple[str, str]]:
        return ((each.url, each.detail) for each in survey.troubled if each.ending is self.ending)


class BrokenLink(_OfEnding):
    id, severity = "broken-link", ERROR
    title = "Broken link"
    reason = "Visitors who follow the link get an error (4xx or 5xx) or no answer, and may leave."
    fix = "Correct or remove the link, or bring its target back."
    ending, kinds = Ending.BROKEN, ANY_LINK - EMBEDS

    def targets(self, survey: Survey) -> Iterator[tuple[str, str]]:
        for url, detail in super().targets(survey):
            near = survey.suggestions.get(url)
            yield url, f"{detail}; did you mean {near}?" if near else detail


class BrokenAsset(BrokenLink):
    id, severity = "broken-asset", ERROR
    title = "Broken image or other file"
    reason = "An image, script, style sheet or other file fails to load, so the page is incomplete."
    fix = "Correct the address, or upload the file."
    kinds = EMBEDS


class RedirectLoop(_OfEnding):
    id, severity = "redirect-loop", ERROR
    title = "Endless redirects"
    reason = "The redirects loop, or there are over 20, so a browser gives up."
    fix = "Make the redirects end at a page."
    ending = Ending.LOOP


class InvalidUrl(_OfEnding, MarkupRule):
    id, severity = "invalid-url", ERROR
    title = "Invalid address"
    reason = "A browser cannot read the address as a URL, so the link leads nowhere."
    fix = "Correct the address."
    ending = Ending.INVALID

    def spots(self, markup: Markup) -> Iterator[Spot]:
        for link in markup.links_to({None}):
            if not _OTHER_SCHEME.match(link.href) and _is_invalid(link.href):
                yield markup.spot_of(link, "a browser cannot read it as a URL")


class Blocked(_OfEnding):
    id, severity = "blocked", WARNING
    title = "Link that could not be tested"
    reason = "A bot wall answered, or the server refused us, so we cannot tell whether it works."
    fix = "Try the link in a browser."
    ending = Ending.BLOCKED


class RedirectChain(TargetRule):
    id, severity = "redirect-chain", WARNING
    title = "Chain of redirects"
    reason = "Two or more redirects in a row cost each visitor as many round trips."
    fix = "Link to the final address, and make the first redirect lead straight there."
    kinds = ANY_LINK - {START}

    def targets(self, survey: Survey) -> Iterator[tuple[str, str]]:
        for each in survey.troubled:
            if each.is_chain and each.ending is Ending.FINE:
                yield each.url, f"it takes several redirects to reach {each.final_url}"


class Trap(_OfEnding):
    id, severity = "trap", WARNING
    title = "Trap for crawlers"
    reason = (
        "The link leads into endless URLs, or carries a session id, which wastes crawlers' time."
    )
    fix = "Correct the link that makes ever new URLs, or close them in robots.txt."
    ending = Ending.TRAP


def _is_invalid(href: str) -> bool:
    try:
        resolve(href, "http://host/")
    except ValueError:
        return True
    return False
