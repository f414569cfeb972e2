"""The docs' examples run, the reference is current, and the demo and the command start well."""

import re
import shlex
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import sitewalk
from tests.support.running import command, run
from tools import reference

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLE = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@contextmanager
def serve_folder(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@pytest.mark.parametrize(
    "doc", [each for each in DOCS if EXAMPLE.search(each.read_text())], ids=lambda doc: doc.name
)
def test_examples(doc):
    demo_site = Path(sitewalk.__file__).with_name("demo_site")
    shutil.copytree(demo_site, "_build/html")
    with serve_folder(demo_site) as url:
        for language, code in EXAMPLE.findall(
            doc.read_text().replace("https://gullrock.example", url[:-1])
        ):
            if language == "python":
                exec(code, {})
                continue
            for step in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
                line, _, expected = step.partition("\n")
                program, *arguments = shlex.split(line, comments=True)
                result = run(*arguments, program=program)
                assert result.status == 0 or (
                    result.status == 1 and arguments[0] in ("check", "audit")
                ), (
                    line,
                    result.err,
                )
                assert expected in result.out + result.err


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_links_between_docs(doc):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", doc.read_text()):
        file = doc.parent / target if target else doc
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings
            ]


def test_the_reference_is_current():
    for path, write in reference.PAGES.items():
        assert path.read_text() == write(), "run: python tools/reference.py"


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
    script = f'eval "$({shlex.join(command("completion", "bash"))})"; COMP_WORDS=(sitewalk crawl --max-pa); COMP_CWORD=2; _shtab_sitewalk; echo ${{COMPREPLY[@]}}'
    assert sorted(subprocess.check_output(["bash", "-c", script], text=True).split()) == [
        "--max-page-size",
        "--max-pages",
    ]
