"""Endless sites end, and large ones are crawled whole."""

import datetime
import itertools
import re

import pytest

from tests.support.running import run
from tests.support.server import page, text

fresh_ids = (f"{n * 0x9E3779B97F4A7C15F39CC0605CEDC835 % 2**128:032X}" for n in itertools.count(1))


def numbers(hit):
    return [int(each) for each in re.findall(r"(?<=[=/])-?\d+", hit.target)]


def months(hit):
    year, month, *day = numbers(hit)
    at = year * 12 + month - 1
    others = [f"/cal/{n // 12}/{n % 12 + 1:02}" for n in (at - 12, at - 1, at + 1, at + 12)]
    return page(
        *others,
        *(f"/cal/{year}/{month:02}/{d:02}" for d in range(1, 29) if not day),
        title=f"Events {month}/{year}",
    )


def month_with_file(hit):
    year, month = numbers(hit)
    return page(f"/cal/{year + month // 12}/{month % 12 + 1:02}", f"/ics/{year}-{month:02}.ics")


def days(hit):
    day = datetime.date.fromisoformat(hit.target[-10:])
    return page(
        *(
            f"/cal?view={view}&date={day + datetime.timedelta(step)}"
            for step in (-7, -1, 1, 7)
            for view in ("day", "week")
        ),
        title=f"{day:%A %d %B %Y}",
    )


TRAPS = {
    "growing path": ("/e/", lambda _: page("www.example.test/x/"), 10),
    "branching path": ("/e/", lambda _: page("a/", "b/", "c/"), 2000),
    "year": (
        "/cal?y=2026",
        lambda hit: page(*(f"/cal?y={numbers(hit)[0] + step}" for step in (-1, 1))),
        1100,
    ),
    "counter": ("/next/1", lambda hit: page(numbers(hit)[0] + 1, title=hit.target), 1100),
    "months": ("/cal/2026/12", months, 2500),
    "days": ("/cal?view=day&date=2026-12-25", days, 2000),
    "months with files": (
        "/cal/2026/12",
        lambda hit: text("") if hit.target.endswith(".ics") else month_with_file(hit),
        2100,
    ),
    "repeated parameter": ("/s?k=1", lambda hit: page(f"{hit.target}&k=1"), 10),
    "session id": (
        "/a",
        lambda _: page(*(f"/{name};jsessionid={next(fresh_ids)}" for name in "abc")),
        10,
    ),
    "unknown session id": (
        "/a",
        lambda _: page(*(f"/a?visit={next(fresh_ids)}" for _ in range(2))),
        2100,
    ),
}


@pytest.mark.parametrize("name", TRAPS)
def test_a_trap_ends_and_is_reported(serve, fates, name):
    entrance, route, most = TRAPS[name]
    server = serve({"/": page(entrance), "*": route})
    rows = fates(server, max_pages=6000, workers=0)
    assert len(server.log) <= most
    assert {row.reason for row in rows.values()} == {None, "trap"}
    assert all("--follow-traps" in row.detail for row in rows.values() if row.reason)


def test_the_summary_names_the_first_page_with_the_link_and_the_cut_can_be_lifted(serve):
    server = serve({"/": page("/e/first.html"), "*": page("www.example.test/x/")})
    assert f"first page with that link is {server.url}e/first.html" in run("crawl", server.url).err
    run("crawl", server.url, "--follow-traps", "--max-pages", 12)
    assert len(server.log) == len(set(server.targets)) == 13


@pytest.mark.parametrize("item", ["/item/{}", "/list?item={}"])
def test_real_pagination_is_crawled_whole(serve, fates, item):
    def route(hit):
        (n,) = numbers(hit)
        return (
            page(item.format(n), f"/list?page={min(n + 1, 2000)}", title=f"Page {n}")
            if "page=" in hit.target
            else ""
        )

    rows = fates(serve({"*": route}), start="/list?page=1")
    assert [row.status for row in rows.values()] == [200] * 4000


def test_a_long_chain_with_titles_of_its_own_is_crawled_whole(serve, fates):
    def route(hit):
        (n,) = numbers(hit)
        return page(
            min(n + 1, 1300), title=str(n).translate(str.maketrans("0123456789", "abcdefghij"))
        )

    assert len(fates(serve({"*": route}), start="/comic/1")) == 1300


def test_what_was_learnt_of_a_trap_outlasts_the_run(serve, fates):
    entrance, route, most = TRAPS["counter"]
    server = serve({"/": page(entrance), "*": route})
    for limit in (400, 800, 6000, None):
        fates(server, "a.db", max_pages=limit, workers=0)
    assert 1000 < len(server.log) <= most


@pytest.mark.parametrize("name", ["branching path", "months", "session id", "unknown session id"])
def test_a_trap_ends_as_soon_when_no_level_is_waited_for(serve, fates, name):
    entrance, route, most = TRAPS[name]
    server = serve({"/": page(entrance), "*": route})
    assert {row.reason for row in fates(server, max_time=60).values()} == {None, "trap"}
    assert len(server.log) <= most
