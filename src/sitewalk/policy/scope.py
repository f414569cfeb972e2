"""Which URLs belong to the crawl."""

from collections.abc import Iterable

from sitewalk.plan import Plan
from sitewalk.urls.globs import Globs
from sitewalk.urls.parts import bare_site_of, folder_of, path_of, site_of
from sitewalk.urls.resolving import MAX_URL_LENGTH
from sitewalk.urls.routes import document_of
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Skip

OFF_SITE = Skip(Reason.OFF_SITE, "it is on another site; --external would get its status")
_TOO_LONG = Skip(Reason.TOO_LONG, f"the URL is longer than {MAX_URL_LENGTH:,} characters")
_NOT_INCLUDED = Skip(Reason.EXCLUDED, "it matches no --include")
_NOT_UNDER = Skip(Reason.EXCLUDED, "it is outside the start URL's folder (--under-path)")


class Scope:
    """The start sites and the user's filters.

    A *home* names the sites whose clicks are counted together: a start site, its `www.` twin if
    that was adopted, and with `--subdomains` whatever lies below it. A folder is a home by itself.
    """

    def __init__(self, plan: Plan) -> None:
        settings = plan.settings
        self._subdomains = settings.subdomains
        self._include = Globs(settings.include)
        self._exclude = Globs(settings.exclude)
        self.roots = plan.roots
        self._homes = {site_of(url): bare_site_of(url) for url in plan.web_starts}
        self._domains = set(self._homes.values())
        self._homes |= {name: name for name in map(self.roots.site_of, plan.folders)}
        self._folders: dict[str, set[str]] = {}
        for url in plan.starts if settings.under_path else ():
            home = self._homes[self.roots.site_of(url)]
            self._folders.setdefault(home, set()).add(folder_of(url))

    def exclude(self, globs: Iterable[str]) -> None:
        self._exclude.add(globs)

    def is_start_site(self, site: str) -> bool:
        return site in self._homes

    def home_of(self, url: str) -> str | None:
        return self.home_of_site(self.roots.site_of(url))

    def home_of_site(self, site: str) -> str | None:
        if site in self._homes or not self._subdomains:
            return self._homes.get(site)
        while site and site not in self._domains:
            site = site.partition(".")[2]
        return site or None

    def adopt_twin(self, start: str, target: str) -> bool:
        """Take in the site of `target` if it is the `www.` twin of a start URL that led there."""
        ours, theirs = self.roots.host_of(start), self.roots.host_of(target)
        is_twin = ours == f"www.{theirs}" or theirs == f"www.{ours}"
        home = self.home_of(start)
        if not is_twin or home is None or site_of(target) in self._homes:
            return False
        self._homes[site_of(target)] = home
        return True

    def refusal(self, url: str) -> Skip | None:
        """Why `url` may not be requested for any purpose."""
        if len(url) > MAX_URL_LENGTH:
            return _TOO_LONG
        glob = self._exclude.match(url)
        if glob is None and "#" in url:
            glob = self._exclude.match(document_of(url))
        if glob:
            return Skip(Reason.EXCLUDED, f"it matches --exclude {glob}")
        return None

    def page_refusal(self, url: str, home: str, *, from_start: bool = False) -> Skip | None:
        """What else keeps `url` from being a page. Where a start URL lands is always included."""
        if not (from_start or self._include.admit(url)):
            return _NOT_INCLUDED
        folders = self._folders.get(home)
        if folders and not f"{path_of(url)}/".startswith(tuple(folders)):
            return _NOT_UNDER
        return None
