"""One request as libcurl runs it: the callbacks, and the choice of whether to read the body."""

import errno
import socket
import time
from typing import Any

import pycurl

from sitewalk.schedule.messages import Again, Permit
from sitewalk.settings import MAX_ROBOTS_SIZE, MAX_SITEMAP_SIZE, Settings
from sitewalk.urls.addresses import is_private
from sitewalk.web.headers import HTML_TYPES, Headers
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Failure, Skip, Want

_WORTH_DRAINING = 64 * 1024  # reading a small unwanted body is cheaper than a new connection
_ABORT = -1


class Transfer:
    def __init__(self, permit: Permit, settings: Settings) -> None:
        self.permit = permit
        self.status = 0
        self.headers: Headers | None = None  # set once they are complete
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
        self.limit = self._body_limit(self.headers)
        length = self.headers.content_length
        if self.limit is None:
            drain = status in (204, 304) or (length is not None and length < _WORTH_DRAINING)
            return None if drain else _ABORT
        if length is not None and length > self.limit and self.permit.want is not Want.ROBOTS:
            self.size = length
            return _ABORT
        return None

    def on_body(self, chunk: bytes) -> int | None:
        self.last_progress = time.monotonic()
        self.received += len(chunk)
        self.size += len(chunk)
        if self.limit is None:
            return _ABORT if self.size > _WORTH_DRAINING else None
        self.chunks.append(chunk)
        return _ABORT if self.size > self.limit else None

    @property
    def overflowed(self) -> bool:
        return self.limit is not None and self.size > self.limit

    @property
    def is_plain_page(self) -> bool:
        """Whether it ended with nothing that the host's next request must first take in."""
        is_success = self.status == 200 and not self.problem
        return is_success and self.permit.want is Want.PAGE and self.cookies is None

    def _body_limit(self, headers: Headers) -> int | None:
        want, settings = self.permit.want, self._settings
        if want is Want.ROBOTS:
            return MAX_ROBOTS_SIZE if self.status < 300 else None
        media_type = headers.media_type or ""
        if want is Want.SESSION:
            is_readable = media_type in HTML_TYPES and not 300 <= self.status < 400
            return settings.max_page_size if is_readable else None
        if self.status != 200 and not (want is Want.RESOURCE and self.status < 300):
            return None
        if want is Want.RESOURCE or (want.reads_pages and media_type in HTML_TYPES):
            return settings.max_page_size
        if want is Want.SITEMAP:
            return MAX_SITEMAP_SIZE
        # A linked image may be embedded elsewhere, and must not be requested twice.
        is_linked_image = settings.images and media_type.startswith("image/")
        if want in (Want.IMAGE, Want.PAGE_OR_IMAGE) or is_linked_image:
            return settings.max_image_size
        return None
