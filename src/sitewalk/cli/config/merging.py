"""Puts the file's options under the command line's."""

from argparse import Namespace
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sitewalk import InputError
from sitewalk.cli.config.file import ConfigFile
from sitewalk.cli.config.keys import ADDING_UP, Entry, added_up
from sitewalk.cli.config.rules import EVERY_RULE
from sitewalk.cli.config.trust import check_found, yields_to_stored
from sitewalk.cli.parser import Parser
from sitewalk.cli.printing import chosen_format, tell
from sitewalk.files.outputs import is_stream
from sitewalk.settings import OPTIONS


@dataclass(frozen=True, repr=False)
class CrawlConfig:
    """The entries that are for a crawl. They are neither used nor judged until there is one."""

    file: ConfigFile
    entries: dict[str, Entry]  # by their names in `arguments`

    def values(self) -> dict[str, Any]:
        return {name: entry.value for name, entry in self.entries.items()}

    def save(self) -> str | None:
        entry = self.entries.get("save")
        if entry and not self.file.is_named:
            check_found(entry, self.file.path)
        return entry.value if entry else None

    def options(
        self,
        typed: Mapping[str, Any],
        implied: Mapping[str, Any],
        stored: Mapping[str, Any] | None,
    ) -> dict[str, Any]:
        """The crawl's options. `stored` are those of a crawl that is being resumed."""
        used = [
            entry
            for name, entry in self.entries.items()
            if name in OPTIONS and (name not in typed or name in ADDING_UP)
        ]
        if stored is not None and not self.file.is_named:
            used = [entry for entry in used if not yields_to_stored(entry, stored)]
        stored = stored or {}
        options = {**implied, **typed}
        for entry in used:
            name, value = entry.action.dest, entry.value
            if name in ADDING_UP:
                value = added_up(name, value, typed.get(name, stored.get(name, [])))
            options[name] = value
        if not self.file.is_named:
            for entry in used:
                check_found(entry, self.file.path)
        return options


def parse_over(
    file: ConfigFile, entries: dict[str, Entry], parser: Parser, words: list[str]
) -> Namespace:
    """The command's arguments, with the file's entries wherever the words leave room."""
    entries = {name: entry for name, entry in entries.items() if f"--no-{name}" not in words}
    for_crawl: dict[str, Entry] = {}
    others: dict[str, Entry] = {}
    for entry in entries.values():
        dest = entry.action.dest
        (for_crawl if dest in OPTIONS or dest == "save" else others)[dest] = entry
    for action in parser._actions:
        action.required &= action.dest not in others
    arguments = parser.parse(words)
    # argparse gives no default to a name that is there already, so None marks what was not typed.
    typed = vars(parser.parse(words, Namespace(**dict.fromkeys(others))))
    if "format" in others and _output_tells_format(arguments):
        del others["format"]
    for dest, entry in others.items():
        if typed[dest] is None and not file.is_named:
            check_found(entry, file.path)
        _apply(entry, typed[dest], arguments)
    arguments.crawl_config = CrawlConfig(file, for_crawl)
    if entries and not file.is_named and not getattr(arguments, "quiet", False):
        tell(f"Using the options in {file.path}.")
    return arguments


def _apply(entry: Entry, typed: Any, arguments: Namespace) -> None:
    dest, value = entry.action.dest, entry.value
    if dest == "ignore":
        arguments.ignore = added_up(dest, value.get(EVERY_RULE, []), typed or [])
        arguments.ignore_rules = {
            rule: globs for rule, globs in value.items() if globs and rule != EVERY_RULE
        }
    elif dest in ADDING_UP:
        setattr(arguments, dest, added_up(dest, value, typed or []))
    elif typed is None:
        setattr(arguments, dest, value)


def _output_tells_format(arguments: Namespace) -> bool:
    """`-o problems.csv` on the command line asks for CSV, as `--format` does."""
    if arguments.output and not is_stream(arguments.output):
        with suppress(InputError):
            return bool(chosen_format(arguments))
    return False
