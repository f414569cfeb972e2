"""Whether an answer's body is read, and up to what size."""

from typing import NamedTuple

from sitewalk.settings import MAX_ROBOTS_SIZE, MAX_SITEMAP_SIZE, MIB, Settings, flag
from sitewalk.web.headers import HTML_TYPES
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Failure, Want


class Limit(NamedTuple):
    size: int
    option: str | None = None  # that raises it
    is_streamed: bool = False  # nothing reads the body, so it need not be whole in memory

    @property
    def refusal(self) -> Failure:
        size = f"{self.size // MIB} MiB" if self.size % MIB == 0 else f"{self.size:,} bytes"
        if self.option is None:
            return Failure(Reason.TOO_LARGE, f"the sitemap is larger than {size}")
        detail = f"it is larger than {size}; {flag(self.option)} raises the limit"
        return Failure(Reason.TOO_LARGE, detail)


SITEMAP_LIMIT = Limit(MAX_SITEMAP_SIZE)


def page_limit(settings: Settings) -> Limit:
    return Limit(settings.max_page_size, "max_page_size")


def body_limit(want: Want, status: int, media_type: str | None, settings: Settings) -> Limit | None:
    """None if the body is not wanted."""
    if want is Want.ROBOTS:
        return Limit(MAX_ROBOTS_SIZE) if status < 300 else None
    if want is Want.SESSION:
        is_readable = media_type in HTML_TYPES and not 300 <= status < 400
        return page_limit(settings) if is_readable else None
    if status != 200 and not (want.is_for_scripts and status < 300):
        return None
    if want.is_for_scripts or (want.reads_pages and media_type in HTML_TYPES):
        return page_limit(settings)
    if want is Want.SITEMAP:
        return SITEMAP_LIMIT
    file = Limit(settings.max_file_size, "max_file_size")
    image = Limit(settings.max_image_size, "max_image_size")
    if want is Want.STYLE:
        return min(page_limit(settings), file) if settings.files else page_limit(settings)
    # A linked image may be embedded elsewhere, and must not be requested twice.
    is_wanted_image = settings.images and (media_type or "").startswith("image/")
    if settings.files and want in (Want.FILE, Want.PAGE_OR_FILE):
        return (min(file, image) if is_wanted_image else file)._replace(is_streamed=True)
    return image if is_wanted_image or want in (Want.IMAGE, Want.PAGE_OR_FILE) else None
