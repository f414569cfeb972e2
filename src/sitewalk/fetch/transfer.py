"""One request as libcurl runs it: the callbacks, and the choice of whether to read the body."""

import errno
import socket
import time
from contextlib import suppress
from typing import Any

import pycurl

from sitewalk.parse.compression import DamagedError, decompress
from sitewalk.policy.retries import ASKS_FOR_PAUSE
from sitewalk.schedule.messages import Again, Outcome, Permit
from sitewalk.settings import MAX_ROBOTS_SIZE, MAX_SITEMAP_SIZE, Settings
from sitewalk.urls.addresses import is_private
from sitewalk.web.headers import HTML_TYPES, Headers
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Failure, Result, Skip, Want
from sitewalk.web.sniffing import HEAD_SIZE, depends_on_body, type_of

_WORTH_DRAINING = 64 * 1024  # reading a small unwanted body is cheaper than a new connection
_CODED_HEAD_SIZE = 160 * 1024  # a decoder may give nothing until it has a whole block
_ABORT = -1


class Transfer:
    def __init__(self, permit: Permit, settings: Settings) -> None:
        self.permit = permit
        self.status = 0
        self.headers: Headers | None = None  # set once they are complete
        self.media_type: str | None = None
        self.limit: int | None = None  # set if the body is wanted
        self.chunks: list[bytes] = []
        self.size = 0
        self.received = 0
        self.seconds = 0.0
        self.address = ""
        self.cookies: tuple[str, ...] | None = None
        self.problem: Failure | Skip | Again | None = None
        self.connected = False
        self.was_neglected = False  # the program that reads the pages held the crawl up
        self.last_progress = time.monotonic()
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
        self.limit = self._body_limit(self.media_type)
        return None if self._is_worth_reading(self.headers) else _ABORT

    def on_body(self, chunk: bytes) -> int | None:
        self.last_progress = time.monotonic()
        self.received += len(chunk)
        self.size += len(chunk)
        if self.limit is not None or self._sniff_at is not None:
            self.chunks.append(chunk)
        if self._sniff_at is not None:
            if self.size < self._sniff_at:
                return None
            self.settle_type()
            if self.headers and not self._is_worth_reading(self.headers):
                return _ABORT
        most = _WORTH_DRAINING if self.limit is None else self.limit
        return _ABORT if self.size > most else None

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
            self.limit = self._body_limit(self.media_type)

    def outcome(self, result: Result | Again) -> Outcome:
        is_changed = self.cookies is not None and set(self.cookies) != set(self.permit.cookies)
        return Outcome(
            self.permit.number,
            result,
            self.cookies if is_changed else None,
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
        return self.limit is not None and self.size > self.limit

    @property
    def is_plain_page(self) -> bool:
        """Whether it ended with nothing that the host's next request must first take in."""
        is_success = self.status == 200 and not self.problem
        return is_success and self.permit.want is Want.PAGE and self.cookies is None

    def _is_worth_reading(self, headers: Headers) -> bool:
        length = headers.content_length
        if self.limit is None:
            return self.status in (204, 304) or (length is not None and length < _WORTH_DRAINING)
        if length is not None and length > self.limit and self.permit.want is not Want.ROBOTS:
            self.size = length
            return False
        return True

    def _body_limit(self, media_type: str | None) -> int | None:
        want, settings = self.permit.want, self._settings
        if want is Want.ROBOTS:
            return MAX_ROBOTS_SIZE if self.status < 300 else None
        if want is Want.SESSION:
            is_readable = media_type in HTML_TYPES and not 300 <= self.status < 400
            return settings.max_page_size if is_readable else None
        if self.status != 200 and not (want is Want.RESOURCE and self.status < 300):
            return None
        if want in (Want.RESOURCE, Want.STYLE) or (want.reads_pages and media_type in HTML_TYPES):
            return settings.max_page_size
        if want is Want.SITEMAP:
            return MAX_SITEMAP_SIZE
        # A linked image may be embedded elsewhere, and must not be requested twice.
        is_linked_image = settings.images and (media_type or "").startswith("image/")
        if want in (Want.IMAGE, Want.PAGE_OR_FILE) or is_linked_image:
            return settings.max_image_size
        return None
