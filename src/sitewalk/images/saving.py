"""Saves images into a folder, through filters."""

import logging
from collections.abc import Sequence
from pathlib import Path

from pathvalidate import is_valid_filename

from sitewalk.errors import InputError
from sitewalk.files.outputs import check_output_folder, write_bytes
from sitewalk.files.paths import StrPath
from sitewalk.images.filters import Filter, parse_filter
from sitewalk.images.picture import EXTENSIONS, Picture, is_svg
from sitewalk.urls.file_names import Names, safe_name
from sitewalk.urls.parts import path_of

log = logging.getLogger("sitewalk")

_KNOWN_EXTENSIONS = {
    "svg",
    "php",
    "aspx",
    *(each for group in EXTENSIONS.values() for each in group),
}
Size = tuple[int | None, int | None]


def _check_prefix(prefix: str) -> None:
    if len(prefix.encode()) > 100 or not is_valid_filename(f"{prefix}image"):
        raise InputError(f"The prefix {prefix!r} cannot begin a file name. A folder goes in --dir.")


def measure(data: bytes) -> Size:
    if is_svg(data):
        return None, None
    width, height = Picture(data).size
    return width, height


class ImageFolder:
    def __init__(self, folder: StrPath, prefix: str, filters: Sequence[Filter]) -> None:
        _check_prefix(prefix)
        self._folder = Path(folder)
        self._folder.mkdir(parents=True, exist_ok=True)
        self._prefix = prefix
        self._filters = filters
        self._names = Names()

    def save(self, url: str, data: bytes) -> tuple[Path, Size]:
        """With no filter the bytes are saved untouched. Raises ImageError if they are no image."""
        if is_svg(data):
            if self._filters:
                log.warning(f"{url[:200]} is an SVG drawing, so it is saved unfiltered.")
            return self._write(url, ("svg",), data), (None, None)
        picture = Picture(data)
        if self._filters:
            filtered = picture.filtered(self._filters)
            data, (width, height) = filtered.encode(picture.format), filtered.frames[0].size
        else:
            picture.verify()
            width, height = picture.size
        if picture.is_partial:
            log.warning(f"{url[:200]} is damaged or cut short, so a part of it may be missing.")
        return self._write(url, EXTENSIONS[picture.format], data), (width, height)

    def _write(self, url: str, extensions: tuple[str, ...], data: bytes) -> Path:
        stem, extension = name_parts(url, extensions)
        path = self._folder / self._names.claim(self._prefix + stem, extension, url)
        write_image(path, data)
        return path


def name_parts(url: str, extensions: tuple[str, ...]) -> tuple[str, str]:
    """A stem from the URL, with its own extension if that is among those given, or the first."""
    name = "" if url.startswith("data:") else path_of(url).rpartition("/")[2]
    stem, dot, extension = name.rpartition(".")
    if not dot or extension.lower() not in _KNOWN_EXTENSIONS:
        stem, extension = name, ""
    return safe_name(
        stem, "image"
    ), f".{extension if extension.lower() in extensions else extensions[0]}"


def write_image(path: Path, data: bytes) -> None:
    if path.is_symlink():  # a page must not get to choose a file outside the folder
        path.unlink()
    write_bytes(path, data)


def checked_filters(
    folder: StrPath | None, prefix: str, filters: Sequence[str] | str
) -> list[Filter]:
    steps = [parse_filter(text) for text in ([filters] if isinstance(filters, str) else filters)]
    _check_prefix(prefix)
    if folder is None and (steps or prefix):
        raise InputError("--filter and --prefix are for saving. Name a folder with --dir.")
    if folder is not None:
        check_output_folder(folder)
    return steps
