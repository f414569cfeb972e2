"""The image filters under their classic names. Each takes the name of a file."""

from functools import partial
from pathlib import Path

from PIL import Image, ImageOps

from sitewalk import InputError
from sitewalk.boundary import raises_only_ours
from sitewalk.files.outputs import write_bytes
from sitewalk.files.paths import StrPath
from sitewalk.images import filters
from sitewalk.images.picture import EXTENSIONS, Picture


@raises_only_ours
class FilteredImage:
    """The result of a filter. `image` is its first frame, as a Pillow image."""

    def __init__(self, filename: StrPath, step: filters.Filter) -> None:
        try:
            picture = Picture(Path(filename).read_bytes())
            self._filtered = picture.filtered([step])
        except filters.ImageError as error:
            raise InputError(f"Cannot filter {filename}: {error}.") from None
        self._format = picture.format
        self.image: Image.Image = self._filtered.frames[0]
        self.width, self.height = self.image.size

    def save(self, path: StrPath) -> None:
        """In the format that the name ends in, or else in the original's."""
        extension = Path(path).suffix[1:].lower()
        formats = (format for format, known in EXTENSIONS.items() if extension in known)
        write_bytes(path, self._filtered.encode(next(formats, self._format)))


@raises_only_ours
def sepia(filename: StrPath) -> FilteredImage:
    """Brown, like an old photograph."""
    return FilteredImage(filename, filters.sepia)


@raises_only_ours
def grayscale(filename: StrPath) -> FilteredImage:
    """Each pixel becomes the mean of its red, green and blue."""
    return FilteredImage(filename, filters.grayscale)


@raises_only_ours
def flipped(filename: StrPath) -> FilteredImage:
    """Top and bottom swap."""
    return FilteredImage(filename, ImageOps.flip)


@raises_only_ours
def mirrored(filename: StrPath) -> FilteredImage:
    """Left and right swap."""
    return FilteredImage(filename, ImageOps.mirror)


@raises_only_ours
def darken(filename: StrPath, percent: float) -> FilteredImage:
    """`percent` is a share, from 0 for no change to 1 for black."""
    if not 0 <= float(percent) <= 1:
        raise InputError(f"darken takes a share from 0 to 1, such as 0.3, not {percent}.")
    return FilteredImage(filename, partial(filters.darken, share=float(percent)))


@raises_only_ours
def make_borders(
    filename: StrPath, thickness: int, red: int, green: int, blue: int
) -> FilteredImage:
    """A frame outside the picture."""
    colour = int(red), int(green), int(blue)
    if int(thickness) < 0 or not all(0 <= level <= 255 for level in colour):
        raise InputError("make_borders takes a thickness from 0 up, and colours from 0 to 255.")
    return FilteredImage(filename, partial(filters.border, thickness=int(thickness), colour=colour))
