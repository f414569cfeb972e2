"""The images that a site's pages show, and their bytes."""

from base64 import b64decode
from collections.abc import Callable, Sequence
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from sitewalk.errors import InputError
from sitewalk.parse.document import Element, base_url, one_line, parse_html
from sitewalk.parse.images import image_source
from sitewalk.policy.preview import preview_mapper
from sitewalk.questions.each_page import each_page
from sitewalk.store.reader import Reader
from sitewalk.urls.resolving import try_resolve
from sitewalk.web.results import StoredPage

_FATE = """
SELECT last.id, last.state, last.detail, status
FROM url LEFT JOIN landing USING (id) JOIN url AS last ON last.id = coalesce(final, url.id)
LEFT JOIN answer ON answer.id = last.id WHERE url.url = ?
"""


class Embedded(NamedTuple):
    url: str
    page: str  # the first that shows it
    alt: str | None


class UnavailableError(Exception):
    """The message says why the crawl does not hold an image."""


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


def images_on(
    page: StoredPage, source_of: Callable[[Element], str | None] = image_source
) -> list[tuple[str, str | None]]:
    """The URL and alternative text of each `img`."""
    document = parse_html(page.body, page.charset)
    base, found = base_url(document, page.url), []
    for image in document.iter_elements("img"):
        source, alt = (source_of(image) or "").strip(), image.attr("alt")
        if source[:5].lower() == "data:":
            found.append((f"data:{source[5:]}", alt and one_line(alt)))
        elif url := source and try_resolve(source, base, document.encoding or "utf-8"):
            found.append((url, alt and one_line(alt)))
    return found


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


def decode_data_uri(data_uri: str) -> bytes:
    kind, _, text = data_uri.partition(",")
    data = unquote_to_bytes(text)
    try:
        return b64decode(data + b"==") if kind.strip().lower().endswith("base64") else data
    except ValueError:
        raise UnavailableError("its data: URI is not valid base64") from None
