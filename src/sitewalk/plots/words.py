"""The words of a chart, and of the notes on what it leaves out."""

import logging
import re
import textwrap
import unicodedata
from collections.abc import Sequence
from urllib.parse import unquote

from sitewalk.text import harmless, shared_start

log = logging.getLogger("sitewalk")

_MOST_LISTED = 6
_NUMBERING = re.compile(
    r"(?:(?:table(?:au)?|tabelle|tabell?a|tabla|tabel|таблица|表|표)"
    r" ?#?(?:[A-Z]\.?)?[0-9][-–.0-9]*[a-z]?[.:：]?"
    r"|(?:[0-9]{1,2}\.)+) +(?:[-–—] )?",
    re.IGNORECASE,
)


def width(text: str) -> int:
    """In Latin letters. A Chinese character takes the room of two."""
    return len(text) + sum(unicodedata.east_asian_width(each) in "WF" for each in text)


def shortened(text: str, room: int) -> str:
    text = harmless(text[: room + 1])
    if width(text) <= room:
        return text
    while width(text) >= room:
        text = text[:-1]
    return f"{text.rstrip()}…"


def wrapped(text: str, room: int, most_lines: int) -> str:
    text = shortened(text, room * most_lines)
    letters = max(room * len(text) // max(width(text), 1), 2)
    return "\n".join(textwrap.wrap(text, letters, max_lines=most_lines, placeholder="…"))


def quoted(names: Sequence[str]) -> str:
    listed = ", ".join(f"“{shortened(name, 60)}”" for name in names[:_MOST_LISTED])
    return listed + (f" and {len(names) - _MOST_LISTED:,} more" if names[_MOST_LISTED:] else "")


def left_out(what: str, names: Sequence[str], *, are_columns: bool = False) -> None:
    if not names:
        return
    blank = names.count("")
    parts = (quoted([name for name in names if name]), f"{blank:,} unnamed" if blank else "")
    remedy = " --y chooses the columns." if are_columns else ""
    log.warning(f"The chart leaves out {what}: {', '.join(filter(None, parts))}.{remedy}")


def unnumbered(caption: str) -> str:
    """`Table 8.3.` means nothing away from its page."""
    found = _NUMBERING.match(caption)
    return caption[found.end() :] if found else caption


def shared_words(names: Sequence[str]) -> tuple[str, list[str]]:
    """What all names begin and end with, and the rest of each."""
    words = [name.split() for name in names]
    start = shared_start(words)
    rests = [each[len(start) :] for each in words]
    end = shared_start([each[::-1] for each in rests])[::-1]
    own = [" ".join(each[: len(each) - len(end)]) for each in rests]
    shared = " ".join(start + end)
    is_balanced = shared.count("(") == shared.count(")")
    return (shared, own) if all(own) and is_balanced else ("", list(names))


def address(urls: Sequence[str]) -> str:
    """A page, or the folder of several, as people cite it. Of a file, only its name."""
    pages = list(dict.fromkeys(urls))
    if not pages:
        return ""
    count = f" ({len(pages):,} pages)" if len(pages) > 1 else ""
    if pages[0].startswith("file:"):
        return unquote(pages[0].rpartition("/")[2]) + (" and others" if count else "")
    places = [url.partition("://")[2].partition("?" if count else "#")[0] for url in pages]
    common = places[0] if len(set(places)) == 1 else _shared_folder(places)
    hosts = dict.fromkeys(place.partition("/")[0] for place in places)
    return unquote(common.removesuffix("/") or ", ".join(hosts)) + count


def short_addresses(urls: Sequence[str]) -> list[str]:
    """Without the folder that they share."""
    folder = _shared_folder([url.partition("?")[0] for url in urls if url])
    rests = (unquote(url.removeprefix(folder)) for url in urls)
    return [rest.removesuffix("/").removesuffix(".html") or "/" for rest in rests]


def _shared_folder(urls: Sequence[str]) -> str:
    return "".join(f"{part}/" for part in shared_start([url.split("/")[:-1] for url in urls]))
