"""Who gets the user's credentials, which proxy is used, and who may be at a private address."""

from sitewalk.plan import ClientCertificate, Plan
from sitewalk.policy.no_proxy import NoProxy
from sitewalk.policy.scope import Scope
from sitewalk.urls.addresses import is_private
from sitewalk.urls.overrides import bare_hosts_of, read_overrides
from sitewalk.urls.parts import bare_host_of, endpoint_of, host_of, host_of_site, origin_of, site_of
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Skip


class AccessPolicy:
    def __init__(self, plan: Plan, scope: Scope) -> None:
        self._access = plan.access
        self._scope = scope
        self._allow_private = plan.settings.allow_private
        self._no_proxy = NoProxy(plan.access.proxies.get("no", ""))
        self._overrides = read_overrides(plan.settings.resolve)
        self._has_chosen_proxy = bool(plan.settings.proxy)
        self._plain_sites = {site_of(url) for url in plan.web_starts if url.startswith("http:")}
        self._start_hosts = {host_of(url) for url in plan.web_starts}
        self._public_starts = {host for host in self._start_hosts if not is_private(host)}
        bare_starts = set(map(bare_host_of, plan.web_starts))
        self._hosts_on_staging = bare_hosts_of(self._overrides) & bare_starts
        # Names whose address we have yet to see. A staging server's does not make an intranet.
        self._unlocated = self._public_starts - set(map(host_of_site, self._overrides))

    def trusts(self, url: str) -> bool:
        """Only a start site gets credentials, and in the clear only if the user started so."""
        site = site_of(url)
        if not self._scope.is_start_site(site) or self._scope.roots.root_of(url):
            return False
        if url.startswith("https:") or not self._access.has_credentials:
            return True
        return not self._plain_sites.isdisjoint(_with_twin(site))

    def headers(self, url: str) -> tuple[str, ...]:
        """The credentials for a URL that we trust."""
        passwords = self._access.passwords
        for site in _with_twin(site_of(url)) if passwords else ():
            if site in passwords:
                return (*self._access.headers, passwords[site])
        return self._access.headers

    def certificate(self, url: str) -> ClientCertificate | None:
        """For a URL that we trust."""
        return self._access.certificate if url.startswith("https:") else None

    def address(self, url: str) -> str:
        """The one that --resolve gives, if any."""
        return self._overrides.get(endpoint_of(url), "") if self._overrides else ""

    def refusal(self, url: str) -> Skip | None:
        """A crawl of staging keeps off the live site, which would get its password."""
        hosts = self._hosts_on_staging
        if not hosts or bare_host_of(url) not in hosts or self.address(url):
            return None
        remedy = f"--resolve {endpoint_of(url)}:ADDRESS would ask the staging server"
        return Skip(Reason.LIVE_SITE, f"it is on the live site; {remedy}")

    def proxy(self, url: str) -> str:
        proxies = self._access.proxies
        if not proxies or self._no_proxy.covers(url):
            return ""
        if self.address(url) and not self._has_chosen_proxy:
            return ""  # the way out of a company seldom leads to its staging server
        return proxies.get(origin_of(url).partition(":")[0]) or proxies.get("all", "")

    def public_only(self, host: str) -> bool:
        """Whether a connection to `host` must go to a public address."""
        if self._allow_private or not self._public_starts:
            return False
        if host in self._start_hosts:
            return host in self._public_starts and host not in self._unlocated
        return True

    def locate(self, host: str, address: str) -> None:
        """A start host's first address tells an intranet from the internet, once and for all."""
        if host in self._unlocated:
            self._unlocated.remove(host)
            if is_private(address):
                self._public_starts.remove(host)


def _with_twin(site: str) -> tuple[str, str]:
    return site, site.removeprefix("www.") if site.startswith("www.") else f"www.{site}"
