"""The entry point: finds the command, runs it, and turns what goes wrong into an exit status."""

import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from typing import Any

from sitewalk import InputError, __version__
from sitewalk.cli.config.file import ConfigFile, found_file, named_file
from sitewalk.cli.help import COMMANDS
from sitewalk.cli.parser import Parser, add_config_options
from sitewalk.cli.reporting import guarded
from sitewalk.cli.spool import spooled_output
from sitewalk.files.inputs import Inputs
from sitewalk.settings import INPUT_OPTIONS

_WITHOUT_CONFIG = ("demo", "completion")


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else list(argv)
    return guarded("sitewalk", lambda: _run_spooled(words), failure=2)


def _run_spooled(words: list[str]) -> int:
    with spooled_output():
        return run_command(words)


def build_parser(only: str | None = None) -> tuple[Parser, dict[str, Parser]]:
    """The whole command line, and each command's own."""
    root = Parser(prog="sitewalk")
    root.add_argument("--version", action="version", version=f"sitewalk {__version__}")
    commands = root.add_subparsers(metavar="COMMAND", prog="sitewalk")
    parsers = {}
    for name in [only] if only else COMMANDS:
        module = import_module(f"sitewalk.cli.commands.{name}")
        about, example, lines = (module.__doc__ or "").partition("Example:")
        summary = root.summaries[name] = about.partition("\n")[0]
        parsers[name] = commands.add_parser(
            name, help=summary, description=about, epilog=example + lines
        )
        parsers[name].set_defaults(run=module.run)
        module.declare(parsers[name])
        if name not in _WITHOUT_CONFIG:
            add_config_options(parsers[name])
    return root, parsers


def run_command(words: list[str]) -> int:
    if not words or words[0].startswith("-"):
        root, _ = build_parser()
        root.parse_args(words)
        root.print_help()
        return 0
    name, *rest = words
    if name not in COMMANDS:
        near = get_close_matches(name, COMMANDS, n=1) or ["crawl URL"] * ("." in name)
        hint = f"Did you mean `sitewalk {near[0]}`?" if near else "See `sitewalk --help`."
        raise InputError(f"There is no such command. {hint}")
    parser = build_parser(name)[1][name]
    file = _config_file(parser, rest) if parser.is_configurable else None
    if file is None:
        arguments = parser.parse(rest)
        inputs = _named_inputs(vars(arguments))
    else:
        from sitewalk.cli.config.keys import entries_for
        from sitewalk.cli.config.merging import parse_over

        arguments = parse_over(file, entries_for(name, file, build_parser()[1]), parser, rest)
        configured = _named_inputs(arguments.crawl_config.values())
        inputs = [str(file.path), *configured, *_named_inputs(vars(arguments))]
    with Inputs(inputs):
        return int(arguments.run(arguments) or 0)


def _config_file(command: Parser, words: list[str]) -> ConfigFile | None:
    """It is read before the other words, since it may give an option that the command requires."""
    parser = Parser(prog=command.prog, add_help=False)
    parser.add_argument("-h", "--help", action="store_true")
    add_config_options(parser)
    choice, _ = parser.parse_known_args(words)
    if choice.config is not None and choice.no_config:
        raise InputError("Give --config or --no-config, and not both.")
    if choice.help or choice.no_config:
        return None
    return found_file() if choice.config is None else named_file(choice.config)


def _named_inputs(given: dict[str, Any]) -> list[str | None]:
    files = [given.get(name) for name in ("baseline", *INPUT_OPTIONS)]
    return [*given.get("source", ()), *given.get("urls", ()), *files]
