"""Problems as SARIF 2.1.0, within what GitHub's code scanning accepts."""

import hashlib
import json
from collections import Counter
from typing import Any, TextIO
from urllib.parse import quote, unquote, urlsplit

import sitewalk
from sitewalk.cli.printing import tell
from sitewalk.cli.problems.annotations import annotations
from sitewalk.cli.problems.listing import Entry, Listing

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "notice": "note"}
_MOST_RESULTS = 25_000  # GitHub refuses a run with more
# In a message, brackets make a link and braces a placeholder.
_AS_TEXT = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def write_sarif(listing: Listing, stream: TextIO) -> None:
    found = annotations(listing)
    if len(found) > _MOST_RESULTS:
        tell(f"SARIF holds the first {_MOST_RESULTS:,} of {len(found):,}; --format csv lists all.")
    rules: dict[str, dict[str, Any]] = {}
    results = []
    seen: Counter[str] = Counter()
    for entry, message in found[:_MOST_RESULTS]:
        id = entry.problem.problem
        if id not in rules:
            rules[id] = _rule(entry)
        seen[digest := _digest(entry)] += 1
        line = entry.location.line if entry.location.file else entry.problem.line
        place = {"artifactLocation": {"uri": _uri(entry)}, "region": {"startLine": line or 1}}
        results.append(
            {
                "ruleId": id,
                "ruleIndex": list(rules).index(id),
                "level": _LEVELS[entry.problem.severity],
                "message": {"text": message.translate(_AS_TEXT)},
                "locations": [{"physicalLocation": place}],
                # The only key that GitHub reads.
                "partialFingerprints": {"primaryLocationLineHash": f"{digest}:{seen[digest]}"},
            }
        )
    driver = {"name": "sitewalk", "version": sitewalk.__version__, "rules": list(rules.values())}
    run = {"tool": {"driver": driver}, "results": results}
    json.dump({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, stream, indent=2)
    stream.write("\n")


def _rule(entry: Entry) -> dict[str, Any]:
    id = entry.problem.problem
    name = id.replace("-", " ").capitalize()
    (rule,) = (each for each in sitewalk.rules() if each.id == id)
    return {
        "id": id,
        "shortDescription": {"text": name},
        "fullDescription": {"text": rule.reason},
        "help": {"text": rule.fix},
        "defaultConfiguration": {"level": _LEVELS[entry.problem.severity]},
    }


def _uri(entry: Entry) -> str:
    """GitHub refuses a web address, so a page that has no file goes by its path."""
    file = entry.location.file
    if file is None:
        file = unquote(urlsplit(entry.problem.page or entry.problem.url).path).lstrip("/")
        file += "index.html" if not file or file.endswith("/") else ""
    return quote(file, errors="surrogateescape")


def _digest(entry: Entry) -> str:
    """It stays the same when lines move, and when a preview gets another host or port."""
    problem = entry.problem
    page = urlsplit(problem.page or problem.url)
    target = problem.url.removeprefix(f"{page.scheme}://{page.netloc}/")
    identity = json.dumps([problem.problem, target, _uri(entry)])
    return hashlib.sha256(identity.encode()).hexdigest()[:16]
