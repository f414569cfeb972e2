"""Turns a TOML value into what the same option would give on the command line."""

import os
import re
from argparse import Action, ArgumentTypeError, _AppendAction
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from sitewalk import InputError
from sitewalk.cli.config.file import BACKSLASH_HINT
from sitewalk.cli.parser import count
from sitewalk.settings import OPTIONS, Settings, check_damping, check_max_words, delay, size
from sitewalk.urls.typed import typed_url

_PATH_METAVARS = ("FILE", "PATH", "PICTURE", "DIR", "FOLDER")
_ESCAPED = re.compile(r"[\b\t\n\f\r]")  # what TOML makes of "old\new.db" and the like
_TEXT = ((str,), "a text in quotes")
# By an option's argparse type: the TOML types that it takes, and their name.
_KINDS: dict[object, tuple[tuple[type, ...], str]] = {
    None: _TEXT,
    str: _TEXT,
    int: ((int,), "a whole number"),
    count: ((int,), "a whole number from 0 up"),
    float: ((int, float), "a number"),
    size: ((int, str), 'a size, such as 500000 or "2MiB"'),
    delay: ((int, float, str), 'a number of seconds, or "auto"'),
}


class BadValueError(Exception):
    """Its text goes on from the key's name. It quotes no value that may be a secret."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    near = get_close_matches(name[:100].lower(), list(known), n=1)
    return f" Did you mean {near[0]}?" if near else ""


def option_value(action: Action, value: object, folder: Path) -> Any:
    """`folder` is the file's, where its paths begin."""
    if action.nargs == 0:
        if not isinstance(value, bool):
            raise BadValueError("takes true or false, without quotes.")
        return value
    if isinstance(action, _AppendAction):
        return [_single(action, each, folder) for each in texts(value)]
    return _single(action, value, folder)


def texts(value: object) -> list[str]:
    """One text will do for a list of one."""
    items: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str) and "\0" not in each for each in items):
        raise BadValueError('takes a list of texts, such as ["a", "b"].')
    return items


def _single(action: Action, value: object, folder: Path) -> Any:
    types, wanted = _KINDS.get(action.type, _TEXT)
    metavar = str(action.metavar)
    if "INDEX" in metavar:
        types = (int, str)
    is_path = metavar.endswith(_PATH_METAVARS) or metavar == "PROGRAM"
    if is_path and isinstance(value, str) and _ESCAPED.search(value):
        raise BadValueError(f"takes a path, and this one has a control character. {BACKSLASH_HINT}")
    if action.choices:
        wanted = f"one of {', '.join(map(str, action.choices))}"
    try:
        if type(value) not in types or "\0" in str(value):
            raise ValueError
        result: Any = action.type(str(value)) if callable(action.type) else str(value)
        if action.choices and result not in action.choices:
            raise ValueError
        _check(action.dest, result)
    except (ValueError, OverflowError):
        raise BadValueError(f"takes {wanted}.") from None
    except ArgumentTypeError as error:
        raise BadValueError(f"is wrong: {str(error).rstrip('.')}.") from None
    if metavar.endswith(_PATH_METAVARS):
        return str(_path(result, folder))
    if metavar == "PROGRAM" and Path(result).name != result:  # a bare name is looked up on PATH
        return str(_path(result, folder).absolute())
    return result


def _check(name: str, value: Any) -> None:
    """The command would find these faults too, but could not say that they are the file's."""
    try:
        if name in OPTIONS:
            Settings.of({name: value})
        if name == "site_url":
            typed_url(value)
        elif name == "damping":
            check_damping(value)
        elif name == "max_words":
            check_max_words(value)
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None


def _path(text: str, folder: Path) -> Path:
    if not text:
        raise BadValueError("takes a path, and this one is empty.")
    return folder / os.path.expanduser(text)  # noqa: PTH111 (no error for an unknown user)
