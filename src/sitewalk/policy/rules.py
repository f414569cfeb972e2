"""What one origin's robots.txt means for one crawl."""

from sitewalk.policy.robots import Decision, Robots, product_token
from sitewalk.settings import Settings
from sitewalk.urls.parts import origin_of
from sitewalk.urls.resolving import try_resolve
from sitewalk.web.hosts import RobotsFile
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Failure, Skip

# These say that the host is out of reach, and not merely its robots.txt.
HOST_FAILURES = frozenset({Reason.DNS, Reason.CONNECT, Reason.TLS, Reason.PROXY})


class OriginRules:
    """Every reading of robots.txt that binds us: each of our names, in each chosen dialect."""

    def __init__(self, origin: str, file: RobotsFile, settings: Settings) -> None:
        self.origin = origin
        self.file = file
        agents = dict.fromkeys(["sitewalk", product_token(settings.user_agent) or "sitewalk"])
        dialects = dict.fromkeys(["standard", settings.robots])
        self._readings = [
            Robots.parse(file.body, agent, dialect) for dialect in dialects for agent in agents
        ]
        delays = (each.crawl_delay for each in self._readings if each.crawl_delay is not None)
        self.crawl_delay = max(delays, default=None)

    @property
    def sitemaps(self) -> list[str]:
        urls = (try_resolve(href, self.file.url) for href in self._readings[0].sitemaps)
        return [url for url in urls if url]

    def decide(self, url: str) -> Decision:
        """The first refusal, if any. An unreachable file refuses all (RFC 9309, 2.3.1.4)."""
        if self.file.failure:
            return Decision(False, f"{self.file.url} could not be read: {self.file.failure.detail}")
        decisions = [reading.decide(url) for reading in self._readings]
        return next((each for each in decisions if not each.allowed), decisions[0])

    def forbidding_line(self, url: str) -> str | None:
        """The line that forbids the URL, if the file could be read and has one."""
        decision = self.decide(url)
        if decision.allowed or self.file.failure:
            return None
        return f"line {decision.line}: {decision.rule}"

    def refusal(self, url: str) -> Failure | Skip | None:
        decision, failure = self.decide(url), self.file.failure
        if decision.allowed:
            return None
        if failure is None:
            return Skip(
                Reason.ROBOTS, f"robots.txt forbids it in line {decision.line}: {decision.rule}"
            )
        if failure.reason in HOST_FAILURES and origin_of(self.file.url) == self.origin:
            return failure
        if failure.reason in (Reason.PRIVATE, Reason.LIVE_SITE, Reason.BUSY):
            return Skip(*failure)
        return Skip(
            Reason.ROBOTS, f"{decision.rule}. Nothing is fetched from a site with unknown rules"
        )
