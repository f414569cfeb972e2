"""On random sites with random traps, the crawl ends and has every real page."""

import random
from itertools import product
from urllib.parse import quote, urlencode

import pytest

from tests.support.endless import (
    NOINDEX,
    PASSWORD,
    SITES,
    TRAPS,
    Real,
    noise,
    prose,
    query_of,
    word,
)
from tests.support.random_web import Web
from tests.support.seeds import seeds
from tests.support.server import Reply, page
from tests.support.simulation import Simulation

SITE = "https://site.test"
SMALL_TRAPS = [name for name, (*_, most) in TRAPS.items() if most <= 400]
SMALL_SITES = [name for name, ((*_, real), most) in SITES.items() if len(real) + most <= 500]


class RandomApplication:
    """Articles that link at random, each with some views. Traps and other sites hang off them."""

    def __init__(self, rng):
        count = rng.randint(20, 120)
        spell = rng.choice(["/{word}", "/posts/{n}", "/index.php?id={word}", "/2024/05/{word}/"])
        self._articles = ["/", *(spell.format(n=n, word=word(n)) for n in range(1, count))]
        self._links = {target: rng.sample(self._articles, 2) for target in self._articles}
        for n, target in enumerate(self._articles[1:], 1):
            self._links[rng.choice(self._articles[:n][-4:])].append(target)
        self._views = rng.sample(["print=yes", "do=edit", "reply=7", "sort=name", "sort=date"], 3)
        self._hint = rng.choice(["", NOINDEX, '<link rel="canonical" href="{}">'])
        self._routes, self.real, self.waste = {}, {"": Real(self._articles)}, 600
        for name in rng.sample(SMALL_TRAPS, 2):
            self._mount(rng, *TRAPS[name])
        (entrance, route, real), most = SITES[rng.choice(SMALL_SITES)]
        self.real[self._mount(rng, entrance, route, most)] = real

    def __call__(self, target):
        if route := self._routes.get(folder := target[:3]):
            return _moved_to(folder, route(target[3:]))
        if target.startswith("/login"):
            return page("/", title="Log in", extra=PASSWORD)
        article = max((each for each in self._articles if target.startswith(each)), key=len)
        joint = "&" if "?" in target else "?"
        views = [f"{target}{joint}{view}" for view in self._views if view not in target]
        hint = "" if target == article else self._hint.format(article)
        login = f"/login?next={quote(target, '')}"
        title = word(self._articles.index(article))
        extra = hint + prose(article) + noise()
        return page(*self._links[article], *views, login, title=title, extra=extra)

    def _mount(self, rng, entrance, route, most):
        folder = f"/_{'abc'[len(self._routes)]}"
        self._routes[folder] = route
        self._links[rng.choice(self._articles)].append(folder + entrance)
        self.waste += 2 * most
        return folder


def _moved_to(folder, reply):
    if isinstance(reply, Reply):
        headers = {name: folder + location for name, location in reply.headers.items()}
        return Reply(status=reply.status, headers=headers)
    return reply.replace('href="/', f'href="{folder}/')


@pytest.mark.parametrize(("connections", "allowances"), [(1, 1), (16, 2)])
def test_filters_lose_no_product_and_cost_only_a_sample(connections, allowances):
    (entrance, route, real), most = SITES["shop"]
    run = Simulation(Web([SITE + entrance], {SITE: ""}, programs={SITE: route}), 4)
    run.run(delay=0, connections=connections)
    assert not real.missing_from(hit.target for hit in run.log)
    assert len(run.log) <= len(real) + allowances * most


ALBUMS = [word(n).lower().replace(" ", "") for n in range(20)]
PHOTOS = ["front", "back", "left", "right", "top", "inside"]
TOOLBAR = {"sort": ["name", "date"], "view": ["grid", "list"], "size": ["small", "large"]}


def albums(target):
    """Each has a toolbar. Its photos link to their neighbours and back, in the toolbar's state."""
    if target == "/":
        return page("/g", title="Home", extra=prose(target))
    if target == "/g":
        return page(*(f"/g?album={each}" for each in ALBUMS), title="Albums", extra=prose(target))
    chosen = dict(query_of(target))
    photo, album = chosen.pop("photo", None), chosen["album"]
    state = {"album": album} | {name: values[0] for name, values in TOOLBAR.items()} | chosen
    if photo:
        at = PHOTOS.index(photo)
        near = [each for each in PHOTOS if abs(PHOTOS.index(each) - at) == 1]
        others = [*(state | {"photo": each} for each in near), chosen]
        n = ALBUMS.index(album) * len(PHOTOS) + at
        title, picture = f"Photo {n}", f'<img src="/{n}.jpg">'
    else:
        others = [chosen | {name: each} for name, values in TOOLBAR.items() for each in values]
        others.append(state | {"photo": PHOTOS[0]})
        title, picture = album, ""
    return page(*(f"/g?{urlencode(each)}" for each in others), title=title, extra=picture)


def test_a_fruitless_toolbar_does_not_cut_the_pages_that_carry_its_state():
    run = Simulation(Web([f"{SITE}/"], {SITE: ""}, programs={SITE: albums}), 0)
    run.run(delay=0, connections=1)
    queries = [dict(query_of(hit.target)) for hit in run.log]
    photos = {(each["album"], each["photo"]) for each in queries if "photo" in each}
    assert photos == set(product(ALBUMS, PHOTOS))


@pytest.mark.parametrize("seed", seeds(16))
def test_the_crawl_ends_and_has_every_real_page(seed):
    rng = random.Random(seed)
    site = RandomApplication(rng)
    most = site.waste + sum(map(len, site.real.values()))
    run = Simulation(Web([f"{SITE}/"], {SITE: ""}, programs={SITE: site}), seed, trouble=0.02)
    options = {"delay": 0, "connections": rng.choice([1, 8]), "max_pages": rng.choice([None, 9999])}
    for _ in range(2):
        run.run(**options, killed_after=rng.randint(1, 200))
    run.run(killed_after=most)
    assert {state for _, state, *_ in run.rows} == {"fetched", "skipped"}
    for folder, real in site.real.items():
        assert not real.missing_from(hit.target.removeprefix(folder) for hit in run.log)
