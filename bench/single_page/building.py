"""Builds the applications with Vite, and unpacks manuals that npm packages ship for docsify."""

import json
import re
import shutil
import subprocess
from pathlib import Path

from bench.harness import WORK

FOLDER = WORK / "single-page"
TOOLS = ["docsify@4.13.1", "react@19", "react-dom@19", "react-router@7"]
TOOLS += ["vue@3", "vue-router@5", "vite@8"]
MANUALS = {"pino": ("10.4.0", "."), "mineflayer": ("4.25.0", "docs")}
ENTRIES = {"React": "react.jsx", "Vue": "vue.js"}
MODES = ("hash", "history")
ITEMS, ITEMS_A_PAGE = 24, 5
STORIES, STORIES_A_PAGE = 600, 10

_SHELL = """<!doctype html><html lang=en><meta charset=utf-8><title>The shop</title>
<body><div id=app></div><script type=module src=/{entry}></script>"""


def application(framework, mode):
    return FOLDER / f"{framework}-{mode}"


def manual(name):
    return FOLDER / name / MANUALS[name][1]


def build():
    FOLDER.mkdir(parents=True, exist_ok=True)
    if not (FOLDER / "node_modules/vite").exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", FOLDER, *TOOLS], check=True)
    for name in MANUALS:
        if not manual(name).exists():
            _unpack_manual(name)
    source = FOLDER / "source"
    shutil.copytree(Path(__file__).with_name("source"), source, dirs_exist_ok=True)
    for framework, entry in ENTRIES.items():
        (source / "index.html").write_text(_SHELL.format(entry=entry))
        for mode in MODES:
            built = application(framework, mode)
            vite = [FOLDER / "node_modules/.bin/vite", "build", "--logLevel=error", "--emptyOutDir"]
            subprocess.run([*vite, "--mode", mode, "--outDir", built], cwd=source, check=True)
            _write_api(built / "api")


def _unpack_manual(name):
    """It gets docsify from its own folder, and loses all else that it has from other hosts."""
    pack = ["npm", "pack", "--silent", f"{name}@{MANUALS[name][0]}"]
    archive = subprocess.run(pack, cwd=FOLDER, check=True, capture_output=True, text=True).stdout
    (FOLDER / name).mkdir()
    unpack = ["tar", "-xf", archive.strip(), "-C", name, "--strip-components=1"]
    subprocess.run(unpack, cwd=FOLDER, check=True)
    shutil.copytree(FOLDER / "node_modules/docsify/lib", manual(name) / "docsify-lib")
    for theme in (manual(name) / "docsify-lib/themes").glob("*.css"):
        theme.write_text(re.sub(r'@import url\("https:[^"]*"\);', "", theme.read_text()))
    index = manual(name) / "index.html"
    markup = re.sub(r'"//[\w.]+/docsify/lib/(?!plugins/ga)', '"/docsify-lib/', index.read_text())
    index.write_text(re.sub(r'<(?:script|link)[^>]*"(?:https:)?//[^>]*>(?:</script>)?', "", markup))


def _write_api(folder):
    (folder / "items").mkdir(parents=True)
    items = [{"id": n, "name": f"Item {n}", "price": n * 3} for n in range(1, ITEMS + 1)]
    for item in items:
        (folder / f"items/{item['id']}-.json").write_text(json.dumps(item))
    stories = [{"id": n, "name": f"Story {n}"} for n in range(1, STORIES + 1)]
    for name, rows, size in (("items", items, ITEMS_A_PAGE), ("news", stories, STORIES_A_PAGE)):
        for number, start in enumerate(range(0, len(rows), size), 1):
            following = number + 1 if start + size < len(rows) else None
            page = {"rows": rows[start : start + size], "next": following}
            (folder / f"{name}-{number}.json").write_text(json.dumps(page))
