"""What passes between the scheduler and its workers: permits out, outcomes back."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from sitewalk.model.forms import Form
from sitewalk.model.headers import Headers
from sitewalk.model.links import Links


class Want(IntEnum):
    """Why a URL is requested, which decides whether its body is read."""

    STATUS = 0  # headers only
    PAGE = 1  # the body, if it is HTML
    IMAGE = 2
    SITEMAP = 3
    ROBOTS = 4
    RESOURCE = 5  # what a page's scripts ask for while it is rendered
    SESSION = 6  # to log in, or to test a session: any HTML, whatever its status


class ScriptedLink(NamedTuple):
    """A link that a script takes over."""

    url: str
    attributes: tuple[tuple[str, str], ...]  # those that say what the script does


class Page(NamedTuple):
    """What the scheduler and the file need to know of an HTML page."""

    title: str | None
    description: str | None = None
    canonical: str | None = None
    noindex: bool = False
    script_shell: bool = False
    scripted_links: tuple[ScriptedLink, ...] = ()
    forms: tuple[Form, ...] = ()  # read only in a crawl with credentials


class StoredPage(NamedTuple):
    """A page's bytes, and the charset that its headers name."""

    url: str
    body: bytes
    charset: str | None


class Answer(NamedTuple):
    """The server answered, with any status."""

    status: int
    headers: Headers = Headers()
    content_type: str | None = None
    size: int | None = None
    body: bytes | None = None  # compressed
    redirect: str | None = None
    page: Page | None = None
    links: Sequence[Links] = ()
    warning: str | None = None


class Failure(NamedTuple):
    """The request was made, or tried, and gave no usable answer."""

    reason: str
    detail: str


class Skip(NamedTuple):
    """One of our own rules kept the URL from being fetched."""

    reason: str
    detail: str


class Again(NamedTuple):
    """The attempt says nothing about the URL: a stale connection, say, or a lost worker."""

    detail: str
    rest: float = 0.0  # how long the request may still be running somewhere


Result = Answer | Failure | Skip


class Permit(NamedTuple):
    """Leave to make exactly one request."""

    number: int
    url: str
    want: Want
    headers: tuple[str, ...] = ()
    cookies: tuple[str, ...] = ()  # lines of a Netscape cookie file
    proxy: str = ""
    public_only: bool = False
    is_retry: bool = False
    earlier: Answer | None = None  # stands in if the server says that nothing has changed
    form: bytes | None = None  # the filled-in login form, which makes the request a POST


class Arrived(NamedTuple):
    """These permits' requests have ended in plain success. Their outcomes follow once read."""

    numbers: list[int]


class Outcome(NamedTuple):
    """What came of a permit."""

    number: int
    result: Result | Again
    cookies: tuple[str, ...] | None = None  # the permit's cookies afterwards, if they changed
    address: str = ""
    received: int = 0  # bytes on the wire


class Render(NamedTuple):
    """Run a fetched page's scripts. It too brings one outcome."""

    number: int
    url: str
    answer: Answer


class Ask(NamedTuple):
    """A page in the browser wants a URL."""

    render: int
    number: int
    url: str


class Supply(NamedTuple):
    """The reply to an `Ask`: what the URL answered, or None if the page may not have it."""

    number: int  # the render's
    ask: int
    answer: Answer | None


Order = Permit | Render | Supply
Report = Arrived | Outcome | Ask
