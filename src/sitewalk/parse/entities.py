"""Character references in text that no HTML parser has read."""

import html
import re

_REFERENCE = re.compile(r"&#?\w{1,32};")


def unescaped(text: str) -> str:
    """Only those that end in a semicolon count, so that `?a=1&copy=2` stays an address."""
    return _REFERENCE.sub(lambda found: html.unescape(found[0]), text)
