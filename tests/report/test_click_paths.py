"""A report's click paths are those of `why`, and its map draws each step of them."""

import random
from contextlib import closing
from itertools import groupby, pairwise
from pathlib import Path

import pytest

from sitewalk.report import map_data as limits
from sitewalk.report.map_data import map_data
from sitewalk.report.ranking import NONE
from sitewalk.store.reader import Reader
from tests.support.server import Reply, page, redirect, text

FILE = Reply("%PDF", type="application/pdf")


def frame(url):
    return f'<iframe src="{url}"></iframe>'


def refresh(url):
    return f'<meta http-equiv="refresh" content="5; url={url}">'


def nofollow(url):
    return f'<a rel="nofollow" href="{url}">go</a>'


def image(url):
    return f'<img src="{url}">'


class Mapped:
    """A crawl's map. Making one checks it against `why`."""

    def __init__(self, site, origin=""):
        with closing(Reader(Path(site.path))) as reader:
            self.data = map_data(reader)
        self.rows = self.data.rows
        self.names = [row.url.removeprefix(origin) for row in self.rows]
        pairs = [tuple(pair) for pair in self.data.links.tolist()]
        self.links = {(self.names[source], self.names[target]) for source, target in pairs}
        assert len(self.links) == len(pairs) and len(set(self.names)) == len(self.names)
        assert all(a != b and 0 <= min(a, b) <= max(a, b) < self.data.mapped for a, b in pairs)
        for at, row in enumerate(self.rows):
            path = self._path(at)
            assert [self.rows[each].url for each in path] == site.why(row.url).path
            assert not (row.is_start and row.parent != NONE)
            if at < self.data.mapped:
                assert set(pairwise(self._dots(path))) <= set(pairs)

    def _path(self, at):
        path = [at]
        while self.rows[path[-1]].parent != NONE:
            path.append(self.rows[path[-1]].parent)
        assert len(path) == 1 or self.rows[path[-1]].is_start
        return path[::-1] if self.rows[path[-1]].is_start else []

    def _dots(self, path):
        rows = [(at, self.rows[at]) for at in path if self.rows[at].kind != "redirect"]
        dots = (row.leads_to if row.kind == "alias" else at for at, row in rows)
        return [dot for dot, _ in groupby(dots)]  # a page may link to its own alias

    def path(self, name):
        return [self.names[at] for at in self._path(self.names.index(name))]

    def leads_to(self, name):
        at = self.rows[self.names.index(name)].leads_to
        return None if at == NONE else self.names[at]


@pytest.fixture
def mapped(serve, crawl):
    def run(routes, starts=("/",), **options):
        server = serve(routes)
        site = crawl([server.origin + start for start in starts], "site.db", **options)
        return Mapped(site, server.origin)

    return run


def test_frames_and_refreshes_are_steps_and_connections(mapped):
    found = mapped(
        {
            "/": page("/a", extra=frame("/framed")),
            "/a": page(extra=frame("/framed") + frame("/gone")),
            "/framed": page(extra=refresh("/next")),
            "/next": page(extra=refresh("/a")),
        }
    )
    assert found.path("/next") == ["/", "/framed", "/next"]
    assert found.links == {
        *[("/", "/a"), ("/", "/framed"), ("/framed", "/next")],
        *[("/a", "/framed"), ("/a", "/gone"), ("/next", "/a")],
    }


def test_redirects_and_aliases_are_on_the_path_and_stand_for_a_page(mapped):
    guide = page("/away", "/loop", title="Guide")
    found = mapped(
        {
            "/": redirect("/home"),
            "/home": page("/old", "/guide/"),
            "/old": redirect("/older"),
            "/older": redirect("/guide.html"),
            "/guide.html": guide,
            "/guide/": guide,
            "/away": redirect("/gone"),
            "/loop": redirect("/loop"),
        }
    )
    way = ["/", "/home", "/old", "/older", "/guide.html", "/away", "/gone"]
    assert found.path("/gone") == way
    stands_for = {name: found.leads_to(name) for name in found.names if found.leads_to(name)}
    assert stands_for == {
        **dict.fromkeys(["/old", "/older", "/guide.html"], "/guide/"),
        "/": "/home",
        "/away": "/gone",
    }
    assert [row.kind for row in found.rows if row.is_start] == ["redirect"]


def test_each_start_begins_paths_even_if_another_links_to_it(mapped):
    found = mapped({"/": page("/b"), "/b": page("/c"), "/c": page()}, ["/", "/b"])
    assert (found.path("/b"), found.path("/c")) == (["/b"], ["/b", "/c"])


def test_a_sitemap_is_no_click_even_if_a_page_links_to_it(serve, crawl):
    routes = {"/": page("/sitemap.xml", "/z"), "/z": page("/deep"), "*": page()}
    server = serve(routes)
    routes["/sitemap.xml"] = text(f"{server.url}lonely\n{server.url}deep")
    found = Mapped(crawl(server.url, "site.db", sitemaps=True), server.origin)
    assert (found.path("/lonely"), found.path("/deep")) == ([], ["/", "/z", "/deep"])


def test_a_cut_lists_the_way_to_a_broken_link_or_leaves_it_out(mapped, monkeypatch):
    monkeypatch.setattr(limits, "MOST_MAPPED_PAGES", 2)
    monkeypatch.setattr(limits, "MOST_LISTED_PAGES", 2)
    monkeypatch.setattr(limits, "MOST_LISTED_ON_THE_WAY", 2)
    routes = {"/": page("/1")} | {f"/{n}": page(f"/{n + 1}", f"/gone{n}") for n in range(1, 7)}
    found = mapped(routes)
    assert found.names == ["/", "/1", "/gone1", "/2", "/3", "/gone2", "/gone3"]
    assert found.data.mapped == 3


def random_routes(chance, own, elsewhere):
    """`elsewhere` holds the URLs of another site."""

    def target():
        return chance.choice(elsewhere if chance.random() < 0.1 else own)

    routes = {"/robots.txt": text("User-agent: *\nDisallow: /p13")}
    for number, path in enumerate(own[::2]):
        ways = chance.choices([frame, refresh, nofollow, image], k=chance.randrange(3))
        links = [target() for _ in range(chance.randint(1, 4))]
        html = page(*links, title=path, extra="".join(way(target()) for way in ways))
        replies = [html, redirect(target()), FILE, Reply(status=404)]
        routes[path] = chance.choices(replies, [12, 4, 1, 1])[0] if number else html
        routes[f"{path}.html"] = chance.choice([routes[path], redirect(path), redirect(target())])
    return routes


@pytest.mark.parametrize("seed", range(16))
def test_on_random_sites_each_path_is_that_of_why(serve, crawl, monkeypatch, seed):
    chance = random.Random(seed)
    monkeypatch.setattr("sitewalk.questions.all_click_paths.SOURCES_AT_ONCE", 7)
    if seed % 2:
        for limit in "LISTED_PAGES", "LISTED_OTHERS", "LISTED_ON_THE_WAY":
            monkeypatch.setattr(limits, f"MOST_{limit}", chance.randint(4, 9))
        monkeypatch.setattr(limits, "MOST_MAPPED_PAGES", 4)
    paths = [f"/p{number}{ending}" for number in range(15) for ending in ("", ".html")]
    one, other = serve({}), serve({})
    for server, beside in (one, other), (other, one):
        server.routes |= random_routes(chance, paths, [beside.origin + path for path in paths])
    starts = [f"{one.origin}/p0"]
    starts += [chance.choice([one, other]).origin + path for path in chance.sample(paths, seed % 3)]
    options = {name: chance.random() < 0.5 for name in ("external", "assets", "obey_nofollow")}
    site = crawl(starts, "site.db", **options)
    found = Mapped(site)
    assert all(found.path(row.url) for row in found.rows if row.depth is not None)
    if not seed % 2:
        assert len(found.rows) == found.data.urls
        assert {row.url for row in found.rows if row.is_start} == set(starts)
        ranks = {row.url: row.rank for row in found.rows if row.kind == "page"}
        assert ranks == {each.url: each.rank for each in site.rank()}
