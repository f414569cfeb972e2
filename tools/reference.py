"""Writes the command reference from the command line's declarations, and the list of rules."""

import argparse
from pathlib import Path

import sitewalk
from sitewalk.cli.help import CRAWLING, GENERAL, JOBS, OUTPUT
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
    lines += ["", "| Job | Commands |", "|---|---|"]
    for job, names in JOBS.items():
        lines.append(row(job, ", ".join(f"[{name}](#sitewalk-{name})" for name in names)))
    parsers = build_parser()[1]
    lines += [
        "",
        "Most commands take these too.",
        *table(parsers["pages"], (OUTPUT, CRAWLING, GENERAL)),
    ]
    lines += ["", "On a URL or folder, every option of `sitewalk crawl` applies as well."]
    shared = set(lines)
    for name, parser in parsers.items():
        examples = [line.strip() for line in parser.epilog.splitlines()[1:]]
        lines += ["", f"## sitewalk {name}", "", parser.description.strip()]
        lines += ["", "```sh", *examples, "```"]
        if name == "crawl":
            for topic in parser._action_groups:
                lines += table(parser, [topic.title], topic.title, shared)
        else:
            lines += table(
                parser, [topic.title for topic in parser._action_groups], leave_out=shared
            )
    return "\n".join([*lines, ""])


def table(parser, topics, heading="Argument", leave_out=()):
    groups = [parser.topic(title) for title in topics]
    actions = [action for group in groups for action in group._group_actions]
    rows = [
        row(f"`{spelling(each)}`", each.help) for each in actions if each.help != argparse.SUPPRESS
    ]
    rows = [each for each in rows if each not in leave_out]
    return ["", row(heading, "Meaning"), "|---|---|", *rows] if rows else []


def row(*cells):
    escaped = (cell.replace("|", "\\|") for cell in cells)
    return f"| {' | '.join(escaped)} |"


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
        path.write_text(write(), encoding="utf-8", newline="\n")
