"""Each example in the manual runs, and prints what the manual shows."""

import re
import shlex
import sys
from pathlib import Path

import pytest

from sitewalk.cli.main import build_parser
from tests.docs import screen, sites
from tests.docs.examples import (
    PAGES,
    commands_in,
    examples_in,
    name_of,
    read,
    shows,
    unrun_commands_in,
)
from tests.support.members import PASSWORD

_WITH_EXAMPLES = [page for page in PAGES if re.search("```(console|python)", read(page))]
_FOR_ANY_SHELL = [p for p in PAGES if p.stem not in ("benchmarks", "contributing", "install")]
_OUTPUT = re.compile(r" (?:-o|--plot|--histogram|--save|--dir) (\S+)")
_QUOTED = re.compile(r'"[^"]*"')


@pytest.fixture
def server(serve, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("SITEWALK_PASSWORD", PASSWORD)
    server = serve({}, name=sites.HOST)
    sites.write_folders(server.origin)
    return server


def mismatches(markdown, server):
    routes, found = sites.routes_by_site(server.origin), []
    for example in examples_in(markdown):
        server.routes = routes[example.site]
        run = screen.run_python if example.language == "python" else screen.run_command
        status, printed = run(example.code.replace(sites.ADDRESS, server.origin))
        printed = printed.replace(server.origin, sites.ADDRESS)
        if sys.platform == "win32":
            printed = re.sub(r'\\(?![n"])', "/", printed)  # in paths, but not in JSON's escapes
        if status != example.status or not shows(example.shown, printed):
            found.append(f"{example.code}\nexited with {status}, and printed:\n{printed}")
        elif status < 2 and not all(Path(name).exists() for name in _OUTPUT.findall(example.code)):
            found.append(f"{example.code}\ndid not write its files")
    return found


@pytest.mark.parametrize("page", _WITH_EXAMPLES, ids=name_of)
def test_examples_print_what_they_show(page, server):
    markdown = read(page)
    assert len(examples_in(markdown)) == len(re.findall(r"(?m)^ *(\$ |```python)", markdown))
    found = mismatches(markdown, server)
    assert not found, "\n".join(found)


ROBOTS = f"```console\n$ sitewalk robots {sites.ADDRESS}/keepers/ --format json\n"
CHECK = "$ sitewalk check _build/html --quiet -o problems.csv\n```\n"


@pytest.mark.parametrize(
    ("markdown", "is_right"),
    [
        (f'{ROBOTS}[\n{{"url": ..., "allowed": false, ...}}\n]\n```\n', True),
        (f'{ROBOTS}[\n{{"url": ..., "allowed": true, ...}}\n]\n```\n', False),
        (f"{ROBOTS}```\n", False),
        (f"{ROBOTS}...\n```\n", False),
        (f"```console status=1\n{CHECK}", True),
        (f"```console\n{CHECK}", False),
        ("```python\nprint(6 * 7)\n```\n\n```text\n42\n```\n", True),
        ("```python\nprint(6 * 7)\n```\n\n```text\n41\n```\n", False),
        ("```python\nprint(6 * 7)\n```\n", False),
    ],
)
def test_a_wrong_example_is_caught(markdown, is_right, server):
    assert len(mismatches(markdown, server)) == (0 if is_right else 1)


@pytest.mark.parametrize(
    ("shown", "is_right"),
    [
        ("first line\nin 0.2 s\nlast line", True),
        ("first line\nin ... s\nlast line", True),
        ("first line\n...", True),
        ("...\nlast line", True),
        ("first line\nlast line", False),
        ("first line\nin 0.2 s", False),
        ("first ... line", False),
        ("first line\nin 0.2 s\nlast line\n...", False),
        ("last line\n...\nfirst line", False),
        ("...\nin ...\n...", False),
    ],
)
def test_what_dots_stand_for(shown, is_right):
    assert shows(shown, "first line\nin 0.2 s\nlast line\n") == is_right


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty")
def test_a_real_terminal_shows_the_same(monkeypatch):
    from tests.support.running import on_terminal

    monkeypatch.setenv("COLUMNS", "120")
    sites.write_folders(sites.ADDRESS)
    _, printed = screen.run_command("sitewalk audit _build/html")
    assert "  Fix: " in printed
    assert screen.visible(on_terminal("audit", "_build/html")) == printed


@pytest.mark.parametrize("page", _FOR_ANY_SHELL, ids=name_of)
def test_commands_mean_the_same_in_sh_powershell_and_cmd(page):
    """A command for one shell goes in a `bash`, `powershell` or `bat` block."""
    for line in commands_in(read(page)):
        assert re.fullmatch(r"[a-z]+( [\w./:= -]*)?", _QUOTED.sub("text", line)), line
        assert not re.search(r"[$%`!\\]", line), line


def test_commands_that_are_not_run_have_real_options():
    parsers = build_parser()[1]
    lines = [line for page in _FOR_ANY_SHELL for line in unrun_commands_in(read(page))]
    commands = [shlex.split(line)[1:] for line in lines if line.startswith("sitewalk ")]
    assert commands
    for name, *arguments in commands:
        assert parsers[name].parse(arguments).run
