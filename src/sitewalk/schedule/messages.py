"""What passes between the scheduler and its workers: permits out, outcomes back."""

from enum import IntEnum
from typing import NamedTuple

from sitewalk.plan import ClientCertificate
from sitewalk.web.bodies import Piece
from sitewalk.web.cookies import NewCookies
from sitewalk.web.results import Answer, Result, Want


class Handshake(IntEnum):
    """How a connection is opened."""

    USUAL = 0
    HTTP_1 = 1  # without an offer of HTTP/2
    INSPECT = 2  # only to read a certificate that is not trusted: no request is sent


class Again(NamedTuple):
    """The attempt says nothing about the URL: a stale connection, say, or a lost worker."""

    detail: str
    rest: float = 0.0  # how long the request may still be running somewhere
    handshake: Handshake = Handshake.USUAL  # that the next attempt needs


class Permit(NamedTuple):
    """Leave to make exactly one request."""

    number: int
    url: str
    want: Want
    headers: tuple[str, ...] = ()
    certificate: ClientCertificate | None = None
    address: str = ""  # to connect to, whatever DNS says
    proxy: str = ""
    public_only: bool = False
    is_retry: bool = False
    earlier: Answer | None = None  # stands in if the server says that nothing has changed
    form: bytes | None = None  # the filled-in login form, which makes the request a POST
    handshake: Handshake = Handshake.USUAL
    root: str = ""  # of the folder that answers it, in place of the network


class Arrived(NamedTuple):
    """These permits' requests have ended in plain success. Their outcomes follow once read."""

    numbers: list[int]


class Outcome(NamedTuple):
    """What came of a permit."""

    number: int
    result: Result | Again
    cookies: NewCookies | None = None
    address: str = ""
    received: int = 0  # bytes on the wire
    seconds: float | None = None  # that the request took; None if its worker was lost
    status: int | None = None  # as the server sent it, whatever `result` has made of it
    was_sent: bool | None = None  # None if nobody knows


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
    headers: tuple[str, ...] = ()  # the page's own. They may hold secrets, and are never stored
    follows_press: bool = False  # --click has pressed a button on the page
    needs_fresh_answer: bool = False  # it asks again, after a scroll or press


class Supply(NamedTuple):
    """The reply to an `Ask`: what the URL answered, or None if the page may not have it."""

    number: int  # the render's
    ask: int
    answer: Answer | None


ToWorker = Permit | Render | Supply
Report = Arrived | Outcome | Ask
FromWorker = Report | Piece  # a piece is for the file alone, and comes before its outcome
