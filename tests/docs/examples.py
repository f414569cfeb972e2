"""Reads the examples out of a page of the manual, and compares what they show with real output.

    ```console status=0,1 site=later
    $ sitewalk crawl ...
    what it prints
    ```

`status` has each command's exit status, and is needed only if one is not 0. `site` names what
answers at the examples' address; see `sites.py`. A `python` block's output is the `text` block
that follows it. In any output, a line `...` stands for lines that are left out, and `...` within
a line for something that varies.
"""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

_BLOCK = re.compile(
    r"^```(?P<language>\w+)(?P<options>.*)\n(?P<code>(?:.*\n)*?)```\n"
    r"(?:\n```text\n(?P<output>(?:.*\n)*?)```\n)?",
    re.MULTILINE,
)
_FEWEST_SHOWN = 8  # letters and digits, so that dots alone prove nothing


@dataclass
class Example:
    language: str
    code: str
    shown: str
    status: int = 0
    site: str = "demo"


def read(page):
    return page.read_text(encoding="utf-8")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def examples_in(markdown):
    examples = []
    for block in _BLOCK.finditer(markdown):
        options = dict(each.split("=") for each in block["options"].split())
        site = options.get("site", "demo")
        if block["language"] == "python":
            examples.append(Example("python", block["code"], block["output"] or "", site=site))
        elif block["language"] == "console":
            before, *steps = re.split(r"^\$ ", block["code"], flags=re.MULTILINE)
            assert not before, f"output without a command: {before}"
            statuses = options["status"].split(",") if "status" in options else [0] * len(steps)
            for step, status in zip(steps, statuses, strict=True):
                line, _, shown = step.partition("\n")
                examples.append(Example("console", line, shown, int(status), site))
    return examples


def unrun_commands_in(markdown):
    """The lines of `sh` blocks, which need more than the tests set up."""
    blocks = [each["code"] for each in _BLOCK.finditer(markdown) if each["language"] == "sh"]
    return "".join(blocks).splitlines()


def commands_in(markdown):
    run = [each.code for each in examples_in(markdown) if each.language == "console"]
    return run + unrun_commands_in(markdown)


def shows(shown, printed):
    """Whether `shown` is all of `printed`, in order, but for what its dots stand for."""
    if "..." in shown and len(re.findall(r"\w", shown)) < _FEWEST_SHOWN:
        return False
    pattern = "".join(map(_line_pattern, _lines(shown)))
    return re.fullmatch(pattern, "".join(f"{line}\n" for line in _lines(printed))) is not None


def _lines(text):
    return [line.rstrip() for line in text.rstrip().splitlines()]


def _line_pattern(line):
    if line.strip() == "...":
        return r"(?:.*\n)+?"
    return ".+".join(map(re.escape, line.split("..."))) + r"\n"
