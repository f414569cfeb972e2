"""Mistakes planted in real MkDocs and Sphinx projects, and the lines that `--source-dir` names."""

# Addresses are replaced by a few mistakes wherever they stand, in code and comments too, so a file
# has the same one many times. A second build numbers each, which shows the line that made a link.

import json
import random
import re
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from bench.harness import SITES, WORK, goal, scratch, sitewalk

SDISTS = {"markdown": "3.7", "pymdown_extensions": "10.14", "flask": "3.1.1", "black": "25.1.0"}
ANCHORS = {"instalation": "installation", "configuraiton": "configuration", "usages": "usage"}
MISTAKES = [*(f"#{typo}" for typo in ANCHORS), "-gone"]

ADDRESS = re.compile(
    r"""(\]\(|^\[[^\]^\n]+\]:\s+|href="|^ *\.\. _[^:\n]+:\s+|^ *(?:\.\. __:|__) |<(?=[^<>]+>`_))"""
    r"""(?:https?://|[\w./-]*\#)[^\s<>()"`]+""",
    re.MULTILINE,
)
NUMBER = re.compile(r"-n(\d+)n")
MKDOCS = """
site_name: Docs
theme: {{name: {theme}}}
use_directory_urls: {folders}
markdown_extensions: [extra, admonition, smarty, toc, pymdownx.superfences, pymdownx.details,
  pymdownx.tabbed, {{pymdownx.snippets: {{base_path: [docs/.snippets]}}}}]
"""
SPHINX = 'extensions = ["myst_parser"]\nmyst_heading_anchors = 3\n'


class Project(NamedTuple):
    docs: Path
    builder: str  # a theme of MkDocs, or a builder of Sphinx
    has_folders: bool  # `guide/`, and not `guide.html`

    @property
    def is_sphinx(self):
        return self.builder in ("html", "dirhtml")


def sdist(name):
    return WORK / "sdists" / f"{name}-{SDISTS[name]}"


PROJECTS = {
    "Python-Markdown, MkDocs": Project(sdist("markdown") / "docs", "mkdocs", False),
    "PyMdown, Material": Project(
        sdist("pymdown_extensions") / "docs/src/markdown", "material", True
    ),
    "Flask, Sphinx html": Project(sdist("flask") / "docs", "html", False),
    "Black, MyST dirhtml": Project(sdist("black") / "docs", "dirhtml", True),
    "Python HOWTOs, dirhtml": Project(SITES["Python"].folder / "_sources/howto", "dirhtml", True),
}


def plant(project, docs, *, numbered):
    """Returns the file and line of each mistake, by its number."""
    shutil.copytree(project.docs, docs)
    for file in list(docs.rglob("*.rst.txt")):
        file.rename(file.with_suffix(""))
    chance, places = random.Random(1), []
    for file in sorted([*docs.rglob("*.md"), *docs.rglob("*.rst")]):
        text = file.read_text()

        def mistake(found, file=file, text=text):
            line = text.count("\n", 0, found.end()) + 1
            places.append((file.relative_to(docs.parent).as_posix(), line))
            wrong = chance.choice(MISTAKES) + (f"-n{len(places) - 1}n" if numbered else "")
            is_copied = file.suffix == ".rst" or found[1] == 'href="'
            return found[1] + address(project, file.relative_to(docs), wrong, is_copied)

        file.write_text(ADDRESS.sub(mistake, text))
    headings = "".join(f"\n## {name.title()}\n" for name in ANCHORS.values())
    (docs / "planted.md").write_text(f"# Planted\n{headings}")
    return places


def address(project, file, wrong, is_copied):
    """As an author would type it: the source's name, or the URL if the generator copies it."""
    name, fragment = ("planted", wrong) if wrong.startswith("#") else (f"planted{wrong}", "")
    depth = len(file.parts) - 1
    if not is_copied:
        return f"{'../' * depth}{name}.md{fragment}"
    if project.has_folders:
        return f"{'../' * (depth + (file.stem != 'index'))}{name}/{fragment}"
    return f"{'../' * depth}{name}.html{fragment}"


def check(project, folder, *, numbered):
    places = plant(project, folder / "docs", numbered=numbered)
    if project.is_sphinx:
        (folder / "docs/conf.py").write_text(SPHINX)
        build = ["sphinx", "-b", project.builder, "docs", "site"]
    else:
        config = MKDOCS.format(theme=project.builder, folders=project.has_folders)
        (folder / "mkdocs.yml").write_text(config)
        build = ["mkdocs", "build"]
    subprocess.run([sys.executable, "-m", *build], cwd=folder, check=True, capture_output=True)
    command = sitewalk("check", "site", "--source-dir", "docs", "--format", "json", "--quiet")
    records = json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)
    return places, [each for each in records if "planted" in each["url"]]


def built_place(record):
    """The same in both builds."""
    page, url = (record[name].split("/", 3)[3] for name in ("page", "url"))
    return page, record["line"], NUMBER.sub("", url), NUMBER.sub("", record["text"] or "")


def judge(project, folder):
    places, numbered = check(project, folder / "numbered", numbered=True)
    truth = defaultdict(list)
    for record in numbered:
        truth[built_place(record)].append(places[int(NUMBER.search(record["url"])[1])])
    counts = Counter()
    for record in check(project, folder / "plain", numbered=False)[1]:
        named, lines = (record["source_file"], record["source_line"]), truth[built_place(record)]
        if named in lines:
            lines.remove(named)
            counts["right"] += 1
        elif named[0].startswith("site/"):
            counts["fell back"] += 1
        else:
            print(f"    {named} should be among {lines}")
            counts["wrong"] += 1
        if meant := ANCHORS.get(record["url"].partition("#")[2]):
            counts["anchors"] += 1
            counts["suggested"] += bool(re.search(rf"did you mean \S*{meant}\b", record["detail"]))
    return counts


def main():
    total = Counter()
    for name, project in PROJECTS.items():
        with scratch() as folder:
            counts = judge(project, folder)
        outcomes = (f"{counts[each]:,} {each}" for each in ("right", "fell back", "wrong"))
        print(f"  {name}: {', '.join(outcomes)}", flush=True)
        total += counts
    mistakes = total["right"] + total["fell back"] + total["wrong"]
    goal("wrong lines", total["wrong"], at_most=0)
    goal("share on the right line", total["right"] / mistakes, at_least=0.95)
    suggested = total["suggested"] / total["anchors"]
    goal("share of anchors with the right suggestion", suggested, at_least=1)
