"""What came of a request: an answer, a failure or a skip."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple, Self

from sitewalk.web.forms import Form
from sitewalk.web.headers import Headers
from sitewalk.web.links import Links
from sitewalk.web.reasons import Reason
from sitewalk.web.sketches import Sketch
from sitewalk.web.sniffing import type_of

GONE = (404, 410)  # the statuses that say that nothing is there, and not that something failed

NO_SITEMAP = "there is no sitemap at this address"  # how the warning of such an answer begins
NOT_RENDERED = "it is stored as received, since it could not be rendered"  # likewise
INCOMPLETE = "it may be incomplete"  # likewise, of a rendered page
NO_SUCH_ROUTE = "the site's script finds no page for this route"


class Want(IntEnum):
    """Why a URL is requested, which decides whether its body is read."""

    STATUS = 0  # headers only
    PAGE = 1  # the body, if it is HTML
    IMAGE = 2
    SITEMAP = 3
    ROBOTS = 4
    RESOURCE = 5  # what a page's scripts ask for while it is rendered
    SESSION = 6  # to log in, or to test a session: any HTML, whatever its status
    PAGE_OR_FILE = 7  # the body, whatever its type
    STYLE = 8  # a style sheet, for the URLs in it
    FILE = 9  # with --files: the body, which is kept and not read
    VARIANT = 10  # a resource for which the page gave headers, on which the answer may depend

    @property
    def is_for_scripts(self) -> bool:
        return self in (Want.RESOURCE, Want.VARIANT)

    @property
    def reads_pages(self) -> bool:
        return self in (Want.PAGE, Want.PAGE_OR_FILE, Want.SESSION)


class ScriptedLink(NamedTuple):
    """A link that a script takes over."""

    url: str
    attributes: tuple[tuple[str, str], ...]  # those that say what the script does


class PageFacts(NamedTuple):
    """What the scheduler and the file need to know of an HTML page."""

    title: str | None
    description: str | None = None
    canonical: str | None = None
    noindex: bool = False
    script_shell: bool = False
    scripted_links: tuple[ScriptedLink, ...] = ()
    forms: tuple[Form, ...] = ()  # read only in a crawl with credentials
    referrer_policies: tuple[tuple[str, str], ...] = ()  # of its embeds; the URL "" stands for all
    sketch: Sketch | None = None  # for the trap rule; a static file has none
    passed_over: frozenset[str] = frozenset()  # the targets that no selector of --follow chose
    had_button: bool = False  # in the browser, for --click


class StoredPage(NamedTuple):
    """A page's bytes, and what its headers say about reading them."""

    url: str
    body: bytes
    charset: str | None
    content_type: str | None = "text/html"
    headers: Headers = Headers()

    @classmethod
    def of(cls, url: str, body: bytes, headers: Headers) -> Self:
        return cls(url, body, headers.charset, type_of(headers, body), headers)

    @property
    def refresh(self) -> str | None:
        return self.headers.get("refresh")


class Answer(NamedTuple):
    """The server answered, with any status."""

    status: int
    headers: Headers = Headers()
    content_type: str | None = None
    size: int | None = None
    body: bytes | None = None  # compressed
    redirect: str | None = None
    page: PageFacts | None = None
    links: Sequence[Links] = ()
    warning: str | None = None
    seconds: float | None = None  # how long the request that gave it took
    pieces: tuple[str, ...] = ()  # in place of a large `body`: the digests of its pieces
    as_sent: tuple[Headers, bytes] | None = None  # of a rendered page; the body is compressed
    fetched_at: float | None = None  # of one from an archive; any other has only just come

    @property
    def has_body(self) -> bool:
        return self.body is not None or bool(self.pieces)


class Failure(NamedTuple):
    """The request was made, or tried, and gave no usable answer."""

    reason: Reason
    detail: str


class Skip(NamedTuple):
    """One of our own rules kept the URL from being fetched."""

    reason: Reason
    detail: str


Result = Answer | Failure | Skip

INCOMPLETE_CHAIN = Failure(
    Reason.TLS,
    "its certificate is not trusted (its issuer's was not sent, and is unknown); see --ca-cert. "
    "If the issuer is a public authority, browsers open the site all the same",
)
