"""A server of a blog: 60 list pages in a chain, with 10 posts each and uneven answer times."""

import asyncio
import math
import random
import selectors
import sys

from bench.harness import PORT

LISTS, POSTS_EACH = 60, 10
MEDIAN_SECONDS, SIGMA = 0.05, 1.0


def links_of(path):
    kind, _, number = path[1:].partition("/")
    if kind == "post":
        return ["/page/0"]
    first = int(number) * POSTS_EACH
    older = [f"/page/{int(number) + 1}"] if int(number) + 1 < LISTS else []
    return [*(f"/post/{n}" for n in range(first, first + POSTS_EACH)), *older]


def answer(path):
    if not path.startswith(("/page/", "/post/")):
        return b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"
    links = "".join(f'<a href="{link}">More</a>' for link in links_of(path))
    body = f"<!doctype html><title>{path}</title>{links}"
    head = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: {len(body)}"
    return f"{head}\r\n\r\n{body}".encode()


class Connection(asyncio.Protocol):
    def connection_made(self, transport):
        self.send = transport.write

    def data_received(self, request):
        """With one seed, a page takes as long for every crawler."""
        path = request.split(b" ", 2)[1].decode()
        seconds = random.Random(sys.argv[1] + path).lognormvariate(math.log(MEDIAN_SECONDS), SIGMA)
        asyncio.get_running_loop().call_later(seconds, self.send, answer(path))


async def serve():
    server = await asyncio.get_running_loop().create_server(Connection, "127.0.0.1", PORT)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.SelectorEventLoop(selectors.SelectSelector()).run_until_complete(serve())
