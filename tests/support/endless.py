"""Endless spaces, and large sites that resemble them. Each maps a request's target to HTML."""

import datetime
import itertools
import random
import re
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from tests.support.server import Reply, page, redirect, text

_fresh_ids = (f"{n * 0x9E3779B97F4A7C15F39CC0605CEDC835 % 2**128:032x}" for n in itertools.count(1))
_visits = itertools.count(1)
NOINDEX = '<meta name="robots" content="noindex">'
PASSWORD = '<form method="post"><input type="password" name="p"></form>'
WRONG_CANONICAL = '<link rel="canonical" href="/all">'
SPREADSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FILTERS = {
    name: [f"{name[0]}{letter}" for letter in "aeiou"]
    for name in ("colour", "size", "brand", "fabric", "price", "origin")
}


def word(n):
    return "q" + str(n).translate(str.maketrans("0123456789", "ghijklmnop"))


def prose(seed):
    rng = random.Random(seed)
    return f"<p>{' '.join(word(rng.randrange(40)) for _ in range(30))}</p>"


def hex_id(n):
    return f"{random.Random(n).getrandbits(128):032x}"


def numbers(target):
    return [int(each) for each in re.findall(r"(?<=[=/])-?\d+", target)]


def noise():
    return f"<p>Took {random.random():.4f} ms. You are visitor {next(_visits)}.</p>"


def query_of(target):
    return parse_qsl(urlsplit(target).query, keep_blank_values=True)


# Traps.


def years(target):
    if target.startswith("/login"):
        return page(title="Log in", extra=PASSWORD)
    (year,) = numbers(target)
    others = [f"/cal?y={year - 1}", f"/cal?y={year + 1}", f"/login?next={quote(target, '')}"]
    return page(*others, title=f"Calendar {year}", extra=noise())


def logins(target):
    here = quote(target, "")
    return page(f"/login?next={here}", f"/register?next={here}", title=target[1:6])


def months(target):
    if target.endswith(".ics"):
        return text("")
    year, month, *day = numbers(target)
    at = year * 12 + month - 1
    others = [f"/cal/{n // 12}/{n % 12 + 1:02}" for n in (at - 12, at - 1, at + 1, at + 12)]
    days = [f"/cal/{year}/{month:02}/{d:02}" for d in range(1, 29) if not day]
    return page(*others, *days, f"/cal/{year}-{month:02}.ics", title=f"Events {month}/{year}")


def days(target):
    day = datetime.date.fromisoformat(target[-10:])
    others = (day + datetime.timedelta(step) for step in (-7, -1, 1, 7))
    links = (f"/cal?view={view}&date={other}" for other in others for view in ("day", "week"))
    return page(*links, title=f"{day:%A %d %B %Y}")


def tags(target):
    chosen = target.removeprefix("/tags/").split("+")
    more = [f"{target}+{word(n)}" for n in range(8) if word(n) not in chosen]
    return page(*more, *(f"/tags/{word(n)}" for n in range(8)), title=f"Tagged {' '.join(chosen)}")


def variants(target):
    head = f'<link rel="canonical" href="/v">{prose(target)}'
    return page(f"/v?variant={sum(numbers(target)) + 1}", title="Variants", extra=head)


def random_words(_):
    names = ("".join(random.choices("abcdefghijklmnopqrstuvwxyz", k=9)) for _ in range(3))
    return page(*(f"/maze/{name}" for name in names), title="Maze")


def relative_menu(_):
    return page("about/", "news/", "shop/", "help/", "team/", title="Welcome", extra=prose(1))


def relative_files(_):
    return page(*(f"{name}/index.html" for name in ("about", "news", "shop")), extra=noise())


def redirected_years(target):
    if "view" not in target:
        return redirect(f"/cal/view?y={numbers(target)[0]}")
    return page(
        f"/cal?y={numbers(target)[0] + 1}", extra=f"<table><tr><td>{random.random():.3f} ms"
    )


def echoing_files(target):
    menu = (f"{word(n)}/index.html" for n in range(8))
    return page(*menu, extra=f'<meta property="og:url" content="{target}">')


# Each with its entrance, and the most requests that it may cost.
TRAPS = {
    "years with a login": ("/cal?y=2026", years, 300),
    "login and register": ("/login?next=/", logins, 60),
    "growing path": ("/e/", lambda _: page("www.example.test/x/"), 10),
    "relative menu": ("/e/", relative_menu, 150),
    "counter": ("/next/1", lambda at: page(numbers(at)[0] + 1, title=at, extra=noise()), 1100),
    "relative files": ("/e/index.html", relative_files, 200),
    "echoing files": ("/e/index.html", echoing_files, 400),
    "redirected years": ("/cal?y=2026", redirected_years, 300),
    "months": ("/cal/2026/12", months, 2500),
    "days": ("/cal?view=day&date=2026-12-25", days, 2000),
    "tags": (f"/tags/{word(0)}", tags, 400),
    "variants of a canonical": ("/v", variants, 30),
    "random words": ("/maze/start", random_words, 1100),
    "repeated parameter": ("/s?k=1", lambda at: page(f"{at}&k=1"), 10),
    "token": ("/a", lambda _: page(*(f"/a?visit={next(_fresh_ids)}" for _ in range(2))), 150),
}


# Sites with real pages. Each gives its entrance, its route, and the targets that must be fetched.


class Real(set):
    def missing_from(self, targets):
        return self - set(targets)


class RealInAnySession(set):
    def missing_from(self, targets):
        return self - {name for each in targets for name in re.findall(r"/q[g-p]+\b", each)}


def shop(*, has_pages):
    """200 products behind six filters, which combine in any order."""
    rng = random.Random(5)
    products = [{name: rng.choice(each) for name, each in FILTERS.items()} for _ in range(200)]

    def route(target):
        if target.startswith("/product/"):
            return page("/shop", title=f"Product {numbers(target)[0]}", extra=noise())
        chosen = dict(query_of(target))
        number = int(chosen.pop("page", 1))
        found = [n for n, each in enumerate(products) if chosen.items() <= each.items()]
        others = [chosen | {name: value} for name, each in FILTERS.items() for value in each]
        if has_pages and len(found) > number * 20:
            others.append(chosen | {"page": number + 1})
        shown = [f"/product/{n}" for n in found[number * 20 - 20 : number * 20]]
        said = f"<p>These are all our products that match your choice of {chosen}</p>"
        links = (f"/shop?{urlencode(each)}" for each in others)
        return page(*links, *shown, title="Shop", extra=said)

    return "/shop", route, Real(f"/product/{n}" for n in range(200))


def talks():
    def route(target):
        if target == "/talks":
            return page(*(f"/talk?session_id={n}" for n in range(300)), title="Talks")
        return page("/talks", title=f"Talk {numbers(target)[0]}", extra=prose(target))

    return "/talks", route, Real(f"/talk?session_id={n}" for n in range(300))


def lists_of_items(item, length=1200):
    def route(target):
        if "page=" not in target:
            return page("/list?page=1", title="Item")
        (n,) = numbers(target)
        return page(item(n), f"/list?page={min(n + 1, length)}", title="List")

    return "/list?page=1", route, Real(item(n) for n in range(1, length + 1))


def list_without_end():
    """The pages after the tenth are empty, and still link to the next."""

    def route(target):
        (n,) = numbers(target)
        if target.startswith("/item"):
            return page(title=f"Item {n}")
        items = (f"/item/{each}" for each in range(n * 5, n * 5 + 5) if n <= 10)
        return page(*items, f"?page={n + 1}", title=f"Page {n}")

    return "/list?page=1", route, Real(f"/item/{n}" for n in range(5, 55))


def forum(*, pages_linked):
    """Lists after the first are noindex. The front page has the first 30 lists' threads too."""

    def route(target):
        if target == "/forum":
            return page("?page=2", *(f"/thread/{n}" for n in range(150)), title="Forum")
        (n,) = numbers(target)
        if target.startswith("/thread"):
            return page(title=f"About {word(n)}", extra=prose(n))
        threads = "".join(f'<a href="/thread/{t}">{word(t)}</a>' for t in range(n * 5, n * 5 + 5))
        lists = (f"?page={each}" for each in range(2, min(n + pages_linked, 80) + 1))
        return page(*lists, title="Forum", extra=NOINDEX + threads)

    return "/forum", route, Real(f"/thread/{n}" for n in range(405))


def archive():
    """Months link to their neighbours without end. Six years in the middle are empty."""
    posts = {at: f"/post/{at}" for at in range(2005 * 12, 2026 * 12) if not 2012 <= at / 12 < 2018}

    def route(target):
        if target.startswith("/post"):
            return page(title="A post", extra=prose(target))
        year, month = numbers(target)
        at = year * 12 + month - 1
        others = [f"/archive/{n // 12}/{n % 12 + 1:02}" for n in (at - 1, at + 1)]
        return page(*others, *filter(None, [posts.get(at)]), title=f"{year}-{month}")

    return "/archive/2025/12", route, Real(posts.values())


def chain(content, length=1200):
    def route(target):
        (n,) = numbers(target)
        return content(n) + page(min(n + 1, length))

    return "/day/1", route, Real(f"/day/{n}" for n in range(1, length + 1))


def listed(spell, answer, count=150):
    targets = [spell.format(n=n, id=hex_id(n)) for n in range(count)]

    def route(target):
        return page(*targets, title="All") if target == "/all" else answer(target)

    return "/all", route, Real(targets)


def article(head):
    return lambda at: page(title=word(numbers(at)[-1]), extra=head + prose(at))


def long_articles(hint):
    """Each has three pages under one title."""

    def answer(target):
        first = target.partition("?")[0]
        head = hint.format(first) if "?" in target else ""
        return page("?page=2", "?page=3", title=word(numbers(first)[0]), extra=head + prose(target))

    entrance, route, firsts = listed("/story/{n}", answer)
    return (
        entrance,
        route,
        Real(each + more for each in firsts for more in ("", "?page=2", "?page=3")),
    )


def items_with_tabs():
    entrance, route, items = listed(
        "/i/{id}/about", lambda _: page("about", "photos", title="Item")
    )
    return entrance, route, Real(items | {each.replace("about", "photos") for each in items})


def old_scans():
    def route(target):
        year, month = numbers(target)
        if target.startswith("/scan"):
            return page(title="Scan", extra=f'<img src="/{year}-{month}.png">')
        later = f"/paper/{year + month // 12}/{month % 12 + 1:02}"
        return page(f"/scan/{year}/{month:02}", *[later] * (year < 1970), title="Paper")

    scans = (f"/scan/{year}/{month:02}" for year in range(1950, 1970) for month in range(1, 13))
    return "/paper/1950/01", route, Real(scans)


def lookalikes():
    def route(target):
        items = (f"/item?id={n}" for n in range(1500) if target == "/item")
        return page(*items, title="Item", extra=NOINDEX if numbers(target) else "")

    return "/item", route, Real(f"/item?id={n}" for n in range(1500))


def sessions(spell, ids=_fresh_ids):
    """Each answer begins a new session. The 60 pages form a chain, and share a menu."""
    names = [word(n) for n in range(60)]

    def route(target):
        at = next((n for n, name in enumerate(names) if re.search(rf"/{name}\b", target)), 0)
        session = next(ids)
        links = (spell.format(name=name, id=session) for name in (*names[:4], *names[at : at + 2]))
        return page(*links, title=names[at], extra=prose(at) + noise())

    return f"/{names[0]}", route, RealInAnySession(f"/{name}" for name in names)


def wiki():
    """Real pages and their views share one script. Ten private pages are linked first."""

    def route(target):
        chosen = dict(query_of(target))
        n = int(chosen.get("id", "p0")[1:])
        views = [f"/wiki?id=p{n}&do={each}" for each in ("edit", "history", "login", "export")]
        if chosen.get("do") == "export":
            return redirect(f"/wiki?id=p{n}")
        if "do" in chosen or n >= 900:
            return page(*views, title=f"Page {n}", extra=NOINDEX + PASSWORD)
        others = (*range(900, 910), min(n + 1, 99))
        return page(*(f"/wiki?id=p{each}" for each in others), *views, title=f"Page {n}")

    return "/wiki", route, Real(f"/wiki?id=p{n}" for n in range(1, 100))


# Each with the most requests that it may cost beyond its real pages.
SITES = {
    "shop": (shop(has_pages=True), 900),
    "shop without pages": (shop(has_pages=False), 900),
    "talks": (talks(), 5),
    "hex ids in the path": (lists_of_items(lambda n: f"/item/{hex_id(n)}"), 1205),
    "hex ids in the query": (lists_of_items(lambda n: f"/list?id={hex_id(n)}"), 1205),
    "list without end": (list_without_end(), 150),
    "forum": (forum(pages_linked=1), 85),
    "forum with all pages linked": (forum(pages_linked=80), 85),
    "archive": (archive(), 12 * (datetime.date.today().year - 1990) + 160),
    "comic": (chain(lambda n: f'<title>Strip {n}</title><img src="/{n}.png">'), 5),
    "readings": (chain(lambda n: f"<table><tr><td>Rain<td>{n / 7:.2f} mm</table>"), 5),
    "diary": (chain(prose), 5),
    "later pages with noindex": (long_articles(NOINDEX), 5),
    "later pages with a canonical": (long_articles('<link rel="canonical" href="{}">'), 5),
    "old scans": (old_scans(), 250),
    "items with tabs": (items_with_tabs(), 5),
    "noindex articles": (listed("/view?cat=3&id={n}", article(NOINDEX)), 5),
    "wrong canonicals": (listed("/all?cat=3&id={n}", article(WRONG_CANONICAL)), 5),
    "office documents": (listed("/get?cat=3&id={n}", lambda _: Reply(type=SPREADSHEET)), 5),
    "listed lookalikes": (lookalikes(), 5),
    "session in the query": (sessions("/{name}?visit={id}"), 120),
    "session in the path": (sessions("/{name};jsessionid={id}"), 120),
    "session as a folder": (sessions("/s/{id}/{name}"), 120),
    "session of letters": (sessions("/{name}?s={id}", map(word, itertools.count(10**12))), 120),
    "session as a number": (sessions("/{name}?s={id}", itertools.count(1)), 120),
    "wiki": (wiki(), 250),
}
