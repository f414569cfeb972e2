"""Problems as Markdown, for a job's summary or a comment on a pull request."""

import html
import re
from typing import TextIO

from sitewalk.cli.problems.listing import Entry, Listing, sentence, with_places
from sitewalk.settings import SEVERITIES
from sitewalk.text import counted, harmless

HEADING = "## sitewalk "

_MOST_BYTES = 50_000  # of details. GitHub takes 65,536 characters in a comment.
_MOST_PLACES = 5
_LONGEST = 500
_MARKS = re.compile(r"[\\`*_\[\]|~$!]")
# GitHub makes a mention, a link or an emoji of these, even if they are escaped.
_LIVE = re.compile(r"[@#]|:\S|www\.|GH-\d", re.IGNORECASE)


def write_markdown(listing: Listing, stream: TextIO) -> None:
    kinds: dict[tuple[str, str], list[list[Entry]]] = {}
    for group in listing.groups():
        kinds.setdefault((group[0].problem.severity, group[0].problem.problem), []).append(group)
    stream.write(f"## {listing.title}\n\n{listing.tally}\n")
    stream.writelines(f"\n{_inert(each)}\n" for each in listing.caveats())
    ordered = sorted(kinds.items(), key=lambda kind: SEVERITIES.index(kind[0][0]))
    if ordered:
        stream.write("\n| Problem | Severity | Targets | Places |\n|---|---|--:|--:|\n")
    for (severity, name), groups in ordered:
        stream.write(f"| {name} | {severity} | {len(groups):,} | {sum(map(len, groups)):,} |\n")
    room = _MOST_BYTES
    for number, ((_, name), groups) in enumerate(ordered):
        # Each kind has its share, and leaves what it does not need to the next.
        section = _section(name, groups, room // (len(ordered) - number))
        room -= len(section.encode())
        stream.write(section)


def _section(name: str, groups: list[list[Entry]], room: int) -> str:
    fix = groups[0][0].fix
    parts = [f"\n### {name}\n\n", f"{_inert(fix)}\n\n" if fix else ""]
    for number, group in enumerate(groups):
        item = _item(group, fix)
        room -= len(item.encode())
        if room < 0:
            left = counted(len(groups) - number, "more target")
            parts.append(f"- and {left}; `--format csv` lists all\n")
            break
        parts.append(item)
    return "".join(parts)


def _item(group: list[Entry], usual_fix: str | None) -> str:
    first = group[0]
    said = [first.problem.detail, first.fix if first.fix != usual_fix else None]
    about = " ".join(sentence(each) for each in said if each)
    lines = [f"- {_code(first.problem.url)}" + (f": {_inert(about)}" if about else "")]
    placed = with_places(group)
    for each in placed[:_MOST_PLACES]:
        text = f" “{_inert(each.problem.text)}”" if each.problem.text else ""
        lines.append(f"  - {_code(each.place or '')}{text}")
    if len(placed) > _MOST_PLACES:
        lines.append(f"  - and {len(placed) - _MOST_PLACES:,} more")
    return "".join(f"{line}\n" for line in lines)


def _inert(text: str) -> str:
    return " ".join(map(_inert_word, _shortened(text).split()))


def _inert_word(word: str) -> str:
    if _LIVE.search(word):
        bare = word.rstrip(".,;?")
        return _code(bare) + word[len(bare) :]
    return html.escape(_MARKS.sub(r"\\\g<0>", word), quote=False)


def _code(text: str) -> str:
    text = _shortened(text)
    longest_run = max(map(len, re.findall("`+", text)), default=0)
    marks, space = "`" * (longest_run + 1), " " if longest_run else ""
    return f"{marks}{space}{text}{space}{marks}"


def _shortened(text: str) -> str:
    return harmless(text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…")
