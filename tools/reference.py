"""Writes docs/commands.md from the command line's own declarations."""

import argparse
from pathlib import Path

from sitewalk.cli.main import build_parser

PATH = Path(__file__).parents[1] / "docs/commands.md"


def reference():
    lines = ["# Commands", "", "`tools/reference.py` writes this page from what `--help` shows."]
    for name, parser in build_parser()[1].items():
        lines += ["", f"## sitewalk {name}", "", parser.description.strip()]
        lines += ["", parser.epilog] * bool(parser.epilog)
        lines += ["", "| Argument | Meaning |", "|---|---|"]
        for action in parser._actions:
            if action.help != argparse.SUPPRESS and action.dest != "help":
                cells = (f"`{spelling(action)}`", action.help)
                lines.append(
                    f"| {' | '.join(cell.replace('|', chr(92) + '|') for cell in cells)} |"
                )
    return "\n".join([*lines, ""])


def spelling(action):
    value = action.metavar or "|".join(action.choices or ())
    return f"{', '.join(action.option_strings)} {value}".strip()


if __name__ == "__main__":
    PATH.write_text(reference())
