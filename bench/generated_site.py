"""A server of generated pages: `python -m bench.generated_site PAGES LATENCY SHAPE`.

Each page has 20 links: ten lead down a tree that reaches every page, and ten lead anywhere.
With the SHAPE `tree`, a page links only to the pages below it and to the one above.
"""

import sys

from bench.tiny_server import serve

PAGES, LATENCY, SHAPE = int(sys.argv[1]), float(sys.argv[2]), sys.argv[3]
LETTERS = str.maketrans("0123456789", "abcdefghij")


def targets_of(n):
    below = range(10 * n + 1, 10 * n + 11)
    if SHAPE == "tree":
        return [max(n - 1, 0) // 10, *(k for k in below if k < PAGES)]
    return [k % PAGES for k in below] + [(n * 2654435761 + k * 40503) % PAGES for k in range(10)]


def page_at(path):
    if not path.startswith("/page/"):
        return None
    n = int(path[6:])
    links = "".join([f'<li><a href="/page/{k}">Page {k}</a>' for k in targets_of(n)])
    name = str(n).translate(LETTERS)
    return f"<!doctype html><title>About {name}</title><h1>All about {name}.</h1><ul>{links}</ul>"


serve(page_at, (lambda _: LATENCY) if LATENCY else None)
