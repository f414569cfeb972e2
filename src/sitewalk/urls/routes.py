"""Routes: fragments such as `#/guide` and `#!/guide`, for which a script shows another page.

Only a rendered crawl keeps them in its URLs. A route's *document* is the URL without it, and is all
that a server sees. A *place* is the part of a page that a link leads to, as in `#/guide#usage`.
"""

import re

from ada_url import join_url

_ROUTE = re.compile(r"#!?/[^#]*")
_ROOTS = ("#/", "#!/")  # they show what the document shows by itself
_INDEX_FILE = re.compile(r"/index\.html?$")


def document_of(url: str) -> str:
    return url.partition("#")[0]


def route_of(url: str) -> str:
    """With its `#`. It is empty if the URL has none."""
    return url[len(document_of(url)) :]


def has_route(href: str) -> bool:
    return _ROUTE.match(route_of(href)) is not None


def split_place(href: str) -> tuple[str, str]:
    """What names the page, and the place in it: all after the `#`, or after a route's second."""
    route = _ROUTE.match(route_of(href))
    end = len(document_of(href)) + (route.end() if route else 0)
    return href[:end], href[end + 1 :]


def route_in(href: str, *, ids_are_places: bool = False) -> tuple[str, str]:
    """The route of an href as a crawl spells it, and the place. Either may be empty.

    With `ids_are_places`, the place is written as docsify does: `#/guide?id=usage`.
    """
    if not has_route(href):
        return "", href.partition("#")[2]
    route, place = split_place(join_url("http://host/", route_of(href)))
    path, _, query = route_of(route).partition("?")
    parameters = [each for each in query.split("&") if each]
    if ids_are_places and (ids := [each for each in parameters if each.startswith("id=")]):
        place = ids[0].removeprefix("id=")
        parameters = [each for each in parameters if not each.startswith("id=")]
    route = f"{path}?{'&'.join(parameters)}" if parameters else path
    return "" if route in _ROOTS else route, place


def with_route_of(href: str, url: str) -> str:
    """`url` is what `href` resolves to, which has lost its fragment."""
    return url + route_in(href)[0]


def unfolded(url: str) -> str:
    """A route as if it were a path: `/app/?a=1#/list?b=2` gives `/app/list?a=1&b=2`."""
    document, mark, route = url.partition("#")
    if not mark:
        return url
    folder, _, own_query = document.partition("?")
    path, _, query = route.removeprefix("!").partition("?")
    address = _INDEX_FILE.sub("", folder).removesuffix("/") + path
    query = "&".join(filter(None, (own_query, query)))
    return f"{address}?{query}" if query else address
