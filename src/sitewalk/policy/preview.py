"""`--site-url`: a preview's pages may link to where the site will be published."""

from collections.abc import Callable

from sitewalk.model.plan import Plan
from sitewalk.model.urls import origin_of, path_of


def preview_mapper(plan: Plan) -> Callable[[str], str]:
    """A function that turns a URL under the public address into the crawled site's own."""
    if plan.settings.site_url is None:
        return str
    public, preview = _roots(plan.settings.site_url, plan.starts[0])
    # Where the public folder is the preview's root, `/folder/page` must be mapped too.
    rooted = origin_of(f"{preview}/") + path_of(f"{public}/").removesuffix("/")
    prefixes = [each.partition("://")[2] for each in (public, rooted) if each != preview]

    def to_preview(url: str) -> str:
        address = url.partition("://")[2]
        for prefix in prefixes:
            rest = address.removeprefix(prefix)
            if rest != address and rest[:1] in ("", "/", "?"):
                return preview + (rest if rest.startswith("/") else f"/{rest}")
        return url

    return to_preview


def public_mapper(plan: Plan) -> Callable[[str], str]:
    """The other way round."""
    if plan.settings.site_url is None:
        return str
    public, preview = _roots(plan.settings.site_url, plan.starts[0])
    return lambda url: public + url.removeprefix(preview) if url.startswith(f"{preview}/") else url


def _roots(site_url: str, start: str) -> tuple[str, str]:
    """The two addresses of one folder. A preview is served under that folder, or from its root."""
    folder = path_of(site_url).removesuffix("index.html").rstrip("/")
    is_under = f"{path_of(start)}/".startswith(f"{folder}/")
    return origin_of(site_url) + folder, origin_of(start) + (folder if is_under else "")
