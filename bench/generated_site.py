"""A server of generated pages: `python -m bench.generated_site PAGES LATENCY SHAPE`.

Each page has 20 links: ten lead down a tree that reaches every page, and ten lead anywhere.
With the SHAPE `tree`, a page links only to the pages below it and to the one above.
"""

import asyncio
import selectors
import sys

from bench.harness import PORT

PAGES, LATENCY, SHAPE = int(sys.argv[1]), float(sys.argv[2]), sys.argv[3]
LETTERS = str.maketrans("0123456789", "abcdefghij")


def targets_of(n):
    below = range(10 * n + 1, 10 * n + 11)
    if SHAPE == "tree":
        return [max(n - 1, 0) // 10, *(k for k in below if k < PAGES)]
    return [k % PAGES for k in below] + [(n * 2654435761 + k * 40503) % PAGES for k in range(10)]


def answer(path):
    if not path.startswith(b"/page/"):
        return b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"
    n = int(path[6:])
    links = "".join([f'<li><a href="/page/{k}">Page {k}</a>' for k in targets_of(n)])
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
