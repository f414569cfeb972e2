"""The parts of the command line that commands share."""

import argparse
import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any, NoReturn

from sitewalk import InputError
from sitewalk.cli.help import CRAWLING, GENERAL, LAST_TOPICS, OUTPUT, Layout, overview
from sitewalk.files.archives import is_archive
from sitewalk.settings import DIALECTS, LIFTED_BY_NONE, OPTIONS, Option, Settings, flag
from sitewalk.system.console import with_files_for_wildcards

FORMATS = ("table", "csv", "json", "jsonl", "xlsx")
SOURCE_HELP = "a crawl file, WARC files, or a URL or folder to crawl now"
ARCHIVE_OPTIONS = ("max_page_size", "max_file_size")

_TOO_MANY = "there are too many arguments; put double quotes around one that has spaces or a *"


class Parser(argparse.ArgumentParser):
    """Reports a mistake in a line or two, with no wall of usage."""

    def __init__(self, **options: Any) -> None:
        has_help = options.pop("add_help", True)
        super().__init__(allow_abbrev=False, add_help=False, formatter_class=Layout, **options)
        self.summaries: dict[str, str] = {}  # of the commands, if this is the whole command line
        self._positionals.title, self._optionals.title = "Arguments", "Options"
        if has_help:
            self.topic(GENERAL).add_argument("-h", "--help", action="help", help="show this help")

    def topic(self, title: str) -> "argparse._ArgumentGroup":
        """The options that the help lists under this heading."""
        known = (each for each in self._action_groups if each.title == title)
        return next(known, None) or self.add_argument_group(title)

    def format_help(self) -> str:
        if self.summaries:
            return overview(self.summaries)
        places: dict[str | None, int] = {title: at for at, title in enumerate(LAST_TOPICS)}
        self._action_groups.sort(key=lambda group: places.get(group.title, -1))
        return super().format_help()

    def _short_usage(self) -> str:
        needed = [each for each in self._actions if each.required or not each.option_strings]
        words = [" ".join([*each.option_strings[:1], _placeholder(each)]) for each in needed]
        return " ".join([self.prog, *words, "[options]"])

    @property
    def is_configurable(self) -> bool:
        return "--config" in self._option_string_actions

    def explain(self, option: str, help: str) -> None:
        """Show a hidden crawl option in the help, where it means more to this command."""
        self._option_string_actions[option].help = help

    def parse(self, words: list[str], into: argparse.Namespace | None = None) -> argparse.Namespace:
        """Options may stand between the other arguments, except after `--`."""
        self.usage = self.usage or self._short_usage()
        into = argparse.Namespace() if into is None else into
        parse = self.parse_args if "--" in words else self.parse_intermixed_args
        arguments = parse(words, into)
        for name in {"source", "urls"} & vars(arguments).keys():
            vars(arguments)[name] = with_files_for_wildcards(vars(arguments)[name])
        sources = arguments.source if self.get_default("has_one_source") else []
        if len(sources) > 1 and not any(map(is_archive, sources)):
            self.error(_TOO_MANY)
        return arguments

    def error(self, message: str) -> NoReturn:
        message = re.sub(r"(?<=//)\S*@", "", message)
        if unknown := re.match(r"unrecognized arguments: (?:.* )??(-[\w-]+)", message):
            near = get_close_matches(unknown[1], self._option_string_actions, n=1)
            message = f"there is no option {unknown[1]}" + (
                f"; did you mean {near[0]}" if near else ""
            )
        elif "invalid delay value" in message:
            message += "; give seconds, or auto"
        elif message.startswith("unrecognized arguments"):
            message = _TOO_MANY
        end = "?" if "did you mean" in message else "."
        raise InputError(f"{message[0].upper()}{message[1:]}{end} See `{self.prog} --help`.")


def _placeholder(action: argparse.Action) -> str:
    name = str(action.metavar or action.dest.upper())
    return {"?": f"[{name}]", "*": f"{name}..."}.get(str(action.nargs), name)


def count(text: str) -> int:
    """The type of an option that cannot be negative."""
    if int(text) < 0:
        raise ValueError(text)
    return int(text)


def add_crawl_options(
    parser: Parser, names: Collection[str] = OPTIONS, *, shown: bool = True
) -> None:
    """Only the options that are given appear in the result, so a resumed file keeps the others."""
    for name, option in OPTIONS.items():
        if name not in names:
            continue
        add = (parser.topic(option.topic) if shown else parser).add_argument
        common: dict[str, Any] = {"dest": name, "default": argparse.SUPPRESS}
        add(
            flag(name),
            help=option.help if shown else argparse.SUPPRESS,
            **common,
            **_how(name, option),
        )
        if not option.metavar and option.kept:
            add(flag(f"no_{name}"), action="store_false", help=argparse.SUPPRESS, **common)
        elif name in LIFTED_BY_NONE or (option.kept and getattr(Settings, name) == ()):
            nothing: list[str] | None = None if name in LIFTED_BY_NONE else []
            add(
                flag(f"no_{name}"),
                action="store_const",
                const=nothing,
                help=argparse.SUPPRESS,
                **common,
            )
    parser.topic(GENERAL).add_argument(
        "-q", "--quiet", action="store_true", help="show no progress or summary"
    )


def _how(name: str, option: Option) -> dict[str, Any]:
    if not option.metavar:
        return {"action": "store_true"}
    if isinstance(getattr(Settings, name), tuple):
        return {"action": "append", "metavar": option.metavar}
    choices = DIALECTS if name == "robots" else None
    return {"type": option.read, "metavar": option.metavar, "choices": choices}


def crawl_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """Those on the command line. `sources.options_for_crawl` adds the configuration file's."""
    return {name: value for name, value in vars(arguments).items() if name in OPTIONS}


def add_source(parser: Parser, *, several: bool = False, help: str = SOURCE_HELP) -> None:
    """Without `several`, only WARC files may be more than one."""
    parser.add_argument("source", metavar="SOURCE", nargs="*" if several else "+", help=help)
    parser.set_defaults(has_one_source=not several)
    crawling = parser.topic(CRAWLING)
    crawling.description = "Every option of `sitewalk crawl` applies too."
    crawling.add_argument("--save", metavar="FILE", help="keep the crawl of a URL, folder or WARC")
    add_crawl_options(parser, shown=False)


def add_output(parser: Parser, formats: tuple[str, ...] = FORMATS) -> None:
    add = parser.topic(OUTPUT).add_argument
    add("--format", choices=formats, help="default: a table on a terminal, CSV in a pipe")
    add("-o", "--output", metavar="FILE", help="write a file; its extension gives the format")
    add("--limit", type=count, metavar="N", help="keep the first N records")
    parser.set_defaults(formats=formats, sheet_name=parser.prog.split()[-1])


def add_config_options(parser: Parser) -> None:
    add = parser.topic(GENERAL).add_argument
    add("--config", metavar="FILE", help="take options from this TOML file, and trust it")
    add("--no-config", action="store_true", help="look for no sitewalk.toml or pyproject.toml")
    parser.set_defaults(crawl_config=None)
    if "--ignore" in parser._option_string_actions:
        parser.set_defaults(ignore_rules={}, thresholds={})


def add_page_filter(parser: Parser) -> None:
    parser.add_argument(
        "--page", action="append", default=[], metavar="GLOB", help="only these pages; repeatable"
    )


def add_content_options(parser: Parser) -> None:
    for name, help in (
        ("--keep", "take only this as a page's content, where it matches; CSS, repeatable"),
        ("--drop", "leave this out of a page's content; CSS, repeatable"),
    ):
        parser.topic("What counts as a page's content").add_argument(
            name, action="append", default=[], type=_css, metavar="SELECTOR", help=help
        )


def _css(selector: str) -> str:
    from sitewalk.parse.selectors import check_css

    try:
        check_css(selector)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error).rstrip(".")) from None
    return selector
