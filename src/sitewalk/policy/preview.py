"""`--site-url`: a preview's pages may link to where the site will be published."""

from collections.abc import Callable

from sitewalk.plan import Plan
from sitewalk.urls.parts import origin_of, path_of
from sitewalk.urls.resolving import resolve


def public_folder(site_url: str) -> str:
    """`/docs` for `https://a.test/docs/`, and nothing for a whole site."""
    return path_of(site_url).removesuffix("index.html").rstrip("/")


def preview_mapper(plan: Plan) -> Callable[[str], str]:
    """A function that turns a URL under the public address into the crawled site's own."""
    if plan.settings.site_url is None:
        return str
    folder, origin = public_folder(plan.settings.site_url), origin_of(plan.starts[0])
    public, preview = _roots(plan.settings.site_url, plan.starts[0])
    # What a URL begins with, less its scheme, and what takes its place. The first that fits counts.
    swaps = [(public, preview), (origin + folder, preview)]
    if preview not in (origin, public):  # the rest of the public site is no part of this preview
        swaps += [(f"{origin}/sitemap.xml", f"{preview}/sitemap.xml")]
        swaps += [(origin, public.removesuffix(folder))]
    swaps = [(prefix.partition("://")[2], replacement) for prefix, replacement in swaps]

    def to_preview(url: str) -> str:
        address = url.partition("://")[2]
        for prefix, replacement in swaps:
            rest = address.removeprefix(prefix)
            if rest != address and rest[:1] in ("", "/", "?"):
                return resolve(replacement + rest) or url
        return url

    return to_preview


def public_mapper(plan: Plan) -> Callable[[str], str]:
    """The other way round."""
    if plan.settings.site_url is None:
        return str
    public, preview = _roots(plan.settings.site_url, plan.starts[0])
    return lambda url: public + url.removeprefix(preview) if url.startswith(f"{preview}/") else url


def usual_sitemap(plan: Plan, origin: str) -> str:
    """Where to look if robots.txt names none."""
    if plan.settings.site_url and origin == origin_of(plan.starts[0]):
        return f"{_roots(plan.settings.site_url, plan.starts[0])[1]}/sitemap.xml"
    return f"{origin}/sitemap.xml"


def _roots(site_url: str, start: str) -> tuple[str, str]:
    """The two addresses of one folder. A preview is served under that folder, or from its root."""
    folder = public_folder(site_url)
    is_under = f"{path_of(start)}/".startswith(f"{folder}/")
    return origin_of(site_url) + folder, origin_of(start) + (folder if is_under else "")
