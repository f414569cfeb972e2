"""`--site-url`: a preview's pages may link to where the site will be published."""

from collections.abc import Callable

from sitewalk.model.plan import Plan
from sitewalk.model.urls import origin_of


def preview_mapper(plan: Plan) -> Callable[[str], str]:
    """A function that turns a URL under the public address into the crawled site's own."""
    if plan.settings.site_url is None:
        return str
    public = plan.settings.site_url.partition("://")[2].removesuffix("index.html").rstrip("/")
    folder = f"/{public.partition('/')[2]}".rstrip("/")
    start = plan.starts[0]
    origin = origin_of(start)
    # A preview may be served under the public folder, or have that folder as its root.
    root = origin + folder if f"{start}/".startswith(f"{origin}{folder}/") else origin
    prefixes = (
        [public] if root != origin or not folder else [public, origin.partition("://")[2] + folder]
    )

    def to_preview(url: str) -> str:
        address = url.partition("://")[2]
        for prefix in prefixes:
            rest = address[len(prefix) :]
            if address.startswith(prefix) and rest[:1] in ("", "/", "?"):
                return root + (rest if rest.startswith("/") else f"/{rest}")
        return url

    return to_preview
