"""“Did you mean”."""

import random
import string

import pytest

from sitewalk.audit.suggestions import Names
from tests.support.server import Reply, page

LIVE = [
    "/guide/install/",
    "/guide/usage.html",
    "/api/Client.html",
    "/post-15",
    "/v2/setup",
    "/a/faq",
    "/b/faq",
]


def suggested(site):
    return {
        each.url: each.detail.partition("did you mean ")[2].removesuffix("?")
        for each in site.check()
        if each.severity == "error"
    }


def test_a_broken_link_is_told_what_it_meant_if_that_is_clear(serve, crawl):
    meant = {
        "/guide/intsall/": "/guide/install/",
        "/guide/installation": "/guide/install/",
        "/guide/usage.md": "/guide/usage.html",
        "/api/client.html": "/api/Client.html",
        "/giude/usage.html": "/guide/usage.html",
        "/old/place/install.html": "/guide/install/",
        "/img/lgoo.png": "/img/logo.png",
        "/post-151": None,
        "/v1/setup": None,
        "/guide/installer-notes": None,
        "/_sources/guide/install/index.rst.txt": None,
        "/elsewhere/faq": None,
        "/guide/removal/": None,
    }
    routes = {path: page(title=path) for path in LIVE}
    home = page(*LIVE, *meant, extra="<img src=/img/logo.png>")
    server = serve({**routes, "/": home, "/img/logo.png": Reply(type="image/png")})
    assert suggested(crawl(server.url, assets=True)) == {
        server.origin + typed: server.origin + near if near else "" for typed, near in meant.items()
    }


def test_a_server_error_is_no_slip(serve, crawl):
    server = serve({"/": page("/guide", "/guides"), "/guide": "Hi", "/guides": Reply(status=500)})
    assert suggested(crawl(server.url, retries=0)) == {f"{server.origin}/guides": ""}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("intsall", "#install"),
        ("Install", "#install"),
        ("getting_started", "#getting-started"),
        ("getting%20started", "#getting-started"),
        ("%C3%BCbersict", "#übersicht"),
        ("os.path.jion", "#os.path.join"),
        ("os.path.split", ""),
        ("os.path", ""),
        ("step-3", ""),
        ("not-getting-started", ""),
        ("sett", ""),  # as near to one as to the other
        ("licence", ""),
    ],
)
def test_a_missing_anchor_is_told_what_it_meant_if_that_is_clear(serve, crawl, typed, meant):
    ids = [
        "install",
        "getting-started",
        "übersicht",
        "os.path.join",
        "step-1",
        "step-2",
        "set",
        "ett",
    ]
    target = "<meta charset=utf-8>" + "".join(f"<h2 id='{id}'>{id}</h2>" for id in ids)
    server = serve({"/": page(f"/doc#{typed}"), "/doc": target})
    assert suggested(crawl(server.url)) == {f"{server.origin}/doc#{typed}": meant}


def test_one_slip_anywhere_is_found_among_many_names():
    rng = random.Random(1)
    words = ["".join(rng.choices(string.ascii_lowercase, k=12)) for _ in range(20_000)]
    names = Names(words)
    for word in words[:300]:
        at = rng.randrange(11)
        dropped, swapped = word[at + 1 :], word[at + 1] + word[at] + word[at + 2 :]
        assert names.nearest(word[:at] + rng.choice([dropped, swapped, f"x{dropped}"])) == word
