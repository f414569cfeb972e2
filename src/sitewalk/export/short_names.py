"""Names for the files of an exported tree, cut so that Windows can open their paths."""

import re

from sitewalk.urls.file_names import safe_name

# In bytes. Windows allows 259 characters, and the export's own folder needs some of them.
LONGEST_PATH = 200
HASH_LENGTH = 8  # of the mark that tells two files of one name apart

# Windows takes these for devices too, and pathvalidate does not know it.
_DEVICE = re.compile(
    r"(?:con|prn|aux|nul|(?:com|lpt)[0-9¹²³]|conin\$|conout\$) *(?=\.|$)", re.IGNORECASE
)


def short_name(text: str, room: int = LONGEST_PATH) -> str:
    """One part of a URL as a safe name of at most `room` bytes."""
    name = safe_name(text).encode()[: room - 1].decode(errors="ignore").strip(". ") or "_"
    device = _DEVICE.match(name)
    return f"{device[0]}_{name[device.end() :]}" if device else name
