"""Finds the configuration file, and reads its TOML."""

import logging
import os
import re
import stat
import sys
from pathlib import Path
from typing import Any, NamedTuple

from sitewalk import InputError
from sitewalk.settings import MIB

log = logging.getLogger("sitewalk")

BACKSLASH_HINT = "Put a path with backslashes in single quotes, or write it with slashes."

_OURS, _PYPROJECT = "sitewalk.toml", "pyproject.toml"
_REPOSITORY_MARKS = (".git", ".hg", ".jj", ".svn")
_OUR_TABLE = re.compile(r"""^[^#\n]*?tool["']?[ \t]*\.[ \t]*["']?sitewalk\b""", re.MULTILINE)
# tomllib needs time and memory by the square of the number of parts in a key.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*){32}""")
_BAD_ESCAPE = re.compile("Unescaped|Invalid hex|Escaped character")  # in tomllib's messages


class ConfigFile(NamedTuple):
    path: Path
    table: dict[str, Any]
    prefix: str  # what stands before each key in the file
    is_named: bool  # by --config, which is how the user trusts it


def named_file(name: str) -> ConfigFile:
    path = Path(name)
    document = _parse(path, _read(path))
    if path.name == _PYPROJECT and not _has_our_table(document):
        raise InputError(f"{path} has no [tool.sitewalk] table.")
    return _config_file(path, document, is_named=True)


def found_file() -> ConfigFile | None:
    """The nearest one. Files are not merged."""
    for folder in _folders():
        for path in (folder / _OURS, folder / _PYPROJECT):
            if not os.path.isfile(path):  # noqa: PTH113 (no error in a closed folder)
                continue
            if _is_a_strangers(path):
                if path.name == _OURS:
                    log.warning(f"Not using {path}: another user left it in a shared folder.")
                continue
            document = _parse(path, _read(path)) if path.name == _OURS else _pyproject(path)
            if document is not None:
                return _config_file(path, document, is_named=False)
    return None


def _folders() -> list[Path]:
    """The working directory, and in a repository its parents up to the root."""
    try:
        here = Path.cwd()
    except OSError:  # it has been deleted
        return []
    folders = []
    for steps, folder in enumerate([here, *here.parents]):
        folders.append(Path(*[os.pardir] * steps))
        marks = [folder / name for name in _REPOSITORY_MARKS]
        if any(os.path.lexists(mark) and not _is_a_strangers(mark) for mark in marks):
            return folders
    return folders[:1]


def _is_a_strangers(path: Path) -> bool:
    """Whether anyone may write in its folder, as in /tmp, and somebody else did.

    The owner alone says too little: in a container, a checkout often belongs to another user.
    """
    if sys.platform == "win32":
        return False
    folder = path.parent.stat()
    is_shared = bool(folder.st_mode & stat.S_IWOTH)
    return is_shared and path.lstat().st_uid not in (os.geteuid(), folder.st_uid)


def _pyproject(path: Path) -> dict[str, Any] | None:
    """None unless it has our table. Its faults are not our business otherwise."""
    content = ""
    try:
        content = _read(path)
        document = _parse(path, content) if "sitewalk" in content else {}
    except InputError:
        if _OUR_TABLE.search(content):
            raise
        return None
    return document if _has_our_table(document) else None


def _has_our_table(document: dict[str, Any]) -> bool:
    return isinstance(document.get("tool"), dict) and "sitewalk" in document["tool"]


def _config_file(path: Path, document: dict[str, Any], *, is_named: bool) -> ConfigFile:
    """The table of a pyproject.toml may have been pasted into our own file, heading and all."""
    if not _has_our_table(document) or (path.name == _OURS and len(document) > 1):
        return ConfigFile(path, document, "", is_named)
    table = document["tool"]["sitewalk"]
    if not isinstance(table, dict):
        raise InputError(f"{path}: tool.sitewalk must be a table, written [tool.sitewalk].")
    return ConfigFile(path, table, "tool.sitewalk.", is_named)


def _read(path: Path) -> str:
    import webencodings

    try:
        with path.open("rb") as file:
            content = file.read(MIB + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > MIB:
        raise InputError(f"{path} is too large for a configuration file: it has over 1 MiB.")
    return str(webencodings.decode(content, "utf-8")[0])


def _parse(path: Path, content: str) -> dict[str, Any]:
    import tomllib

    if _ENDLESS_KEY.search(content):
        raise InputError(f"{path} has a key with too many dots.")
    if "\N{REPLACEMENT CHARACTER}" in content:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    try:
        return tomllib.loads(content)
    except tomllib.TOMLDecodeError as error:
        hint = f" {BACKSLASH_HINT}" if _BAD_ESCAPE.search(str(error)) else ""
        raise InputError(f"{path} is not valid TOML: {error}.{hint}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path} has a value that is too long or too deeply nested.") from None
