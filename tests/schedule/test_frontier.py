"""What the frontier promises, on simulated sites."""

import random
from itertools import pairwise

import pytest

import sitewalk
from sitewalk.schedule import known, queues
from tests.schedule.test_simulation import check_findings, random_options
from tests.support.random_web import Web, random_web, true_depths, true_requests
from tests.support.running import query
from tests.support.seeds import seeds
from tests.support.server import redirect
from tests.support.simulation import Simulation

SITE = "https://a.test"
FAST = {"delay": 0, "connections": 8}


def web_of(links, seconds=()):
    """Each page is named by a word, and links to the words of its text. Most answer in a second."""
    urls = {name: f"{SITE}/{name}" for name in {*links, *" ".join(links.values()).split()}}
    return Web(
        [urls["start"]],
        {SITE: ""},
        {url: [urls[each] for each in links.get(name, "").split()] for name, url in urls.items()},
        seconds={url: dict(seconds).get(name, 1) for name, url in urls.items()},
    )


def depths(run):
    return {url.removeprefix(f"{SITE}/"): depth for url, depth in run.depths.items()}


@pytest.fixture
def little_memory(monkeypatch):
    monkeypatch.setattr(known, "CAPACITY", 3)
    monkeypatch.setattr(queues, "WIDEST_WINDOW", 2)


SHORTCUT = {"start": "slow a", "a": "b", "b": "c", "c": "d", "d": "e", "e": "f", "slow": "c"}


def test_nothing_waits_for_a_slow_page_and_its_shorter_way_lowers_the_depths():
    run = Simulation(web_of(SHORTCUT, {"slow": 100}), 0).run(**FAST)
    assert max(hit.began for hit in run.log) < 50
    assert depths(run) == {"start": 0, "slow": 1, "a": 1, "b": 2, "c": 2, "d": 3, "e": 4, "f": 5}
    assert max(run.requested.values()) == 1


def test_a_shorter_way_revives_what_the_depth_had_skipped():
    run = Simulation(web_of(SHORTCUT, {"slow": 100}), 0).run(**FAST, depth=4)
    assert [hit.target for hit in run.log if hit.began > 50] == ["/e"]
    assert (f"{SITE}/f", "skipped", None, 5, "depth") in run.rows


def test_the_shallowest_goes_first():
    web = web_of(
        {"start": "slow a", "a": "b", "b": "c1 c2 c3 c4 c5 c6 c7 c8 c9", "slow": "near"},
        {"slow": 5.5},
    )
    targets = [hit.target for hit in Simulation(web, 0).run(delay=0, connections=2).log]
    assert targets.index("/near") < targets.index("/c9")


def test_the_next_page_of_a_list_goes_before_its_items():
    web = web_of({"start": "list1", "list1": "post1 post2 list2", "list2": "post3"})
    targets = [hit.target for hit in Simulation(web, 0).run().log]
    assert targets[2:] == ["/list1", "/list2", "/post1", "/post2", "/post3"]


def test_images_go_beside_the_pages():
    web = web_of({"start": "a", "a": "b", "b": "c", "c": "d"})
    web.images[f"{SITE}/start"], web.files[f"{SITE}/x.png"] = [f"{SITE}/x.png"], "image/png"
    targets = [hit.target for hit in Simulation(web, 0).run(images=True).log]
    assert targets.index("/x.png") < targets.index("/b")


@pytest.mark.usefixtures("little_memory")
def test_with_next_to_no_memory_the_file_gives_the_same_crawl():
    for seed in seeds(100, first=1000):
        web, rng = random_web(seed), random.Random(seed)
        options = random_options(rng)
        run = Simulation(web, seed, trouble=0.1).run(**FAST, **options, killed_after=seed % 40)
        check_findings(run.run(), web, options, seed)


@pytest.mark.usefixtures("little_memory")
def test_a_page_limit_cuts_any_web_at_the_same_place():
    for seed in seeds(80, first=2000):
        web, rng = random_web(seed), random.Random(seed)
        options = {**FAST, **random_options(rng), "max_pages": seed % 30 + 1}
        calm, rough = (
            Simulation(web, 1).run(**options),
            Simulation(web, 2, trouble=0.3).run(**options),
        )
        assert calm.rows == rough.rows, seed
        assert len(calm.depths) == min(options["max_pages"], len(true_depths(web, **options))), seed


def test_a_page_limit_cuts_one_site_at_the_same_place_however_often_it_is_resumed():
    for seed in seeds(60, first=3000):
        web, limit = random_web(seed, is_plain=True), seed % 20 + 2
        web.starts = web.starts[:1]
        once = Simulation(web, 1).run(**FAST, max_pages=limit)
        often = Simulation(web, 2).run(**FAST, max_pages=limit // 2, max_time=3)
        assert often.run(killed_after=3).run(max_pages=limit).rows == once.rows, seed


def test_widening_any_options_gives_the_crawl_that_they_would_have_given():
    for seed in seeds(120, first=4000):
        web, rng = random_web(seed), random.Random(seed)
        wide = random_options(rng) | {"max_pages": None, "exclude": []}
        narrow = {
            name: value and rng.random() < 0.5 for name, value in wide.items() if value is True
        }
        narrow |= rng.choice([{"depth": 0}, {"max_pages": 4}, {"exclude": "*1"}, {}])
        twice = Simulation(web, seed).run(**FAST, **wide | narrow).run(**wide)
        assert twice.rows == Simulation(web, seed).run(**FAST, **wide).rows, seed
        assert twice.requested.keys() == true_requests(web, **wide), seed


def test_narrowing_judges_what_is_queued():
    run = Simulation(web_of({"start": "a b1 b2", "a": "c"}), 0).run(max_time=3.5)
    assert query(run.file, "SELECT count(*) FROM pages WHERE state = 'queued'") == [(3,)]
    run.run(exclude="/b*", depth=1)
    assert [row[-1] for row in run.rows] == [None, "excluded", "excluded", "depth", None]


def test_resuming_reads_no_more_of_a_large_file_than_a_window(monkeypatch):
    names = " ".join(f"p{n}" for n in range(4000))
    run = Simulation(web_of({"start": names}), 0).run(max_time=20)
    loaded = []
    monkeypatch.setattr(
        known.KnownUrls,
        "add",
        lambda self, row, add=known.KnownUrls.add: loaded.append(row) or add(self, row),
    )
    before = len(run.log)
    assert len(run.run(max_time=5).log) > before and len(loaded) <= queues.WIDEST_WINDOW + 1


def test_each_request_is_logged_with_its_start_and_its_length():
    run = Simulation(random_web(7), 7, trouble=0.3).run(**FAST)
    logged = query(run.file, "SELECT url, began_at FROM requests")
    assert sorted(logged) == sorted((hit.url, hit.began) for hit in run.log)


def test_a_redirect_loop_that_is_no_longer_wanted_is_left_alone(serve, fates):
    server = serve({"/": "<a rel=nofollow href=/a>", "/a": redirect("/b"), "/b": redirect("/b")})
    fates(server, "a.db")
    with sitewalk.crawl(server.url, "a.db", obey_nofollow=True, max_time=20) as site:
        assert site.finished


@pytest.mark.parametrize("seconds", [0.001, 1000])
def test_a_link_reaches_a_page_that_too_many_redirects_lead_to(seconds):
    web = web_of({"start": "r0 a", "a": "r21"}, {"a": seconds})
    web.redirects = {f"{SITE}/r{n}": f"{SITE}/r{n + 1}" for n in range(21)}
    assert depths(Simulation(web, 0).run(**FAST))["r21"] == 2


def test_listed_pages_do_not_make_a_trap_of_the_clicks_beside_them():
    names = [f"a{n:020}" for n in range(1200)]
    web = web_of({"start": names[0]} | dict(pairwise(names[:9])), dict.fromkeys(names[:9], 90))
    web.sitemaps[f"{SITE}/sitemap.xml"] = listed = [f"{SITE}/{name}" for name in names[9:]]
    web.links |= dict.fromkeys(listed, ())
    assert depths(Simulation(web, 0).run(**FAST, sitemaps=True))[names[8]] == 9


def test_subdomains_share_one_order_under_a_page_limit():
    hosts = [f"https://s{n}.a.test" for n in range(30)]
    links = {f"{SITE}/": [f"{host}/{n}" for host in hosts for n in range(2)]}
    links |= {url: [f"{url}/deep"] for url in links[f"{SITE}/"]}
    web = Web([f"{SITE}/"], dict.fromkeys([SITE, *hosts], ""), links)
    run = Simulation(web, 0, trouble=0.2).run(**FAST, subdomains=True, max_pages=22)
    assert run.depths.keys() == {f"{SITE}/", *links[f"{SITE}/"][:21]}
