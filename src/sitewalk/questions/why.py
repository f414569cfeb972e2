"""Why one URL is as it is, and how the crawl came to it."""

from functools import cache, partial

from sitewalk.errors import InputError
from sitewalk.questions.click_paths import ClickPaths
from sitewalk.records import Explanation
from sitewalk.store.queries import one_url, referrers
from sitewalk.store.reader import Reader
from sitewalk.urls.resolving import try_resolve
from sitewalk.urls.routes import route_in
from sitewalk.urls.typed import typed_url


def why(reader: Reader, typed: str) -> Explanation:
    url = find_url(reader, typed)
    fate = one_url.fate_of(reader, url)
    detail = fate.detail or (f"it answered {fate.status}" if fate.status else None)
    paths = ClickPaths(reader, cache(partial(referrers.nearest, reader)))
    path = [reader.url_of(id) for id in paths.path(fate.id)]
    linked_from = one_url.referrers(reader, fate.id)
    return Explanation(url, fate.state, fate.reason, detail, path, linked_from)


def find_url(reader: Reader, typed: str) -> str:
    """The crawl's URL that the user means. A bare path is looked for on the start sites."""
    if typed.startswith("file:") and reader.id_of(typed) is not None:  # a saved page
        return typed
    if typed.startswith(("/", "#/", "#!/")):
        spellings = [try_resolve(typed, home) for home in reader.landings().values()]
    else:
        spellings = [typed_url(typed), try_resolve(f"http://{typed}")]
    routes = [""]
    if reader.plan.settings.render:  # an `id` in a route names an item, or else a heading
        routes = [route_in(typed)[0], route_in(typed, ids_are_places=True)[0]]
    urls = [url + route for route in routes for url in spellings if url] or [typed]
    for url in urls:
        if reader.id_of(url) is not None:
            return url
    raise InputError(
        f"The crawl never met {urls[0]}: no page that it fetched links there. "
        "`sitewalk pages` lists the URLs that it did meet."
    )
