"""A crawl as the user asked for it, with every file read and every value checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from sitewalk.settings import Settings
from sitewalk.urls.roots import Roots


@dataclass(frozen=True, repr=False)
class Login:
    url: str  # of the page with the form
    user: str
    password: str


@dataclass(frozen=True, repr=False)
class ClientCertificate:
    bundle: bytes  # PKCS #12, with the key and the issuers
    password: str


@dataclass(frozen=True, repr=False)
class Access:
    """Credentials and proxies. None of this is ever stored or shown."""

    headers: tuple[str, ...] = ()
    cookies: tuple[str, ...] = ()
    passwords: Mapping[str, str] = field(default_factory=dict)  # site: an Authorization line
    proxies: Mapping[str, str] = field(default_factory=dict)  # as `urllib.request.getproxies`
    login: Login | None = None
    certificate: ClientCertificate | None = None

    @property
    def has_credentials(self) -> bool:
        return any((self.headers, self.cookies, self.passwords, self.login, self.certificate))

    @property
    def kinds(self) -> list[str]:
        """What there is, which is no secret."""
        given = {
            "login": self.login,
            "password": self.passwords,
            "cookies": self.cookies,
            "headers": self.headers,
            "certificate": self.certificate,
            "proxy": self.proxies.keys() - {"no"},
        }
        return [kind for kind, value in given.items() if value]


@dataclass(frozen=True)
class Plan:
    starts: tuple[str, ...]
    settings: Settings = field(default_factory=Settings)
    access: Access = field(default_factory=Access)
    given: frozenset[str] = frozenset()  # the options that win over a resumed file's own
    folders: Mapping[str, str] = field(default_factory=dict)  # as named, by their roots' URLs
    authorities: bytes = b""  # the certificates themselves, since a worker may be elsewhere
    in_order: bool = False  # one page at a time, so that the caller can stop at the first match
    follows_links: bool = True  # or only those that the caller chooses
    uses_credentials: bool = False  # in this run, or in an earlier one on the same file
    replaces_login: bool = False  # --fresh, over a crawl that had credentials
    real_folders: Mapping[str, str] = field(default_factory=dict)  # `folders`, with links resolved
    routed_starts: tuple[str, ...] = ()  # as typed; they are the `starts` of a rendered crawl

    @cached_property
    def roots(self) -> Roots:
        return Roots(self.folders)

    @property
    def web_starts(self) -> list[str]:
        """The start URLs that lie in no folder."""
        return [url for url in self.starts if self.roots.root_of(url) is None]

    @property
    def goes_by_level(self) -> bool:
        """A crawl that may be cut short must be cut at the same place in every run."""
        return self.in_order or self.settings.max_pages is not None

    @property
    def watches_session(self) -> bool:
        return self.uses_credentials or self.replaces_login
