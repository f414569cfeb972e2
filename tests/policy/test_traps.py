"""Endless sites end, and large ones are crawled whole."""

import re

import pytest

from tests.support.endless import NOINDEX, SITES, TRAPS, numbers, prose, relative_menu, word
from tests.support.running import run
from tests.support.server import Reply, page, text

BY_LEVEL = {"max_pages": 15_000}


@pytest.fixture
def serve_behind(serve):
    """A front page that links to the entrance."""
    return lambda entrance, route: serve({"/": page(entrance), "*": lambda hit: route(hit.target)})


def articles(view, *, count=200):
    """Each links to its `?print=yes`, for which `view` gives the answer."""

    def route(target):
        if target == "/all":
            return page(*(f"/articles/{n}" for n in range(count)), title="All")
        (n,) = numbers(target)
        article = page(f"/articles/{n}?print=yes", title=word(n), extra=prose(n))
        return view(n, article) if "?" in target else article

    return "/all", route


def views_in(server):
    return [target for target in server.targets if "?" in target]


@pytest.mark.parametrize("name", TRAPS)
def test_a_trap_ends_and_is_reported(serve_behind, fates, name):
    entrance, route, most = TRAPS[name]
    server = serve_behind(entrance, route)
    rows = fates(server, workers=0, max_time=60)
    assert len(server.log) <= most
    assert {(row.state, row.reason) for row in rows.values()} == {
        ("fetched", None),
        ("skipped", "trap"),
    }
    assert all("--follow-traps" in row.detail for row in rows.values() if row.reason)


@pytest.mark.parametrize("name", ["years with a login", "relative menu", "months", "token"])
def test_a_trap_ends_as_soon_level_by_level(serve_behind, fates, name):
    entrance, route, most = TRAPS[name]
    server = serve_behind(entrance, route)
    assert {row.reason for row in fates(server, workers=0, **BY_LEVEL).values()} == {None, "trap"}
    assert len(server.log) <= most


@pytest.mark.parametrize("name", SITES)
def test_every_real_page_is_fetched_and_little_else(serve_behind, fates, name):
    (entrance, route, real), most = SITES[name]
    server = serve_behind(entrance, route)
    connections = 16
    if "shop" in name:  # its cost varies with timing, so a seeded simulation has the close bound
        connections, most = 1, 2 * most
    rows = fates(server, workers=0, max_time=60, connections=connections)
    assert "queued" not in {row.state for row in rows.values()}
    assert not real.missing_from(server.targets)
    assert len(server.log) <= len(real) + most


def test_a_site_that_answers_200_for_missing_pages_is_told_so(serve_behind):
    server = serve_behind("/e/first.html", relative_menu)
    said = run("crawl", server.url).err
    assert "answers 200 for missing pages" in said
    assert f"first page with that link is {server.url}e/" in said


def test_the_cut_can_be_lifted(serve):
    server = serve({"/": page("/e/first.html"), "*": page("www.example.test/x/")})
    assert f"first page with that link is {server.url}e/first.html" in run("crawl", server.url).err
    run("crawl", server.url, "--follow-traps", "--max-pages", 12)
    assert len(server.log) == len(set(server.targets)) == 13


def test_the_summary_the_report_and_why_name_the_family(serve_behind, tmp_path):
    server = serve_behind(*articles(lambda _, article: NOINDEX + article))
    said = run("crawl", server.url, "-o", "a.db").err
    pattern, tried = "/articles/…?…&print=yes", len(views_in(server))
    line = re.search(
        rf"{re.escape(pattern)}: {tried} tried, {200 - tried} left, such as (.*)", said
    )
    assert tried < 30 and line and "--follow-traps" in said
    assert (
        f"views like {server.origin}{pattern} brought nothing new"
        in run("why", "a.db", line[1]).out
    )
    run("report", "a.db", "-o", "a.html")
    assert "<td>/articles/…?…&amp;print=yes" in (tmp_path / "a.html").read_text()


def test_a_view_that_was_cut_is_no_problem_and_hides_no_orphan(serve, crawl):
    entrance, route = articles(lambda _, article: NOINDEX + article)
    routes = {"/": page(entrance), "/lonely": "Alone", "*": lambda hit: route(hit.target)}
    server = serve(routes | {"/sitemap.xml": lambda hit: text(f"{hit.origin}/lonely")})
    site = crawl(server.url, sitemaps=True)
    assert site.summary().traps
    assert {each.problem for each in site.check()} - {"duplicate"} == {"orphan"}


def test_an_error_is_not_a_fruitless_page(serve_behind, fates):
    server = serve_behind(*articles(lambda *_: Reply(status=404)))
    assert sum(row.status == 404 for row in fates(server).values()) == 200


@pytest.mark.parametrize("options", [{}, BY_LEVEL])
def test_a_family_that_turns_fruitful_is_revived(serve_behind, fates, options):
    def view(n, article):
        return NOINDEX + article if n < 30 else page(title=word(n), extra=prose(f"more on {n}"))

    server = serve_behind(*articles(view))
    assert {row.state for row in fates(server, **options).values()} == {"fetched"}
    assert len(views_in(server)) == 200


def test_an_unpromising_family_goes_last(serve_behind, fates):
    def route(target):
        n = min(numbers(target)[0], 299)
        return page(f"/p/{n + 1}", f"/p/{n}?print=yes", title=word(n), extra=prose(n))

    server = serve_behind("/p/1", route)
    fates(server)
    before_the_last_page = server.targets[: server.targets.index("/p/300")]
    assert sum("?" in each for each in before_the_last_page) < 30 < len(views_in(server))


def test_noindex_means_nothing_on_a_site_that_has_it_everywhere(serve, fates):
    entrance, route = articles(lambda n, _: page(title=f"Notes {n}"))
    server = serve({"*": lambda hit: NOINDEX + route(hit.target)})
    assert {row.state for row in fates(server, start=entrance).values()} == {"fetched"}


def test_a_canonical_that_no_link_leads_to_costs_no_page(serve_behind, fates):
    def route(target):
        n = numbers(target)[-1]
        head = f'<link rel="canonical" href="/topic?t={n}">{prose(n)}'
        return page(f"/topic?f=1&t={min(n + 1, 150)}", title="Topic", extra=head)

    assert len(fates(serve_behind("/topic?f=1&t=1", route))) == 151


@pytest.mark.parametrize(("name", "limits"), [("counter", [400, 800]), ("token", [30, 60, 90])])
def test_what_was_learnt_of_a_trap_outlasts_the_run(serve_behind, fates, name, limits):
    entrance, route, most = TRAPS[name]
    server = serve_behind(entrance, route)
    for limit in (*limits, 6000, None):
        rows = fates(server, "a.db", max_pages=limit, workers=0)
    assert {row.reason for row in rows.values()} == {None, "trap"}
    assert limits[-1] < len(server.log) <= most


def test_copies_among_its_combinations_do_not_cut_a_page_of_its_own(serve_behind, fates):
    def route(target):
        path, _, commit = target.partition("?id=")
        if path.startswith("/r/about"):  # a long way to the page, which is so met last
            step = numbers(path)[0]
            return page(step + 1 if step < 6 else "/r/tree/readme", title=word(step))
        if commit:
            return page(f"/r/log/readme?id={commit}")
        commits = (f"/r/log/?id={n}" for n in range(40))
        return page("/r/tree/", "/r/log/readme", "/r/about/1", *commits)

    rows = fates(serve_behind("/r/log/", route), **BY_LEVEL)
    assert rows["/r/tree/readme"].status == 200
    assert any(row.reason == "trap" for row in rows.values())


def test_with_credentials_an_unpromising_page_still_speaks_before_a_deeper_request(serve, fates):
    routes = {f"/p/{n}": page(f"/p/{n}?tab=more", "/b", title=word(n)) for n in range(8)}
    routes |= {f"/p/{n}?tab=more": page(title=word(n)) for n in range(7)}
    routes["/p/7?tab=more"] = """<a href="/item?id=5" onclick="return confirm('Sure?')">x</a>"""
    server = serve(routes | {"/": page(*(f"/p/{n}" for n in range(8))), "/b": page("/item?id=5")})
    rows = fates(server, auth="a:b", connections=1)
    assert rows["/item?id=5"].reason == "action" and "/item?id=5" not in server.targets
