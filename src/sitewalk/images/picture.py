"""An image file as a browser shows it, and back into a file.

An image counts if a browser draws any of it. So damaged metadata is ignored, and damaged pixels
are read as far as they go.
"""

import io
import re
import struct
import warnings
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import TypeVar

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageFile, ImageSequence, UnidentifiedImageError

from sitewalk.images.containers import is_lossless_webp, without_needless_metadata
from sitewalk.images.encoding import Filtered
from sitewalk.images.filters import MAX_PIXELS, Filter, ImageError

# Only formats of the web are opened: some of Pillow's others would run outside programs.
EXTENSIONS = {
    "PNG": ("png", "apng"),
    "JPEG": ("jpg", "jpeg", "jfif"),
    "GIF": ("gif",),
    "WEBP": ("webp",),
    "AVIF": ("avif",),
    "BMP": ("bmp",),
    "ICO": ("ico",),
    "TIFF": ("tif", "tiff"),
}
_ANIMATED = ("PNG", "GIF", "WEBP", "AVIF")
_SVG = re.compile(
    rb"(?:\xef\xbb\xbf)?"  # what may stand before the root element:
    rb"(?:\s|<\?[^>]*+>|<!--.*?-->|<!DOCTYPE svg(?:[^\[>]++|\[.*?\])*+>)*+<svg[\s>:]",
    re.I | re.S,
)
_TOO_LARGE = f"it has more than {MAX_PIXELS:,} pixels"
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error)
_TURNS: dict[object, Image.Transpose] = {  # by EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

T = TypeVar("T")


def is_svg(data: bytes) -> bool:
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    return bool(_SVG.match(data))


@contextmanager
def _decoding() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Pillow's own size warning, and remarks on odd metadata
        try:
            yield
        except Image.DecompressionBombError:
            raise ImageError(_TOO_LARGE) from None
        except UnidentifiedImageError:
            raise ImageError("it is not an image") from None
        except ImageError:
            raise
        except Exception as error:  # decoders raise all sorts on damaged data
            raise ImageError(f"it is damaged ({error})") from error


@contextmanager
def _reading_what_there_is() -> Iterator[None]:
    """Pillow has this switch only for the whole process, so it is on no longer than it must be."""
    before, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, True
    try:
        yield
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = before


class Picture:
    """Anything may raise ImageError."""

    def __init__(self, data: bytes) -> None:
        self._data = without_needless_metadata(data)
        self.is_partial = False  # known once it is decoded
        with _decoding():
            image = self._open()
            self.format = image.format or ""
            self._count = _frame_count(self._open()) if self.format in _ANIMATED else 1
            if image.width * image.height * self._count > MAX_PIXELS:
                raise ImageError(_TOO_LARGE)
            self._info = dict(image.info)
            if image.mode not in ("RGB", "RGBA", "P"):
                self._info.pop("icc_profile", None)  # it describes colours that a result lacks
            self._orientation = _orientation(image)
        self.size = image.size[::-1] if self._orientation in (5, 6, 7, 8) else image.size

    def verify(self) -> None:
        self._decode(lambda _: None)

    def filtered(self, filters: Iterable[Filter]) -> Filtered:
        shown = self._decode(
            lambda frame: (_as_shown(frame, self._orientation), frame.info.get("duration", 0))
        )
        frames, durations = [each[0] for each in shown], [each[1] for each in shown]
        for step in filters:
            size = (first := step(frames[0])).size
            if size[0] * size[1] * len(frames) > MAX_PIXELS:
                raise ImageError(f"filtered, {_TOO_LARGE}")
            frames = [first, *map(step, frames[1:])]
        is_lossless = self.format == "WEBP" and is_lossless_webp(self._data)
        return Filtered(frames, durations, {**self._info, "lossless": is_lossless})

    def _open(self) -> Image.Image:
        return Image.open(io.BytesIO(self._data), formats=list(EXTENSIONS))

    def _decode(self, read: Callable[[Image.Image], T]) -> list[T]:
        """Of a damaged file, the frames before the damage, or else what there is of the first."""
        results = []
        with _decoding():
            try:
                for frame in islice(ImageSequence.Iterator(self._open()), self._count):
                    frame.load()
                    results.append(read(frame))
            except _DAMAGE:
                self.is_partial = True
                if not results:
                    with _reading_what_there_is():
                        (frame := self._open()).load()
                    if frame.getbbox(alpha_only=False) is None:  # not one pixel was drawn
                        raise
                    results.append(read(frame))
        return results


def _frame_count(image: Image.Image) -> int:
    try:
        return getattr(image, "n_frames", 1)
    except _DAMAGE:  # a GIF is counted by reading it, and has the frames that were reached
        return image.tell() + 1


def _orientation(image: Image.Image) -> object:
    if image.format == "TIFF":  # Pillow turns it by itself
        return None
    try:
        return image.getexif().get(ExifTags.Base.Orientation)
    except _DAMAGE:
        return None


def _as_shown(frame: Image.Image, orientation: object) -> Image.Image:
    """Upright, and in 8-bit RGB, with alpha if it has any."""
    frame = frame.transpose(_TURNS[orientation]) if orientation in _TURNS else frame.copy()
    if frame.mode.startswith("I"):  # converting would clip 16-bit grey to white
        levels, clear = np.asarray(frame), frame.info.get("transparency")
        frame = Image.fromarray((levels >> 8).astype(np.uint8))
        if clear is not None:
            frame.putalpha(Image.fromarray(levels != clear))
    elif frame.mode == "CMYK" and (profile := frame.info.get("icc_profile")):
        srgb = ImageCms.createProfile("sRGB")
        with suppress(ImageCms.PyCMSError):  # a browser ignores a profile that it cannot use
            frame = (
                ImageCms.profileToProfile(frame, io.BytesIO(profile), srgb, outputMode="RGB")
                or frame
            )
    mode = "RGBA" if frame.has_transparency_data else "RGB"
    shown = frame if frame.mode == mode else frame.convert(mode)
    shown.info = {}
    return shown
