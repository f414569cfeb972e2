"""What to call a PDF. Many have no title, or one that a program made up."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from sitewalk.questions.downloads import offered_name
from sitewalk.text import harmless
from sitewalk.urls.parts import path_of
from sitewalk.web.headers import Headers

_MADE_UP = re.compile(
    r"""(?:untitled|unknown|unbenannt|sans\ titre|no\ title|title|none|null|document|dokument
          |untitled\ document|presentation|powerpoint\ presentation|slide|layout|book|print)[-\ \d]*
      | microsoft\ (?:word|powerpoint|excel)\ -\ .*
      | .*\.(?:pdf|docx?|rtf|odt|txt|pptx?|xlsx?|dvi|tex|e?ps|indd|qx[dp]|cdr|pub|html?|tiff?|jpe?g)
      | (?:[a-z]:\\|about:|file:|https?://).*
      | [\W\d_]*""",
    re.VERBOSE | re.IGNORECASE,
)
_SAYS_NOTHING = re.compile(
    r"""(?:\b(?:click|here|download|view|open|read|more|get|the|this|as|in|a|it|now|pdf|file|link
             |version|format|document|[km]i?b)\b|[\W\d_](?:[km]i?b\b)?)*+
      | https?://\S+""",
    re.VERBOSE | re.IGNORECASE,
)


def own_title(title: str) -> str | None:
    return None if _MADE_UP.fullmatch(title) else title


def telling_text(link_texts: Iterable[str]) -> str | None:
    """The first that says more than "Download (PDF, 2 MB)"."""
    return next((text for text in link_texts if not _SAYS_NOTHING.fullmatch(text)), None)


def file_name(url: str, headers: Headers) -> str:
    """The name under which a browser would save it."""
    return harmless(offered_name(headers) or unquote(path_of(url).rpartition("/")[2]) or url)
