"""`--help` lists every command under a job, and each command's ends with examples that work."""

import pkgutil
import re
import shutil
from pathlib import Path

import pytest

import sitewalk
from sitewalk.cli import commands
from sitewalk.cli.main import build_parser, main
from tests.docs import screen, sites

NAMES = [module.name for module in pkgutil.iter_modules(commands.__path__)]


def test_every_command_stands_under_one_job(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    _, shown = screen.run_command("sitewalk")
    assert sorted(re.findall(r"(?m)^  (\w+)  +[A-Z]", shown)) == sorted(NAMES)
    assert "Find what to fix:\n  check " in shown


def test_the_usage_is_one_line(capsys):
    with pytest.raises(SystemExit):
        main(["export", "--help"])
    assert capsys.readouterr().out.startswith(
        "usage: sitewalk export SOURCE --to KIND -o PATH [options]\n"
    )


def test_options_stand_under_their_topics():
    sections = build_parser()[1]["crawl"].format_help().split("\n\n")
    topics = {section.partition(":")[0]: section for section in sections}
    assert "--depth" in topics["Where to go"] and "--cert FILE" in topics["Logins"]
    assert list(topics)[-2:] == ["General", "Example"]


@pytest.mark.parametrize("name", sorted({*NAMES} - {"demo"}))  # the demo has a test of its own
def test_the_help_ends_with_examples_that_work(name, serve):
    server = serve({})
    server.routes = sites.routes_by_site(server.origin)["demo"]
    sitewalk.crawl(server.url, "site.db").close()
    shutil.copy("site.db", "last-week.db")
    examples = build_parser()[1][name].format_help().partition("\nExample:\n")[2].splitlines()
    assert examples
    for line in examples:
        assert line.startswith(f"  sitewalk {name} ")
        status, shown = screen.run_command(
            line.strip().replace("https://example.org", server.origin)
        )
        assert status == (1 if name in ("check", "audit") else 0), shown
        assert Path(line.split()[-1]).exists() if " -o " in line else shown.strip()
