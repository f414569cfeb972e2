"""The docs' examples run, their links work, and the reference is current."""

import re
import shlex
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import sitewalk
from tests.support.running import run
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
