"""How `--help` is laid out: commands by job, and each command's text before its example."""

import argparse
import shutil
import textwrap
from collections.abc import Mapping

JOBS = {
    "Start": ("demo", "crawl"),
    "Find what to fix": ("check", "audit", "report", "diff"),
    "Get text and data": ("text", "extract", "tables", "images", "export"),
    "Search": ("find", "search"),
    "Look into a crawl": ("pages", "links", "rank", "why", "sql"),
    "Other": ("robots", "completion"),
}
COMMANDS = tuple(name for names in JOBS.values() for name in names)

# A command's own options come first, then its other topics, and then these.
OUTPUT, CRAWLING, GENERAL = LAST_TOPICS = ("Output", "Crawling a URL or folder", "General")

_NAME_WIDTH = max(map(len, COMMANDS))


class Layout(argparse.HelpFormatter):
    """It keeps paragraphs apart, and leaves one with indented lines as it is."""

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        paragraphs = [
            each if "\n  " in each else self._filled(each, width, indent)
            for each in text.strip().split("\n\n")
        ]
        return "\n\n".join(paragraphs)

    def _split_lines(self, text: str, width: int) -> list[str]:
        return textwrap.wrap(text, width, break_on_hyphens=False)  # or --no-depth would be cut

    def _filled(self, paragraph: str, width: int, indent: str) -> str:
        return "\n".join(indent + line for line in self._split_lines(paragraph, width))


def overview(summaries: Mapping[str, str]) -> str:
    """The text of `sitewalk --help`."""
    width = max(shutil.get_terminal_size().columns - 2, 40)
    lines = [
        "usage: sitewalk COMMAND ...",
        "",
        "Crawl a site once, politely, into one SQLite file; then ask it anything.",
    ]
    for job, names in JOBS.items():
        lines += ["", f"{job}:"]
        for name in names:
            head = f"  {name:{_NAME_WIDTH}}  "
            lines += textwrap.wrap(
                summaries[name], width, initial_indent=head, subsequent_indent=" " * len(head)
            )
    lines += [
        "",
        "`sitewalk COMMAND --help` lists a command's options, and `sitewalk --version`",
        "gives the version.",
        "",
        "Example:",
        "  sitewalk crawl https://example.org -o site.db",
        "  sitewalk report site.db",
    ]
    return "\n".join([*lines, ""])
