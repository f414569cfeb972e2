"""Print a script that completes commands and options in your shell.

For bash, put this in ~/.bashrc: eval "$(sitewalk completion bash)"

Example:
  sitewalk completion bash
"""

from argparse import Namespace

from sitewalk.cli.parser import Parser

_TAKE_PATHS = ("SOURCE", "FILE", "OLD_FILE", "OLD", "NEW", "PATH", "PICTURE", "DIR")


def declare(parser: Parser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "tcsh"), help="the shell that will run it")


def run(arguments: Namespace) -> None:
    import shtab

    from sitewalk.cli.main import build_parser

    root, commands = build_parser()
    for action in (action for parser in commands.values() for action in parser._actions):
        if action.metavar in _TAKE_PATHS:
            vars(action)["complete"] = shtab.FILE
    print(shtab.complete(root, arguments.shell))
