"""One request as libcurl runs it: the callbacks, and the choice of whether to read the body."""

import errno
import re
import socket
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import pycurl

from sitewalk.fetch.limits import Limit, body_limit
from sitewalk.fetch.streamed_body import StreamedBody
from sitewalk.parse.compression import DamagedError, decompress
from sitewalk.policy.retries import ASKS_FOR_PAUSE
from sitewalk.schedule.messages import Again, Outcome, Permit
from sitewalk.settings import Settings
from sitewalk.urls.addresses import is_private
from sitewalk.urls.parts import path_of
from sitewalk.web.bodies import Piece
from sitewalk.web.cookies import NewCookies
from sitewalk.web.headers import Headers
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Failure, Result, Skip, Want
from sitewalk.web.sniffing import HEAD_SIZE, depends_on_body, type_of

_WORTH_DRAINING = 64 * 1024  # reading a small unwanted body is cheaper than a new connection
_CODED_HEAD_SIZE = 160 * 1024  # a decoder may give nothing until it has a whole block
_ABORT = -1
_TIMEOUTS_IN_ALL = 4  # how long a request may take, in times --timeout
_BYTES_PER_TIMEOUT = 256 * 1024
_ARCHIVE = re.compile("gzip|tar$|octet-stream")
_LIVE = re.compile("audio/|video/|multipart/x-mixed-replace|text/event-stream")


class Transfer:
    def __init__(self, permit: Permit, settings: Settings) -> None:
        self.permit = permit
        self.status = 0
        self.headers: Headers | None = None  # set once they are complete
        self.media_type: str | None = None
        self.limit: Limit | None = None  # set if the body is wanted
        self.chunks: list[bytes] = []
        self.streamed: StreamedBody | None = None  # it takes the place of `chunks`
        self.size = 0
        self.received = 0
        self.seconds = 0.0
        self.address = ""
        self.cookies: NewCookies | None = None
        self.problem: Failure | Skip | Again | None = None
        self.connected = False
        self.was_neglected = False  # the program that reads the pages held the crawl up
        self.began = self.last_progress = time.monotonic()
        self._settings = settings
        self._lines: list[bytes] = []
        self._sniff_at: int | None = None  # set while the type waits for so much of the body

    def open_socket(self, _purpose: int, address: Any) -> socket.socket | int:
        if self.permit.public_only and not self.permit.proxy and is_private(address.addr[0]):
            detail = f"it is at the private address {address.addr[0]}"
            self.problem = Skip(Reason.PRIVATE, f"{detail}; --allow-private would request it")
            return int(pycurl.SOCKET_BAD)
        try:
            return socket.socket(address.family, address.socktype, address.protocol)
        except OSError as error:
            if error.errno in (errno.EMFILE, errno.ENFILE):
                self.problem = Again("this machine has run out of file descriptors", rest=1.0)
            return int(pycurl.SOCKET_BAD)

    def before_request(self, remote_address: str, *_: object) -> int:
        if self.connected:  # libcurl is about to repeat the request by itself, past our gate
            self.problem = Again("the server closed the connection without an answer")
            return int(pycurl.PREREQFUNC_ABORT)
        self.connected, self.problem = True, None
        self.address = "" if self.permit.proxy else remote_address
        self.last_progress = time.monotonic()
        return int(pycurl.PREREQFUNC_OK)

    def on_header(self, line: bytes) -> int | None:
        self.received += len(line)
        if line := line.rstrip(b"\r\n"):
            self._lines.append(line)
            return None
        lines, self._lines = self._lines, []
        self.last_progress = time.monotonic()
        if self.headers is not None or not self.connected:  # trailers, or a proxy's own answer
            return None
        status = int(lines[0].split()[1][:3])
        if status < 200:
            return None
        self.status = status
        self.headers = Headers(b"\r\n".join([*lines, b""]).decode("latin-1"))
        self.media_type = self.headers.media_type
        if status in ASKS_FOR_PAUSE:
            return _ABORT  # a slow body must not delay the pause
        if depends_on_body(self.media_type) and (status == 200 or self._body_limit("text/html")):
            self._sniff_at = _CODED_HEAD_SIZE if self.headers.codings else HEAD_SIZE
            self.limit = self._body_limit("text/html")  # until it proves to be something else
            return None
        self._set_limit()
        return None if self._is_worth_reading(self.headers) else _ABORT

    def on_body(self, chunk: bytes) -> int | None:
        self.last_progress = time.monotonic()
        self.received += len(chunk)
        self.size += len(chunk)
        if self.limit is not None or self._sniff_at is not None:
            self._keep(chunk)
        if self._sniff_at is not None:
            if self.size < self._sniff_at:
                return None
            self.settle_type()
            if self.headers and not self._is_worth_reading(self.headers):
                return _ABORT
        if self.limit is None:
            return _ABORT if self.size > _WORTH_DRAINING else None
        return _ABORT if self.overflowed or self.problem else None

    def feed(self, head: Iterable[bytes]) -> bool:
        """Take a status line and header lines from a file. Returns whether to go on to the body."""
        self.connected = True
        for line in head:
            self.on_header(line)
        return self.on_header(b"") is None

    @property
    def has_pieces(self) -> bool:
        return self.streamed is not None and self.streamed.has_pieces

    def take_pieces(self) -> list[Piece]:
        """Those of a large file that are ready. All must be stored before its answer is."""
        return self.streamed.take_pieces() if self.streamed else []

    def settle_type(self) -> None:
        """If the type is still open, decide it from as much of the body as has come."""
        if self._sniff_at is None or self.headers is None:
            return
        self._sniff_at = None
        with suppress(DamagedError):  # then it keeps a page's limit, and fails as a page would
            head = b"".join(self.chunks)
            for coding in self.headers.codings:
                head = decompress(head, coding, _CODED_HEAD_SIZE, whole=False)
            self.media_type = type_of(self.headers, head)
            self._set_limit()

    def outcome(self, result: Result | Again) -> Outcome:
        return Outcome(
            self.permit.number,
            result,
            self.cookies,
            self.address,
            self.received,
            self.seconds,
            self.status or None,
            self._was_sent,
        )

    @property
    def _was_sent(self) -> bool | None:
        if self.connected and not self.status and isinstance(self.problem, Again):
            return None  # the server may have closed the connection before we wrote to it
        is_refused_by_proxy = self.status == 407 and bool(self.permit.proxy)
        return self.connected and not is_refused_by_proxy

    @property
    def overflowed(self) -> bool:
        if self.streamed and self.streamed.overflowed:
            return True
        return self.limit is not None and self.size > self.limit.size

    @property
    def time_allowed(self) -> float:
        """A file earns more as it comes, unless it may be a broadcast, which never ends."""
        timeouts = _TIMEOUTS_IN_ALL
        if self.streamed and self.headers:
            is_live = self.headers.content_length is None and _LIVE.match(self.media_type or "")
            timeouts += 0 if is_live else self.size // _BYTES_PER_TIMEOUT
        return timeouts * self._settings.timeout

    @property
    def is_plain_page(self) -> bool:
        """Whether it ended with nothing that the host's next request must first take in."""
        is_success = self.status == 200 and not self.problem
        is_for_page = self.permit.want in (Want.PAGE, Want.PAGE_OR_FILE)
        return is_success and is_for_page and self.cookies is None

    def _is_worth_reading(self, headers: Headers) -> bool:
        length = headers.content_length
        if self.limit is None:
            return self.status in (204, 304) or (length is not None and length < _WORTH_DRAINING)
        if length is not None and length > self.limit.size and self.permit.want is not Want.ROBOTS:
            self.size = length
            return False
        return True

    def _body_limit(self, media_type: str | None) -> Limit | None:
        return body_limit(self.permit.want, self.status, media_type, self._settings)

    def _set_limit(self) -> None:
        """Call once the type is known."""
        assert self.headers is not None
        self.limit = self._body_limit(self.media_type)
        if self.limit and self.limit.is_streamed:
            self.streamed = StreamedBody(self._codings_of_file(self.headers), self.limit.size)
            head, self.chunks = b"".join(self.chunks), []
            self._keep(head)

    def _codings_of_file(self, headers: Headers) -> list[str]:
        """Many servers name the gzip of `a.tar.gz` as its coding. Like wget, we keep the file."""
        is_gzip_file = path_of(self.permit.url).lower().endswith((".gz", ".tgz"))
        is_download = is_gzip_file and _ARCHIVE.search(self.media_type or "")
        return [] if is_download and headers.codings in (["gzip"], ["x-gzip"]) else headers.codings

    def _keep(self, chunk: bytes) -> None:
        if self.streamed is None:
            self.chunks.append(chunk)
            return
        try:
            self.streamed.add(chunk)
        except DamagedError as damage:
            self.problem = Failure(damage.reason, str(damage))
