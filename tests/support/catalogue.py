"""A shop with paged lists and a page for each item, and all that makes such a site awkward."""

import json

from tests.support.server import Reply, redirect

# In the lists' order, which neither the items' URLs nor the lists' own have.
ITEMS = [31, 4, 15, 92, 6, 53, 5]
LISTS = ["/shop", "/shop?after=zz", "/shop?after=aa"]
MOVED, GONE, UNPRICED, UNLINKED = 4, 92, 6, 53


def card(n):
    tags = "".join(f"<span class=tag>{tag}</span>" for tag in tags_of(n))
    href = f"/old/{n}" if n == MOVED else f"item/{n}"
    title = f"Item {n}" if n == UNLINKED else f"<a href='{href}#top'>Item {n}</a>"
    return f"<div class=card><h2>{title}</h2>{tags}<b class=stock>{n},000</b></div>"


def tags_of(n):
    return ["red", "very large"][: n % 3]


def price_of(n):
    return None if n in (GONE, UNPRICED, UNLINKED) else f"{n}.500"


def listing(items, following=None):
    onward = f"<a class=next href='{following}'>Next</a>" if following else ""
    menu = "<nav><a href=/about>About</a><a href='/shop?sort=name'>By name</a></nav>"
    return f"<html lang=en><h1>Shop</h1>{menu}{''.join(map(card, items))}{onward}"


def item_page(n):
    offers = [{"@type": "Offer", "price": price_of(n)}] if price_of(n) else []
    data = {"@graph": [{"@type": "WebPage"}, {"@type": "Product", "offers": offers}]}
    related = card(5).replace("item/", "/item/")
    return (
        f"<script type=application/ld+json>{json.dumps(data)}</script><h1>All about {n}</h1>"
        f"<a class=maker href=/maker/{n % 2}>Maker</a><aside>{related}</aside>"
    )


def catalogue():
    routes = {f"/item/{n}": item_page(n) for n in ITEMS}
    for at, path in enumerate(LISTS):
        routes[path] = listing(ITEMS[3 * at : 3 * at + 3], *LISTS[at + 1 : at + 2])
    return routes | {
        "/shop?sort=name": listing(sorted(ITEMS)),
        "/about": "<h1>About</h1>",
        "/maker/0": "<h1>Even</h1>",
        "/maker/1": "<h1>Odd</h1>",
        f"/old/{MOVED}": redirect(f"/item/{MOVED}", 301),
        f"/item/{GONE}": Reply("<h1>Not found</h1>", 404),
    }
