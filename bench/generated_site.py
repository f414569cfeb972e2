"""A server of generated pages: `python -m bench.generated_site PAGES [LATENCY]`.

Each page has 20 links: ten lead down a tree that reaches every page, and ten lead anywhere.
"""

import asyncio
import selectors
import sys

from bench.harness import PORT

PAGES, LATENCY = int(sys.argv[1]), float(sys.argv[2]) if sys.argv[2:] else 0.0
LETTERS = str.maketrans("0123456789", "abcdefghij")


def answer(path):
    if not path.startswith(b"/page/"):
        return b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"
    n = int(path[6:])
    targets = [(10 * n + k) % PAGES for k in range(1, 11)]
    targets += [(n * 2654435761 + k * 40503) % PAGES for k in range(10)]
    links = "".join([f'<li><a href="/page/{k}">Page {k}</a>' for k in targets])
    name = str(n).translate(LETTERS)
    body = f"<!doctype html><title>About {name}</title><h1>All about {name}.</h1><ul>{links}</ul>"
    head = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: {len(body)}"
    return f"{head}\r\n\r\n{body}".encode()


class Connection(asyncio.Protocol):
    def connection_made(self, transport):
        self.send = transport.write

    def data_received(self, request):
        reply = answer(request.split(b" ", 2)[1])
        if LATENCY:
            asyncio.get_running_loop().call_later(LATENCY, self.send, reply)
        else:
            self.send(reply)


async def serve():
    server = await asyncio.get_running_loop().create_server(Connection, "127.0.0.1", PORT)
    await server.serve_forever()


# epoll would round each wait up to the next millisecond, and so add to the latency.
selector = selectors.SelectSelector() if LATENCY else selectors.DefaultSelector()
asyncio.SelectorEventLoop(selector).run_until_complete(serve())
