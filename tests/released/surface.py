"""What a program can rely on: names, signatures, fields, options and views.

`surface.json` is this file's output for the released source:

    PYTHONPATH=RELEASED/src python tests/released/surface.py > tests/released/surface.json
"""

import dataclasses
import inspect
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import sitewalk
import sitewalk.classic
from sitewalk.cli.main import build_parser

SPECIAL_METHODS = ("__enter__", "__exit__", "__iter__")


def surface():
    """A later release may add keys to each dict, and append to each list."""
    found = {}
    for module in (sitewalk, sitewalk.classic):
        for name in module.__all__:
            found[f"{module.__name__}.{name}"] = _describe(getattr(module, name))
    for command, parser in build_parser()[1].items():
        found[f"sitewalk {command}"] = _describe_command(parser)
    return found | _describe_views()


def breaks(released, present, place=""):
    """Yields each place where `present` has lost or changed something."""
    if isinstance(released, dict) and isinstance(present, dict):
        for key, value in released.items():
            yield from breaks(value, present.get(key), f"{place}/{key}")
    elif isinstance(released, list) and isinstance(present, list):
        if present[: len(released)] != released:
            yield place
    elif present != released:
        yield place


def _describe(thing):
    if inspect.isfunction(thing) or inspect.ismethod(thing):
        return _describe_function(thing)
    if not inspect.isclass(thing):
        return "value"
    if issubclass(thing, Exception):
        return {base.__name__: "base" for base in thing.__mro__}
    if dataclasses.is_dataclass(thing):
        found = {"fields": [field.name for field in dataclasses.fields(thing)]}
    else:
        found = {"fields": list(getattr(thing, "_fields", ()))}
    for name in vars(thing):
        is_public = name in (*SPECIAL_METHODS, "__init__") or not name.startswith("_")
        if is_public and name not in found["fields"]:
            found[name] = _describe(getattr(thing, name))
    return found


def _describe_function(function):
    parameters = inspect.signature(function).parameters.values()
    public = [each for each in parameters if not each.name.startswith("_")]
    named = [each for each in public if each.kind is not each.VAR_KEYWORD]
    return {
        "positional": [each.name for each in named if each.kind is each.POSITIONAL_OR_KEYWORD],
        "required": " ".join(each.name for each in named if each.default is each.empty),
        "defaults": {
            each.name: repr(each.default) for each in named if each.default is not each.empty
        },
        **({"takes options": True} if len(named) < len(public) else {}),
    }


def _describe_command(parser):
    found = {"arguments": []}
    for action in parser._actions:
        if not action.option_strings:
            least = 1 if action.nargs == "+" else action.nargs  # it may come to take more
            found["arguments"].append(f"{action.metavar} {least}")
        for flag in action.option_strings:
            choices = dict.fromkeys(action.choices or (), "choice")
            found[flag] = choices or ("flag" if action.nargs == 0 else "value")
    return found


def _describe_views():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.html").write_text("")
        with (
            sitewalk.open_pages(Path(folder, "a.html")) as site,
            closing(sqlite3.connect(site.path)) as database,
        ):
            return {
                f"view {view}": [row[1] for row in database.execute(f"PRAGMA table_info({view})")]
                for view in ("pages", "links")
            }


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(parts)}" for name, parts in surface().items()]
    print("{\n" + ",\n".join(lines) + "\n}")
