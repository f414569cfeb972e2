"""The demo runs, `--help` starts quickly, and the shell completes options."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

from tests.support.running import command, run
from tests.support.systems import windows_lacks


def test_the_demo_writes_a_sample_of_each_output():
    Path("sitewalk.toml").write_text("depth = 0")  # it is not for the demo
    assert run("demo", "out").status == 0
    sizes = {path.name: path.stat().st_size for path in Path("out").rglob("*")}
    assert all(
        sizes[name] > 100
        for name in (
            "demo.db",
            "links.png",
            "weather.png",
            "birds.csv",
            "search.csv",
            "puffin.png",
            "report.html",
        )
    )
    assert [row["problem"] for row in run("check", "out/demo.db").rows] == [
        "broken-link",
        "missing-anchor",
        "orphan",
    ]


def test_help_imports_nothing_heavy():
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "sitewalk", "--help"],
        capture_output=True,
        text=True,
    )
    assert "crawl" in imports.stdout
    assert not re.findall(
        r"\| +(numpy|matplotlib|PIL|pycurl|turbohtml|rich|jinja2|lxml|babel)$",
        imports.stderr,
        re.MULTILINE,
    )


def test_completion_in_bash():
    windows_lacks("bash")
    script = f'eval "$({shlex.join(command("completion", "bash"))})"; COMP_WORDS=(sitewalk crawl --max-pa); COMP_CWORD=2; _shtab_sitewalk; echo ${{COMPREPLY[@]}}'
    assert sorted(subprocess.check_output(["bash", "-c", script], text=True).split()) == [
        "--max-page-size",
        "--max-pages",
    ]
