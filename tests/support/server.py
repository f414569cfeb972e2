"""A real HTTP server that a test describes in a few lines, and whose log it then judges."""

import socket
import socketserver
import ssl
import struct
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field

from tests.support.systems import wine_lacks


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    type: str | None = "text/html"
    headers: dict | list = field(default_factory=dict)
    wait: float = 0.0


@dataclass
class Hit:
    origin: str
    target: str
    headers: dict
    began: float
    ended: float | None = None  # taken just before the answer is sent
    status: int | None = None
    connection: socket.socket | None = None
    method: str = "GET"
    body: bytes = b""

    @property
    def url(self):
        return self.origin + self.target


class Held:
    """A route that answers only once the test has released it."""

    def __init__(self, reply):
        self._reply, self._released = reply, threading.Event()

    def __call__(self, _hit):
        self._released.wait(60)
        return self._reply

    def release(self):
        self._released.set()


def page(*hrefs, title="", extra=""):
    return f"<title>{title}</title>{extra}" + "".join(f'<a href="{href}">go</a>' for href in hrefs)


def redirect(to, status=302, **headers):
    return Reply(status=status, headers={"Location": to, **headers})


def text(body, status=200):
    return Reply(body, status, "text/plain")


def tls(authority, name="127.0.0.1", *, is_checked=True, **options):
    if is_checked:
        wine_lacks("working check of a server's certificate")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name, **options).configure_cert(context)
    return context


def reset(hit):
    hit.ended = time.time()
    hit.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    hit.connection.close()


def raw(*pieces, pause=0.0):
    """Sends these bytes, or those of an iterator, and hangs up."""

    def send(hit):
        hit.ended = time.time()
        for piece in pieces:
            for chunk in [piece] if isinstance(piece, bytes) else piece:
                hit.connection.sendall(chunk)
                time.sleep(pause)

    return send


class Server(socketserver.ThreadingTCPServer):
    """A route is HTML, a Reply, a function of the Hit, or a list of those to give in turn.

    `"*"` is the route of all other paths. A function that returns None has answered by itself.
    """

    daemon_threads = allow_reuse_address = True
    request_queue_size = 256

    def __init__(self, routes, host="127.0.0.1", port=0, tls=None, name=None):
        super().__init__((host, port), _Handler)
        self.routes, self.log, self.tls, self.open = routes, [], tls, set()
        self.port = self.server_address[1]
        self.origin = f"{'https' if tls else 'http'}://{name or host}:{self.port}"
        self.url = f"{self.origin}/"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def targets(self):
        return [hit.target for hit in self.log]

    def stop(self):
        self.shutdown()
        self.server_close()
        for connection in list(self.open):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)


def _secured(connection, context):
    """After a failed handshake it lingers, as nginx does, or a reset could overtake its alert."""
    with connection.dup() as spare:
        try:
            return context.wrap_socket(connection, server_side=True)
        except ssl.SSLError:
            spare.shutdown(socket.SHUT_WR)
            while spare.recv(4096):
                pass
            raise


class _Handler(socketserver.BaseRequestHandler):
    def handle(self):
        server, connection = self.server, self.request
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if server.tls:
            connection = _secured(connection, server.tls)
        server.open.add(connection)
        with connection, connection.makefile("rb") as stream:
            while (line := stream.readline()) and self._answer(line, stream, connection):
                pass
        server.open.discard(connection)

    def _answer(self, line, stream, connection):
        server = self.server
        lines = iter(lambda: stream.readline().decode("latin-1").strip(), "")
        headers = {}
        for name, _, value in (each.partition(":") for each in lines):
            earlier = headers.get(name.lower())  # a repeat must show
            headers[name.lower()] = f"{earlier}\n{value.strip()}" if earlier else value.strip()
        method, target, _ = line.decode("latin-1").split()
        hit = Hit(server.origin, target, headers, time.time(), connection=connection, method=method)
        hit.body = stream.read(int(headers.get("content-length", 0)))
        server.log.append(hit)
        route = server.routes.get(target)
        if route is None and target != "/robots.txt":
            route = server.routes.get("*")
        reply = Reply("Not found", 404) if route is None else route
        if isinstance(reply, list):
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        if callable(reply) and (reply := reply(hit)) is None:
            return False
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        time.sleep(reply.wait)
        hit.ended, hit.status = time.time(), reply.status
        connection.sendall(_serialised(reply))
        return True


def _serialised(reply):
    body = reply.body.encode() if isinstance(reply.body, str) else reply.body
    fields = list(reply.headers.items() if isinstance(reply.headers, dict) else reply.headers)
    fields += [("Content-Type", reply.type)] * bool(reply.type) + [("Content-Length", len(body))]
    head = f"HTTP/1.1 {reply.status} X\r\n" + "".join(f"{k}: {v}\r\n" for k, v in fields)
    return f"{head}\r\n".encode("latin-1") + body
