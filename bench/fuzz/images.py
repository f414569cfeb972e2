"""What reads an image file."""

import io
from functools import cache

from PIL import Image

from bench.fuzz import spelt
from sitewalk.images.containers import is_lossless_webp, without_needless_metadata
from sitewalk.images.filters import ImageError, sepia
from sitewalk.images.picture import EXTENSIONS, Picture

LARGEST = 250_000  # pixels, past which a run is slow and shows nothing new


@cache
def _samples():
    """Each format in each mode that it has, and animated if it can be."""
    files = []
    for format in EXTENSIONS:
        for mode in ("RGB", "RGBA", "P", "L", "1", "CMYK", "I;16"):
            first = Image.radial_gradient("L").resize((16, 16)).convert(mode)
            for more in ({}, {"save_all": True, "append_images": [first.rotate(45)]}):
                file = io.BytesIO()
                try:
                    first.save(file, format, **more)
                except (OSError, KeyError, ValueError):
                    continue
                files.append(file.getvalue())
    return files


def image_containers(data):
    """Dropping metadata adds nothing, and leaves nothing more to drop."""
    words = ["\0\0\0", "IDAT", "IEND", "tRNS", "\xff\xe1\0", "\xff\xda", "Exif\0\0", "ANMF", "VP8L"]
    rest = spelt(data, words).encode("latin-1")
    for start in (b"\x89PNG\r\n\x1a\n", b"\xff\xd8"):
        kept = without_needless_metadata(start + rest)
        assert kept.startswith(start) and len(kept) <= len(start + rest)
        assert without_needless_metadata(kept) == kept
    assert not is_lossless_webp(bytes(12) + rest) or b"VP8L" in rest


def damaged_images(data):
    """A damaged file is refused with a reason, or else filtered into a sound one."""
    file = bytearray(_samples()[int.from_bytes(data[:1]) % len(_samples())])
    for place, byte in zip(data[1::2], data[2::2], strict=False):
        file[place % len(file)] = byte
    try:
        picture = Picture(bytes(file))
        if picture.size[0] * picture.size[1] > LARGEST:
            return
        filtered = picture.filtered([sepia])
        encoded = filtered.encode(picture.format)
    except ImageError:
        return
    again = Picture(encoded)
    again.verify()
    assert again.format == picture.format and not again.is_partial
    assert again.size == filtered.frames[0].size or picture.format == "ICO"


TARGETS = (image_containers, damaged_images)
