"""The one way to the network: libcurl, driven by a selector.

It follows no redirect, repeats no request and limits nothing. All that is the scheduler's job.
"""

import os
import selectors
import socket
import sys
import time

import pycurl

from sitewalk.fetch.certificates import prepare_inspection
from sitewalk.fetch.failures import problem_of
from sitewalk.fetch.tls import PROXY, SITE, present, set_trust
from sitewalk.fetch.transfer import Transfer
from sitewalk.schedule.messages import Again, Handshake, Permit
from sitewalk.settings import Settings
from sitewalk.urls.parts import target_of
from sitewalk.web.cookies import new_cookies
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Failure

_STALL_CHECK = 0.05
_EVENTS = {
    pycurl.POLL_IN: selectors.EVENT_READ,
    pycurl.POLL_OUT: selectors.EVENT_WRITE,
    pycurl.POLL_INOUT: selectors.EVENT_READ | selectors.EVENT_WRITE,
}


def capacity() -> int:
    """How many requests one process can have open, leaving descriptors for idle connections."""
    if sys.platform == "win32":
        descriptors = 512  # the most that its `select` takes
    else:
        descriptors = os.sysconf("SC_OPEN_MAX")
    return max(1, min((descriptors - 32) // 6, 512))


class Transport:
    def __init__(self, settings: Settings, authorities: bytes) -> None:
        self._settings = settings
        self._authorities = authorities
        self._selector = selectors.DefaultSelector()
        self._watched: dict[int, float] = {}  # when each socket last had its turn
        self._multi = pycurl.CurlMulti()
        self._multi.setopt(pycurl.M_SOCKETFUNCTION, self._on_socket)
        self._multi.setopt(pycurl.M_TIMERFUNCTION, self._on_timer)
        self._multi.setopt(pycurl.M_MAXCONNECTS, 2 * capacity())
        self._timer: float | None = None
        self._next_stall_check = 0.0
        self._polled_at = time.monotonic()
        self._spare: list[pycurl.Curl] = []
        self._active: dict[pycurl.Curl, Transfer] = {}

    def wake_on(self, other: socket.socket) -> None:
        """End a `poll` early when `other` can be read."""
        self._selector.register(other, selectors.EVENT_READ, data=other)

    def stop_waking_on(self, other: socket.socket) -> None:
        self._selector.unregister(other)

    def start(self, permit: Permit) -> None:
        handle = self._spare.pop() if self._spare else self._new_handle()
        transfer = self._active[handle] = Transfer(permit, self._settings)
        # An HTTP proxy is sent the whole URL. Given only a URL, libcurl would respell its escapes.
        is_relayed = permit.proxy.startswith("http") and permit.url.startswith("http:")
        is_relayed &= not permit.address  # then libcurl asks the proxy for a tunnel
        handle.setopt(pycurl.URL, permit.url)
        handle.setopt(pycurl.REQUEST_TARGET, permit.url if is_relayed else target_of(permit.url))
        handle.setopt(pycurl.PROXY, permit.proxy)
        # A form gets one try, which must not be spent on a connection that has gone stale.
        handle.setopt(pycurl.FRESH_CONNECT, permit.is_retry or permit.form is not None)
        is_http_1 = permit.handshake is Handshake.HTTP_1
        version = pycurl.CURL_HTTP_VERSION_1_1 if is_http_1 else pycurl.CURL_HTTP_VERSION_NONE
        handle.setopt(pycurl.HTTP_VERSION, version)
        if permit.form is None:
            handle.setopt(pycurl.HTTPGET, True)
        else:
            handle.setopt(pycurl.COPYPOSTFIELDS, permit.form)
        handle.setopt(pycurl.HTTPHEADER, _request_headers(permit))
        handle.setopt(pycurl.OPENSOCKETFUNCTION, transfer.open_socket)
        handle.setopt(pycurl.PREREQFUNCTION, transfer.before_request)
        handle.setopt(pycurl.HEADERFUNCTION, transfer.on_header)
        handle.setopt(pycurl.WRITEFUNCTION, transfer.on_body)
        handle.setopt(pycurl.COOKIELIST, "ALL")  # it only reads cookies: the permit has its own
        if permit.address:
            handle.setopt(pycurl.CONNECT_TO, [f"::{permit.address}:"])
        else:
            handle.unsetopt(pycurl.CONNECT_TO)
        self._set_tls(handle, permit)
        self._multi.add_handle(handle)

    def _set_tls(self, handle: pycurl.Curl, permit: Permit) -> None:
        """Only where it is needed, since each handle keeps its own copy of the authorities."""
        if permit.url.startswith("https:"):
            set_trust(handle, SITE, self._settings, self._authorities)
        if permit.proxy.lower().startswith("https:"):
            set_trust(handle, PROXY, self._settings, self._authorities)
        if permit.handshake is Handshake.INSPECT:
            prepare_inspection(handle)
        elif permit.certificate:
            present(handle, permit.certificate)

    def poll(self, timeout: float) -> list[Transfer]:
        """Wait for the network at most so long, and return the transfers that have ended."""
        if time.monotonic() - self._polled_at > self._settings.timeout / 2:
            for transfer in self._active.values():
                transfer.was_neglected = True
        if self._active:
            timeout = min(timeout, _STALL_CHECK)
        if self._timer is not None:
            timeout = min(timeout, self._timer - time.monotonic())
        ready = self._select(max(timeout, 0.0))
        has_served_all = self._serve({key.fd: events for key, events in ready if key.data is None})
        self._polled_at = now = time.monotonic()
        if self._timer is not None and self._timer <= now:
            self._timer = None
            self._multi.socket_action(pycurl.SOCKET_TIMEOUT, 0)
        _, succeeded, failed = self._multi.info_read()
        ended = [self._end(handle) for handle in succeeded]
        ended += [self._end(handle, code, message) for handle, code, message in failed]
        # A transfer that waits for its turn is not late.
        return ended + self._end_overdue(now) if has_served_all else ended

    @property
    def under_way(self) -> list[Transfer]:
        return list(self._active.values())

    def close(self) -> None:
        for handle in list(self._active):
            self._end(handle)
        self._multi.close()
        for handle in self._spare:
            handle.close()
        self._selector.close()

    def _select(self, timeout: float) -> list[tuple[selectors.SelectorKey, int]]:
        if self._selector.get_map():
            return self._selector.select(timeout)
        if timeout:
            time.sleep(timeout)  # on Windows, a `select` with no sockets is an error
        return []

    def _serve(self, ready: dict[int, int]) -> bool:
        """Returns whether all of these sockets had their turn.

        One may give 10 MiB at once, so the rest wait as soon as there is a piece to store.
        """
        for descriptor in sorted(ready, key=self._watched.__getitem__):
            if self._settings.files and any(each.has_pieces for each in self._active.values()):
                return False
            if descriptor in self._watched:
                self._watched[descriptor] = time.monotonic()
            readable = pycurl.CSELECT_IN if ready[descriptor] & selectors.EVENT_READ else 0
            writable = pycurl.CSELECT_OUT if ready[descriptor] & selectors.EVENT_WRITE else 0
            self._multi.socket_action(descriptor, readable | writable)
        return True

    def _end_overdue(self, now: float) -> list[Transfer]:
        if now < self._next_stall_check:
            return []
        self._next_stall_check = now + _STALL_CHECK
        patience, ended = self._settings.timeout, []
        for handle, transfer in list(self._active.items()):
            if now - transfer.last_progress > patience:
                complaint = f"nothing came for {patience:g} s"
            elif now - transfer.began > transfer.time_allowed:
                complaint = f"it was still coming after {transfer.time_allowed:g} s"
                if transfer.streamed:  # it works, so it is refused, and not tried again
                    remedy = "a longer --timeout would wait for it"
                    transfer.problem = Failure(Reason.TOO_LARGE, f"{complaint}; {remedy}")
            else:
                continue
            ended.append(self._end(handle, pycurl.E_OPERATION_TIMEDOUT, complaint))
        return ended

    def _end(self, handle: pycurl.Curl, code: int = 0, message: str = "") -> Transfer:
        transfer = self._active.pop(handle)
        transfer.seconds = handle.getinfo(pycurl.TOTAL_TIME)
        headers = transfer.headers
        # Once we have all that we wanted, it does not matter how the transfer ends.
        satisfied = headers is not None and (transfer.limit is None or transfer.overflowed)
        if code == pycurl.E_OPERATION_TIMEDOUT and transfer.was_neglected and not satisfied:
            transfer.problem = Again("it timed out while the crawl was not looking")
        elif (code or headers is None) and not satisfied:
            transfer.problem = problem_of(handle, code, message, transfer)
        elif transfer.status == 407:
            transfer.problem = Failure(
                Reason.PROXY, "the proxy wants a password: put it in its URL"
            )
        if headers is not None and (fields := headers.get_all("set-cookie")):
            transfer.cookies = new_cookies(
                transfer.permit.url,
                (_as_text(field.encode("latin-1")) for field in fields),
                map(_as_text, handle.getinfo_raw(pycurl.INFO_COOKIELIST)),
            )
        self._multi.remove_handle(handle)
        if transfer.permit.handshake is Handshake.INSPECT or transfer.permit.certificate:
            handle.close()  # it trusts any certificate, or would show ours to the next site
        else:
            self._spare.append(handle)
        return transfer

    def _new_handle(self) -> pycurl.Curl:
        settings, handle = self._settings, pycurl.Curl()
        handle.setopt(pycurl.PROTOCOLS, pycurl.PROTO_HTTP | pycurl.PROTO_HTTPS)
        handle.setopt(pycurl.NOSIGNAL, True)
        handle.setopt(pycurl.PATH_AS_IS, True)
        handle.setopt(pycurl.USERAGENT, settings.user_agent.encode())
        handle.setopt(pycurl.ACCEPT_ENCODING, "gzip, br")
        handle.setopt(pycurl.HTTP_CONTENT_DECODING, False)  # ours has a limit, and is more lenient
        handle.setopt(pycurl.COOKIEFILE, "")
        handle.setopt(pycurl.NOPROXY, "")  # the permit has already taken `no_proxy` into account
        handle.setopt(pycurl.BUFFERSIZE, 64 * 1024)
        handle.setopt(pycurl.CONNECTTIMEOUT_MS, min(round(4000 * settings.timeout), 2**31 - 1))
        return handle

    def _on_socket(self, what: int, descriptor: int, *_: object) -> None:
        if descriptor in self._watched:
            del self._watched[descriptor]
            self._selector.unregister(descriptor)
        if what in _EVENTS:
            self._watched[descriptor] = time.monotonic()
            self._selector.register(descriptor, _EVENTS[what])

    def _on_timer(self, milliseconds: int) -> None:
        self._timer = None if milliseconds < 0 else time.monotonic() + milliseconds / 1000


def _as_text(cookie: bytes) -> str:
    return cookie.decode("utf-8", "surrogateescape")


def _request_headers(permit: Permit) -> list[bytes]:
    lines = [line.encode("utf-8", "surrogateescape") for line in permit.headers]
    if permit.earlier:
        for ours, theirs in (("If-None-Match", "etag"), ("If-Modified-Since", "last-modified")):
            if (value := permit.earlier.headers.get(theirs)) and value.isprintable():
                lines.append(f"{ours}: {value}".encode("latin-1"))
    return lines or [b"Accept: */*"]  # an empty list would leave the handle's last one in place
