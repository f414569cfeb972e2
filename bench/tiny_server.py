"""The least that can serve made-up pages, so that the crawler has the cores."""

import asyncio
import selectors

from bench.harness import PORT

_NOT_FOUND = b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"


def serve(page_at, seconds_for=None):
    """Both are functions of the path. `page_at` gives None where there is no page."""

    class Connection(asyncio.Protocol):
        def connection_made(self, transport):
            self.send = transport.write

        def data_received(self, request):
            path = request.split(b" ", 2)[1].decode()
            reply = _reply(page_at(path))
            if seconds_for:
                loop.call_later(seconds_for(path), self.send, reply)
            else:
                self.send(reply)

    # epoll would round each wait up to the next millisecond, and so add to the latency.
    selector = selectors.SelectSelector() if seconds_for else selectors.DefaultSelector()
    loop = asyncio.SelectorEventLoop(selector)
    server = loop.run_until_complete(loop.create_server(Connection, "127.0.0.1", PORT))
    loop.run_until_complete(server.serve_forever())


def _reply(body):
    if body is None:
        return _NOT_FOUND
    head = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: {len(body)}"
    return f"{head}\r\n\r\n{body}".encode()
