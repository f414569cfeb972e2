"""The whole crawl on random sites, with random latencies, redirects, failures and restarts."""

import random
from dataclasses import replace

import pytest

from tests.support.manners import check_manners
from tests.support.random_web import (
    Web,
    random_web,
    true_depths,
    true_images,
    true_requests,
)
from tests.support.seeds import seeds
from tests.support.server import Hit, Reply, page, redirect, text
from tests.support.simulation import Simulation


def random_options(rng):
    flags = {name: rng.random() < 0.4 for name in ("images", "assets", "sitemaps", "external")}
    depth = None if flags["sitemaps"] else rng.choice([None, None, 0, 2])
    return {"depth": depth, **flags}


def random_pace(rng):
    return {"delay": rng.choice([0, 0.3, 2]), "connections": rng.choice([1, 4])}


def check_findings(run, web, options, seed):
    assert run.depths == true_depths(web, **options), seed
    assert run.requested.keys() == true_requests(web, **options), seed
    assert not options["images"] or true_images(web, **options) <= run.bodies, seed


def test_manners_hold_and_depths_are_exact():
    for seed in seeds(400):
        web, rng = random_web(seed), random.Random(seed)
        pace, options = random_pace(rng), random_options(rng)
        run = Simulation(web, seed, trouble=0.25).run(**pace, **options)
        check_manners(run.log, robots=web.robots, pauses=run.pauses, **pace)
        check_findings(run, web, options, seed)


def test_files_are_kept_politely_however_late_they_are_asked_for():
    for seed in seeds(60, first=5000):
        web, rng = random_web(seed), random.Random(seed)
        pace, options = random_pace(rng), random_options(rng)
        direct = Simulation(web, seed, trouble=0.25).run(**pace, **options, files=True)
        check_manners(direct.log, robots=web.robots, pauses=direct.pauses, **pace)
        check_findings(direct, web, options | {"images": True}, seed)
        later = Simulation(web, seed).run(**pace, **options)
        later.run(files=True, killed_after=rng.randint(1, 5)).run()
        assert (later.rows, later.bodies) == (direct.rows, direct.bodies), seed


def test_a_crawl_that_is_stopped_or_killed_again_and_again_finds_the_same():
    for seed in seeds(120):
        web, rng = random_web(seed), random.Random(seed)
        pace, options = random_pace(rng), random_options(rng)
        run = Simulation(web, seed)
        for _ in range(3):
            end = rng.choice(
                [{"max_time": rng.uniform(1, 15)}, {"killed_after": rng.randint(1, 15)}]
            )
            run.run(**pace, **options, **end)
        check_findings(run.run(), web, options, seed)
        check_manners(run.log, robots=web.robots, **pace)


def test_a_start_that_is_slow_to_move_to_its_www_twin_loses_nothing():
    for seed in seeds(120):
        web, rng = random_web(seed, prefix="www."), random.Random(seed)
        pace, options = random_pace(rng), random_options(rng)
        bare = web.starts[0].replace("www.", "")
        moved = replace(
            web,
            starts=[bare, *web.starts[1:]],
            robots=web.robots | {bare.rstrip("/"): ""},
            redirects=web.redirects | {bare: web.starts[0]},
            seconds={bare: 20},
        )
        run = Simulation(moved, seed).run(**pace, **options, killed_after=rng.randint(1, 40)).run()
        assert run.depths == true_depths(web, **options), seed
        requested = {url for url in run.requested if not url.startswith(bare)}
        wanted = true_requests(web, **options)
        # Until it is adopted, the twin is an outside site, whose links `--external` checks.
        assert requested >= wanted if options["external"] else requested == wanted, seed


def test_the_default_pace_is_one_request_at_a_time_and_a_second_between():
    for seed in range(50):
        web = random_web(seed)
        run = Simulation(web, seed).run()
        check_manners(run.log, robots=web.robots, delay=1, connections=1)
        assert max(run.requested.values()) == 1


def test_a_page_limit_is_exact_and_cuts_at_the_same_place_in_any_order():
    for seed in seeds(120):
        web, limit = random_web(seed, is_plain=True), seed % 30 + 1
        options = {"max_pages": limit, "delay": 0, "connections": 8}
        calm = Simulation(web, 1).run(**options)
        rough = Simulation(web, 2, trouble=0.3).run(**options)
        assert len(calm.depths) == min(limit, len(true_depths(web))), seed
        assert sum(hit.url in web.links for hit in calm.log) == len(calm.depths)
        assert calm.rows == rough.rows, seed


@pytest.mark.parametrize(("limit", "first"), [(None, [20_000, 19_999]), (3, [0, 1])])
def test_a_huge_level_is_fetched_as_found_unless_a_limit_cuts_it(limit, first):
    origin = "https://wide.test"
    pages = [f"{origin}/{n}" for n in reversed(range(20_001))]
    web = Web([f"{origin}/"], {origin: ""}, {f"{origin}/": pages} | dict.fromkeys(pages, ()))
    run = Simulation(web, 0).run(delay=0, max_pages=limit, follow_traps=True)
    assert [hit.target for hit in run.log[2:4]] == [f"/{n}" for n in first]
    assert len(run.depths) == (limit or len(web.links))


def chain(origin, length):
    return {f"{origin}/{n or ''}": [f"{origin}/{n + 1}"] for n in range(length)}


def test_one_site_never_waits_for_another():
    slow, quick = "https://slow.test", "https://quick.test"
    robots = {slow: "User-agent: *\nCrawl-delay: 1000", quick: ""}
    web = Web([f"{slow}/", f"{quick}/"], robots, chain(slow, 3) | chain(quick, 30))
    log = Simulation(web, 0).run().log
    assert max(hit.began for hit in log if hit.origin == quick) < 1000 < log[-1].began


def test_robots_txt_is_read_again_after_a_day():
    origin = "https://long.test"
    web = Web([f"{origin}/"], {origin: "User-agent: *\nCrawl-delay: 10000"}, chain(origin, 12))
    log = Simulation(web, 0).run().log
    first, second = (hit for hit in log if hit.target == "/robots.txt")
    assert 86400 <= second.began - first.ended < 86400 + 20000


@pytest.mark.parametrize("seed", range(4))
def test_the_same_judge_passes_a_real_servers_log(serve, crawl, seed):
    web, rng, servers = random_web(seed, is_plain=True), random.Random(seed), {}
    for number, origin in enumerate([*web.robots, "https://stranger.test"], start=1):
        servers[origin] = serve({}, f"127.0.0.{number}")

    def real(url):
        origin, _, path = url.partition(".test")
        return servers[f"{origin}.test"].origin + path

    def route(url, reply):
        origin, _, path = url.partition(".test")
        first = [Reply(status=502)] * (rng.random() < 0.1)
        servers[f"{origin}.test"].routes[path] = [*first, replace(reply, wait=rng.random() / 50)]

    robots = {real(o): rules.replace(": 3", ": 0.04") for o, rules in web.robots.items()}
    for origin in web.robots:
        route(f"{origin}/robots.txt", text(robots[real(origin)]))
    for url, targets in web.links.items():
        route(url, Reply(page(*map(real, targets))))
    for url, target in web.redirects.items():
        route(url, redirect(real(target)))
    site = crawl(map(real, web.starts), delay=0.02, workers=seed % 3)
    check_manners([hit for s in servers.values() for hit in s.log], robots=robots, delay=0.02)
    depths = {row.url: row.depth for row in site.pages() if row.status == 200}
    assert depths == {real(url): depth for url, depth in true_depths(web).items()}


@pytest.mark.parametrize(
    ("target", "began", "origin", "complaint"),
    [
        ("/a", 0.5, "http://a.test", "before robots.txt"),
        ("/a", 1.5, "http://a.test", "after only"),
        ("/no", 9, "http://a.test", "disallowed"),
        ("/a", 9, "http://b.test", "off-site"),
        ("/a", 3, "http://a.test", "during a pause"),
        ("/robots.txt", 0.5, "http://a.test", "too many at once"),
    ],
)
def test_the_judge_finds_each_kind_of_rudeness(target, began, origin, complaint):
    first = Hit("http://a.test", "/robots.txt", {}, 0, 1)
    log = [first, Hit(origin, target, {}, began, began + 1)]
    robots = {"http://a.test": "User-agent: *\nDisallow: /no"}
    with pytest.raises(AssertionError, match=complaint):
        check_manners(log, robots=robots, delay=1, pauses=[(first, 5)])
