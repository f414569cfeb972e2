"""The images that a site's pages show, and their bytes."""

from collections.abc import Sequence
from typing import NamedTuple

from sitewalk.errors import InputError
from sitewalk.images.sources import UnavailableError, decode_data_uri, images_on
from sitewalk.policy.preview import preview_mapper
from sitewalk.questions.each_page import each_page
from sitewalk.store.reader import Reader

_FATE = """
SELECT last.id, last.state, last.detail, status
FROM url LEFT JOIN landing USING (id) JOIN url AS last ON last.id = coalesce(final, url.id)
LEFT JOIN answer ON answer.id = last.id WHERE url.url = ?
"""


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
    if not reader.plan.settings.images and any(not url.startswith("data:") for url in found):
        raise InputError(
            f"{reader.path} holds no image bodies. Add them with `sitewalk crawl --images`, "
            "on the same URL and file."
        )
    return list(found.values())


def image_bytes(reader: Reader, url: str) -> bytes:
    if url.startswith("data:"):
        return decode_data_uri(url)
    id, state, detail, status = reader.row(_FATE, (url,)) or (0, "queued", None, None)
    response = reader.response(id) if status == 200 else None
    if response and response.body is not None:
        return response.body
    if state == "queued" or status == 200:
        raise UnavailableError("it has not been fetched; run `sitewalk crawl --images` again")
    raise UnavailableError(detail or f"it answered {status}")
