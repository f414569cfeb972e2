"""Requests outside the crawl's loop. They pass the same gate, and so keep the same manners."""

from sitewalk.crawling.exchange import Exchange
from sitewalk.errors import CrawlError
from sitewalk.policy.rules import OriginRules
from sitewalk.schedule.redirects import MOST_REDIRECTS, TOO_MANY
from sitewalk.schedule.requests import Request
from sitewalk.web.results import Answer, Result, Want


class SingleRequests:
    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self._gate = exchange.scheduler.gate
        self._scope = exchange.scheduler.scope

    def rules(self, origins: list[str]) -> dict[str, OriginRules]:
        """The robots.txt of each origin. It requests nothing else."""
        while True:
            found = {origin: self._gate.rules(origin, self._exchange.now()) for origin in origins}
            if self._gate.idle:
                break
            self._wait()
        if unread := [origin for origin, rules in found.items() if rules is None]:
            raise CrawlError(f"The robots.txt of {unread[0]} could not be read. Try again later.")
        return {origin: rules for origin, rules in found.items() if rules}

    def fetch(self, url: str, want: Want) -> Result:
        """One file, through its redirects. Only an image's may lead off the start sites."""
        for _ in range(MOST_REDIRECTS + 1):
            self._gate.enqueue(Request(url, want))
            self._wait()
            if not (settled := self._gate.take_settled()):
                raise CrawlError(f"{url} could not be requested. Try again later.")
            result = settled[0].result
            redirect = result.redirect if isinstance(result, Answer) else None
            if redirect is None or not (want is Want.IMAGE or self._scope.home_of(redirect)):
                return result
            url = redirect
        return TOO_MANY

    def _wait(self) -> None:
        while not (self._gate.idle or self._gate.has_settled):
            self._exchange.turn()
