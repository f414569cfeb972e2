"""Writes the command reference from the command line's declarations, and the list of rules."""

import argparse
from pathlib import Path

import sitewalk
from sitewalk.cli.main import build_parser
from sitewalk.text import in_units

DOCS = Path(__file__).parents[1] / "docs/reference"
GROUPS = {
    "check": "Broken things, which `check` also reports",
    "links": "Links",
    "indexing": "Indexing",
    "content": "Content",
    "weight": "Weight",
}


def commands():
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


def rules():
    lines = [
        "# Rules",
        "",
        "What [`audit`](audit.md) looks for. `tools/reference.py` writes this page from the rules.",
    ]
    for group, title in GROUPS.items():
        lines += ["", f"## {title}", "", "| Rule | Severity | Why | Fix |", "|---|---|---|---|"]
        for rule in sitewalk.rules():
            if rule.group == group:
                why = f"{rule.reason}{threshold(rule)}"
                fix = rule.fix.replace("<", "&lt;")
                lines.append(f"| `{rule.id}` | {rule.severity} | {why} | {fix} |")
    return "\n".join([*lines, ""])


def threshold(rule):
    if rule.unit is None:
        return ""
    spelt = {"bytes": in_units(rule.threshold), "share": rule.threshold}
    return f" Threshold: {spelt.get(rule.unit, f'{rule.threshold} {rule.unit}')}."


PAGES = {DOCS / "commands.md": commands, DOCS / "rules.md": rules}

if __name__ == "__main__":
    for path, write in PAGES.items():
        path.write_text(write())
