"""`audit` for people: a summary, and then each rule's most pressing things."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TextIO

from sitewalk.cli.problems.grouped import COLOURS, places
from sitewalk.cli.problems.listing import Entry, Listing
from sitewalk.cli.terminal import styler
from sitewalk.text import harmless
from sitewalk.urls.parts import origin_if_url

_THINGS_ON_SCREEN = {"error": 10, "warning": 6, "notice": 3}  # of each rule
_PLACES = 3


def write_by_rule(listing: Listing, stream: TextIO) -> None:
    """A terminal gets the first few of each rule, and a file or a pipe gets all."""
    counts, lines = Counter[str](), defaultdict[str, list[str]](list)
    firsts: dict[str, Entry] = {}
    is_cut = stream.isatty()
    for group in listing.groups():
        problem = group[0].problem
        firsts.setdefault(problem.problem, group[0])
        counts[problem.problem] += 1
        if not is_cut or counts[problem.problem] <= _THINGS_ON_SCREEN[problem.severity]:
            lines[problem.problem] += _thing(group)
    origin = _origin_of(next(iter(firsts.values()))) if firsts else None
    where = f" Paths are on {harmless(origin)}." if origin else ""
    if firsts:
        stream.write(f"{listing.tally} The most pressing come first.{where}\n")
    for rule, first in firsts.items():
        severity = first.problem.severity
        name = styler(stream, COLOURS[severity])(f"{severity} {rule}")
        stream.write(f"\n{name} ({counts[rule]:,})\n  Fix: {first.fix}\n")
        for line in lines[rule]:
            stream.write(f"  {harmless(_shortened(line, origin))}\n")
        if is_cut and (left := counts[rule] - _THINGS_ON_SCREEN[severity]) > 0:
            stream.write(f"  and {left:,} more; --format csv lists all\n")
    if firsts and is_cut:
        stream.write(
            "\nNext: --ignore RULE passes over a rule, and --rules tells why each matters.\n"
        )


def _thing(group: list[Entry]) -> Iterator[str]:
    first = group[0]
    problem = first.problem
    if len(group) == 1 and problem.page in (None, problem.url):
        text = f" (“{problem.text}”)" if problem.text else ""
        yield f"{first.place or problem.url}  {problem.detail}{text}"
        return
    for detail in [*dict.fromkeys(each.problem.detail for each in group)][:_PLACES]:
        yield f"{problem.url}  {detail}"
    yield from (f"    {place}" for place in dict.fromkeys(places(group, _PLACES)))


def _origin_of(entry: Entry) -> str | None:
    return origin_if_url(entry.problem.page or entry.problem.url)


def _shortened(line: str, origin: str | None) -> str:
    return re.sub(rf"(?<!\S){re.escape(origin)}(?=/)", "", line) if origin else line
