"""File names made from URLs: valid on every system, and never the same twice."""

import hashlib
import re
import unicodedata
from urllib.parse import unquote

from pathvalidate import sanitize_filename

from sitewalk.text import harmless

_LONGEST = 120  # bytes, which leaves room for a prefix, a hash and an extension
# Windows takes these for devices, and pathvalidate knows only some of them.
_DEVICE = re.compile(
    r"(?:con|prn|aux|nul|(?:com|lpt)[0-9¹²³]|conin\$|conout\$) *(?=\.|$)", re.IGNORECASE
)


def safe_name(text: str, fallback: str = "_", *, longest: int = _LONGEST) -> str:
    """One part of a URL as one part of a path. It is never hidden, and never leads elsewhere."""
    plain = unicodedata.normalize("NFC", harmless(unquote(text)))
    plain = plain.replace("/", "_").replace("\\", "_")
    plain = plain.lstrip("-. ").encode()[: min(longest, _LONGEST)].decode(errors="ignore")
    plain = plain.rstrip(". ")
    if device := _DEVICE.match(plain):
        plain = f"{device[0]}_{plain[device.end() :]}"
    return str(sanitize_filename(plain, "_", platform="universal")) if plain else fallback


class Names:
    """Hands out paths that differ even on a disk that ignores letter case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def reserve(self, name: str) -> None:
        self._taken.add(name.casefold())

    def claim(self, stem: str, extension: str, url: str) -> str:
        """The plain name goes to the first that asks; a later one gets a mark of its URL too."""
        name, mark = f"{stem}{extension}", url
        while name.casefold() in self._taken:
            mark = hashlib.sha256(mark.encode(errors="replace")).hexdigest()[:8]
            name = f"{stem}-{mark}{extension}"
        self.reserve(name)
        return name
