"""Checks every key of the file against the commands' own declarations."""

from argparse import Action
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sitewalk import InputError
from sitewalk.cli.config.file import ConfigFile
from sitewalk.cli.config.rules import read_ignore, read_thresholds
from sitewalk.cli.config.values import BadValueError, did_you_mean, option_value
from sitewalk.cli.parser import Parser
from sitewalk.urls.typed import shown

# In these lists each item leaves out or sends one more thing. Any other list is one choice.
ADDING_UP = ("exclude", "drop", "header")

_NO_KEYS = ("help", "config", "no_config")


@dataclass(frozen=True, repr=False)
class Entry:
    """One key of the file, as one command takes it."""

    name: str  # the option's, without its leading dashes
    action: Action
    value: Any
    place: str  # the file and the key, for messages


def entries_for(command: str, file: ConfigFile, parsers: Mapping[str, Parser]) -> dict[str, Entry]:
    """By name. A fault anywhere in the file is an error, whichever command runs."""
    options = {name: _options(parser) for name, parser in parsers.items() if parser.is_configurable}
    # `images` and `robots` are names of options too.
    tables = {
        key: value for key, value in file.table.items() if key in options and type(value) is dict
    }
    top_level = {key: value for key, value in file.table.items() if key not in tables}
    entries = _read_table(file, top_level, "", options)[command]
    for name, table in tables.items():
        own = _read_table(file, table, f"{name}.", {name: options[name]})
        for entry in own.get(command, {}).values():
            entries[entry.name] = _over(entries.get(entry.name), entry)
    return entries


def added_up(name: str, earlier: list[str], later: list[str]) -> list[str]:
    if name == "header":  # a later one replaces any of its name
        replaced = set(map(_header_name, later))
        earlier = [each for each in earlier if _header_name(each) not in replaced]
    return list(dict.fromkeys([*earlier, *later]))


def _header_name(header: str) -> str:
    return header.partition(":")[0].strip().lower()


def _options(parser: Parser) -> dict[str, Action]:
    """By key. In place of `--no-FLAG`, a file says `FLAG = false`."""
    options: dict[str, Action] = {}
    for spelling, action in parser._option_string_actions.items():
        is_negation = spelling == f"--no-{action.dest}".replace("_", "-")
        if spelling.startswith("--") and not is_negation and action.dest not in _NO_KEYS:
            options[spelling[2:]] = action
    if "ignore" in options:
        options["thresholds"] = Action([], "thresholds")
    return options


def _read_table(
    file: ConfigFile, table: dict[str, Any], prefix: str, options: dict[str, dict[str, Action]]
) -> dict[str, dict[str, Entry]]:
    """By command. A value must suit one of them, as `format = "junit"` suits only some."""
    entries: dict[str, dict[str, Entry]] = {command: {} for command in options}
    for key, value in table.items():
        name, place = key.replace("_", "-"), f"{file.path}: {file.prefix}{prefix}{shown(key)}"
        actions = {command: each[name] for command, each in options.items() if name in each}
        if not actions:
            raise InputError(f"{place} {_unknown(name, value, prefix, options)}")
        if any(name in each for each in entries.values()):
            raise InputError(f"{place} is there twice, with dashes and with underscores.")
        faults = []
        for command, action in actions.items():
            try:
                entries[command][name] = Entry(
                    name, action, _value(name, action, value, file), place
                )
            except BadValueError as fault:
                faults.append(str(fault))
        if len(faults) == len(actions):
            raise InputError(f"{place} {max(faults, key=len)}")  # the one with the most choices
    return entries


def _value(name: str, action: Action, value: object, file: ConfigFile) -> Any:
    if name == "ignore":
        return read_ignore(value)
    if name == "thresholds":
        return read_thresholds(value)
    return option_value(action, value, file.path.parent)


def _unknown(name: str, value: object, prefix: str, options: dict[str, dict[str, Action]]) -> str:
    names = {each for command in options.values() for each in command}
    if prefix:
        return f"is no option of `sitewalk {prefix[:-1]}`.{did_you_mean(name, names)}"
    if isinstance(value, dict):
        tables = [*options, "ignore", "thresholds"]
        return f"is no command that takes options from a file.{did_you_mean(name, tables)}"
    if name in options:
        return f"is a command. Put its options in a table, under [{name}]."
    return f"is an unknown key.{did_you_mean(name, names)}"


def _over(general: Entry | None, own: Entry) -> Entry:
    """A command's own entry, over the top level's."""
    value = own.value
    if general and own.name in ADDING_UP:
        value = added_up(own.name, general.value, own.value)
    elif general and own.name == "thresholds":
        value = general.value | own.value
    elif general and own.name == "ignore":
        value = dict(general.value)
        for rule, globs in own.value.items():  # `false` has no globs, and brings the rule back
            value[rule] = added_up(own.name, value.get(rule, []), globs) if globs else []
    return Entry(own.name, own.action, value, own.place)
