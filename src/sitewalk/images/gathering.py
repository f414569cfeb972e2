"""Joins finding images to measuring and saving them."""

from collections.abc import Iterator, Sequence

from sitewalk.files.paths import StrPath
from sitewalk.images.filters import ImageError
from sitewalk.images.saving import ImageFolder, checked_filters, measure
from sitewalk.images.sources import UnavailableError
from sitewalk.images.stored import Embedded, embedded_images, image_bytes
from sitewalk.records import ImageInfo
from sitewalk.store.reader import Reader

_LONGEST_DATA_URI = 200


def images(
    reader: Reader,
    pages: Sequence[str] | str,
    folder: StrPath | None = None,
    prefix: str = "",
    filters: Sequence[str] | str = (),
) -> Iterator[ImageInfo]:
    steps = checked_filters(folder, prefix, filters)
    found = embedded_images(reader, pages)
    saver = None if folder is None else ImageFolder(folder, prefix, steps)
    return (_record(reader, image, saver) for image in found)


def _record(reader: Reader, image: Embedded, saver: ImageFolder | None) -> ImageInfo:
    is_long = image.url.startswith("data:") and len(image.url) > _LONGEST_DATA_URI
    about = f"{image.url[:_LONGEST_DATA_URI]}…" if is_long else image.url, image.page, image.alt
    try:
        data = image_bytes(reader, image.url)
        if saver is None:
            return ImageInfo(*about, *measure(data), None, None)
        path, size = saver.save(image.url, data)
    except (UnavailableError, ImageError) as error:
        return ImageInfo(*about, None, None, None, str(error))
    return ImageInfo(*about, *size, str(path), None)
