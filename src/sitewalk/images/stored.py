"""The images that a site's pages show, and their bytes."""

from collections.abc import Sequence
from typing import NamedTuple

from sitewalk.errors import InputError
from sitewalk.images.sources import UnavailableError, decode_data_uri, images_on
from sitewalk.policy.preview import preview_mapper
from sitewalk.questions.each_page import each_page
from sitewalk.store.queries import one_url
from sitewalk.store.reader import Reader


class Embedded(NamedTuple):
    url: str
    page: str  # the first that shows it
    alt: str | None


def embedded_images(reader: Reader, pages: Sequence[str] | str) -> list[Embedded]:
    """Each image once, in the order of the pages and of the images on them."""
    found: dict[str, Embedded] = {}
    to_preview = preview_mapper(reader.plan)
    for page, images in each_page(reader, reader.pages(pages), images_on):
        for url, alt in images:
            url = to_preview(url)
            found.setdefault(url, Embedded(url, page.url, alt))
    has_bodies = reader.plan.settings.images or reader.plan.settings.files
    if not has_bodies and any(not url.startswith("data:") for url in found):
        raise InputError(
            f"{reader.path} holds no image bodies. Add them with `sitewalk crawl --images`, "
            "on the same URL and file."
        )
    return list(found.values())


def image_bytes(reader: Reader, url: str) -> bytes:
    if url.startswith("data:"):
        return decode_data_uri(url)
    fate = one_url.fate_of(reader, one_url.landing_of(reader, url))
    response = reader.response(fate.id) if fate.status == 200 else None
    if response and response.body is not None:
        return response.body
    if fate.state == "queued" or fate.status == 200:
        raise UnavailableError("it has not been fetched; run `sitewalk crawl --images` again")
    raise UnavailableError(fate.detail or f"it answered {fate.status}")
