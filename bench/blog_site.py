"""A server of a blog: 60 list pages in a chain, with 10 posts each and uneven answer times."""

import math
import random
import sys

from bench.tiny_server import serve

LISTS, POSTS_EACH = 60, 10
MEDIAN_SECONDS, SIGMA = 0.05, 1.0


def links_of(path):
    kind, _, number = path[1:].partition("/")
    if kind == "post":
        return ["/page/0"]
    first = int(number) * POSTS_EACH
    older = [f"/page/{int(number) + 1}"] if int(number) + 1 < LISTS else []
    return [*(f"/post/{n}" for n in range(first, first + POSTS_EACH)), *older]


def page_at(path):
    if not path.startswith(("/page/", "/post/")):
        return None
    links = "".join(f'<a href="{link}">More</a>' for link in links_of(path))
    return f"<!doctype html><title>{path}</title>{links}"


def seconds_for(path):
    """With one seed, a page takes as long for every crawler."""
    return random.Random(sys.argv[1] + path).lognormvariate(math.log(MEDIAN_SECONDS), SIGMA)


if __name__ == "__main__":
    serve(page_at, seconds_for)
