"""The manual's links work, its generated pages are current, and the messages it quotes are real."""

import ast
import re
from pathlib import Path

import pytest

import sitewalk
from tests.docs.examples import PAGES, ROOT, name_of, read
from tools import reference


def anchors_in(page):
    prose = re.sub(r"^```.*?^```", "", read(page), flags=re.MULTILINE | re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_between_pages(page):
    broken = []
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
        file = page.parent / target if target else page
        if not file.exists() or (anchor and anchor not in anchors_in(file)):
            broken.append(f"{target}#{anchor}")
    assert not broken


def test_the_readme_lists_every_page():
    readme, *others = PAGES
    assert not [page for page in others if f"]({name_of(page)})" not in read(readme)]


def test_the_reference_is_current():
    for path, write in reference.PAGES.items():
        assert read(path) == write(), "run: python tools/reference.py"


def test_troubleshooting_quotes_real_messages():
    """A message is a block quote, in which `...` stands for what the program fills in."""
    texts = [
        node.value
        for file in Path(sitewalk.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(read(file)))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    messages = re.findall(r"^> `(.+)`$", read(ROOT / "docs/troubleshooting.md"), re.MULTILINE)
    assert len(messages) == read(ROOT / "docs/troubleshooting.md").count("\n> `") > 0
    parts = [part for message in messages for part in message.split("...")]
    assert not [part for part in parts if not any(part in text for text in texts)]
