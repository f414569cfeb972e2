"""Filters. Each takes an RGB or RGBA frame and returns a new one, with its alpha untouched."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageOps

from sitewalk.errors import InputError

Filter = Callable[[Image.Image], Image.Image]
Channel = NDArray[np.float64]

MAX_PIXELS = 100_000_000
_PIXELS_AT_ONCE = 16_384  # few enough for their floats to stay in the processor's cache
_USAGE = "sepia, grayscale, flip, mirror, darken=0.3, border=10,#ff0000 or resize=800x600"


class ImageError(Exception):
    """One image cannot be used. The message says why."""


def sepia(frame: Image.Image) -> Image.Image:
    return _mixed(
        frame,
        lambda r, g, b: (
            0.393 * r + 0.769 * g + 0.189 * b,
            0.349 * r + 0.686 * g + 0.168 * b,
            0.272 * r + 0.534 * g + 0.131 * b,
        ),
    )


def grayscale(frame: Image.Image) -> Image.Image:
    return _mixed(frame, lambda r, g, b: ((r + g + b) / 3,) * 3)


def darken(frame: Image.Image, share: float) -> Image.Image:
    levels = [min(max(int(level * (1 - share)), 0), 255) for level in range(256)]
    return frame.point(levels * 3 + list(range(256)) * (frame.mode == "RGBA"))


def border(frame: Image.Image, thickness: int, colour: tuple[int, ...]) -> Image.Image:
    if (frame.width + 2 * thickness) * (frame.height + 2 * thickness) > MAX_PIXELS:
        raise ImageError(f"with its border it would have more than {MAX_PIXELS:,} pixels")
    return ImageOps.expand(frame, thickness, colour)


def resize(frame: Image.Image, width: int, height: int) -> Image.Image:
    """Fit inside the box, keeping proportions. A smaller picture is not enlarged."""
    fitted = frame.copy()
    fitted.thumbnail((width, height), Image.Resampling.LANCZOS)
    return fitted


def _mixed(
    frame: Image.Image, mix: Callable[[Channel, Channel, Channel], tuple[Channel, ...]]
) -> Image.Image:
    """Compute new colours in float64, then cap them at 255 and truncate."""
    pixels = np.array(frame)
    flat = pixels.reshape(-1, pixels.shape[-1])
    for start in range(0, len(flat), _PIXELS_AT_ONCE):
        strip = flat[start : start + _PIXELS_AT_ONCE]
        for at, channel in enumerate(mix(*(strip[:, at].astype(np.float64) for at in range(3)))):
            strip[:, at] = np.minimum(channel, 255)
    return Image.fromarray(pixels)


_PLAIN: dict[str, Filter] = {
    "sepia": sepia,
    "grayscale": grayscale,
    "greyscale": grayscale,
    "flip": ImageOps.flip,
    "mirror": ImageOps.mirror,
}


def parse_filter(text: str) -> Filter:
    spec = text.strip().lower()
    if spec in _PLAIN:
        return _PLAIN[spec]
    if found := re.fullmatch(r"darken=(0?\.[0-9]+|[01](?:\.0*)?)", spec):
        return partial(darken, share=float(found[1]))
    if found := re.fullmatch(r"resize=([1-9][0-9]{0,8})[x×]([1-9][0-9]{0,8})", spec):
        return partial(resize, width=int(found[1]), height=int(found[2]))
    if found := re.fullmatch(r"border=([0-9]{1,9})(?:, *(.+))?", spec):
        try:
            colour = ImageColor.getrgb(found[2] or "black")[:3]
        except ValueError:
            raise InputError(f"“{found[2]}” is not a colour such as #ff0000 or navy.") from None
        return partial(border, thickness=int(found[1]), colour=colour)
    raise InputError(f"“{text}” is not a filter. Use {_USAGE}.")
