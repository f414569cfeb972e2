"""Names for the files of an exported tree, cut so that Windows can open their paths."""

from sitewalk.urls.file_names import safe_name

# In bytes. Windows allows 259 characters, and the export's own folder needs some of them.
LONGEST_PATH = 200
HASH_LENGTH = 8  # of the mark that tells two files of one name apart


def short_name(text: str, room: int = LONGEST_PATH) -> str:
    """One part of a URL as a safe name of at most `room` bytes."""
    return safe_name(text, longest=room - 1)  # a device's name gets one byte more
