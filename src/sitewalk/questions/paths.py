"""Names for URLs that stay the same when a site is served from another host or port."""

from collections.abc import Callable

from sitewalk.store.reader import Reader
from sitewalk.urls.parts import bare_site_of, origin_of
from sitewalk.urls.roots import Roots


def are_of_one_site_each(*readers: Reader) -> bool:
    return all(len(set(map(bare_site_of, each.plan.starts))) <= 1 for each in readers)


def path_namer(reader: Reader, other: Reader) -> Callable[[str], str]:
    """If both crawls are of one site each, the URLs of `reader`'s site lose their origin."""
    if not are_of_one_site_each(reader, other):
        return str
    # Where a start URL lands is the site proper, and its other spellings only redirect there.
    origin = origin_of(reader.home())
    # What lies beside a folder on its host is another site.
    root = Roots(reader.folders).root_of(reader.home()) or f"{origin}/"
    return lambda url: url.removeprefix(origin) if f"{url}/".startswith(root) else url
