"""`check` in CI: source lines, the formats for GitHub, and the exit status."""

import json
from argparse import Namespace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from sitewalk import Finding
from sitewalk.cli.problems.by_rule import write_by_rule
from sitewalk.cli.problems.writing import Command, write_problems
from tests.support.running import run
from tests.support.server import page

TRACED = ("check", "site.db", "--source-dir", "docs")
HOSTILE = "100%0A\n::error::x @octocat #1 <img src=x> [a](b) `c` *d* www.e.test {0}"


@pytest.fixture
def site(crawl):
    """A mistyped anchor in a source file, and a broken link in the footer of every page."""
    Path("docs").mkdir()
    Path("docs/a,b.md").write_text("# A\n\n[go](index.md#intsall)\n")
    Path("site").mkdir()
    others = [f"{number}.html" for number in range(9)]
    bodies = {name: name for name in others}
    bodies |= {"index.html": page("a,b.html", *others), "a,b.html": page("./#intsall")}
    for name, body in bodies.items():
        Path("site", name).write_text(f"{body}\n<footer><a href=terms>Terms</a></footer>")
    return crawl("site", "site.db", assets=True)


def written(site, problems, format, fail_on="error"):
    """The status and the output for records such as `audit` has."""
    options = {"baseline": None, "source_dir": "docs", "limit": None, "output": "out"}
    arguments = Namespace(format=format, fail_on=fail_on, **options)
    listing = write_problems(arguments, site, problems, Command("audit", Finding, write_by_rule))
    return int(listing.fails), Path("out").read_text()


def advice(url, severity="notice", text=None):
    return Finding(
        "thin-page", severity, url, "https://a.test/", 3, text, text, "Write more.", 1, 1
    )


def test_source_lines_in_records_on_the_terminal_and_in_junit(site):
    rows = run(*TRACED).rows
    assert [(row["source_file"], row["source_line"]) for row in (rows[0], rows[-1])] == [
        ("site/index.html", "2"),
        ("docs/a,b.md", "3"),
    ]
    assert list(run("check", "site.db").rows[0]) == list(rows[0])[:-2]
    for name in ("out.txt", "out.xml"):
        assert run(*TRACED, "-o", name).status == 1
        assert "in docs/a,b.md:3 “go”" in Path(name).read_text()
    assert Path("out.txt").read_text().startswith("broken-link ")


def test_a_missing_source_dir_is_refused_before_the_crawl(serve):
    server = serve({"/": ""})
    assert run("check", server.url, "--source-dir", "dosc").refused("no folder dosc")
    assert server.log == []


def test_github_annotates_a_template_once_and_source_lines_first(site):
    anchor, footer = run(*TRACED, "--format", "github").out.splitlines()
    assert anchor.startswith("::error file=docs/a%2Cb.md,line=3,title=missing-anchor::http")
    assert footer.startswith("::error file=site/index.html,line=2,title=broken-link::")
    assert footer.endswith("It is in 10 more places on the site.")
    assert "file=site/a%2Cb.html,line=1," in run("check", "site.db", "--format", "github").out


def test_a_fragment_of_the_template_is_annotated_once(serve):
    routes = {f"/{n}": f"{n}{page('#content', f'/{n + 1}' if n < 8 else '/0')}" for n in range(9)}
    (line,) = run("check", serve(routes).url + "0", "--format", "github").out.splitlines()
    assert line.startswith("::error title=missing-anchor::") and "8 more places" in line


def test_sarif(site):
    assert run(*TRACED, "-o", "out.sarif").status == 1
    log = json.loads(Path("out.sarif").read_text())
    (only,) = log["runs"]
    first, rules = only["results"][0], only["tool"]["driver"]["rules"]
    assert (log["version"], len(only["results"]), first["level"]) == ("2.1.0", 2, "error")
    assert rules[first["ruleIndex"]]["id"] == first["ruleId"] == "missing-anchor"
    assert first["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "docs/a%2Cb.md"},
        "region": {"startLine": 3},
    }


def test_sarif_knows_a_result_again_on_another_line_and_port(serve):
    def results(body):
        log = run("check", serve({"/": body}).url, "--format", "sarif").json
        return log["runs"][0]["results"]

    old, new = results(page("gone", "gone")), results("\n" + page("gone", "gone"))
    prints = [[each["partialFingerprints"] for each in found] for found in (old, new)]
    assert prints[0] == prints[1] and prints[0][0] != prints[0][1]
    assert old[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "index.html"


def test_markdown_begins_with_a_summary_and_replaces_no_source(site):
    for _ in range(2):
        assert run(*TRACED, "-o", "docs/summary.md").status == 1
    summary = Path("docs/summary.md").read_text()
    assert summary.startswith("## sitewalk check\n\n2 errors, 0 warnings, in 12 places.\n")
    assert "| broken-link | error | 1 | 11 |" in summary and "`docs/a,b.md:3` “go”" in summary
    assert run(*TRACED, "-o", "docs/a,b.md").refused("one of the sources")
    assert Path("docs/a,b.md").read_text().startswith("# A")


def test_markdown_fits_in_a_comment(site):
    problems = [advice(f"https://a.test/{n}", text="é" * 300) for n in range(500)]
    problems += [Finding("last", "error", "https://a.test/", None, None, None, None, "Do.", 1, 1)]
    summary = written(site, problems, "markdown")[1]
    assert len(summary.encode()) < 65_536 and "more targets" in summary
    assert summary.index("### last") < summary.index("### thin-page")


def test_text_from_a_page_stays_text(site):
    problems = [advice(HOSTILE, text=HOSTILE)]
    (line,) = written(site, problems, "github")[1].splitlines()
    assert line.startswith("::notice title=thin-page::100%250A ::error") and "Write more." in line
    result = json.loads(written(site, problems, "sarif")[1])["runs"][0]["results"][0]
    assert result["level"] == "note" and r"\[a\](b)" in result["message"]["text"]
    blocks = MarkdownIt().parse(written(site, problems, "markdown")[1])
    inlines = [each for block in blocks for each in block.children or ()]
    assert {each.type for each in inlines} <= {"text", "code_inline", "softbreak"}
    plain = "".join(each.content for each in inlines if each.type == "text")
    assert "<img src=x> [a](b) `c` *d*" in plain
    assert not any(live in plain for live in ("@", "#", "www."))


@pytest.mark.parametrize(("fail_on", "failures"), [("error", 0), ("warning", 1), ("notice", 2)])
def test_fail_on_sets_the_status_and_junits_failures(site, fail_on, failures):
    problems = [advice("https://a.test/1"), advice("https://a.test/2", "warning")]
    status, report = written(site, problems, "junit", fail_on)
    assert status == bool(failures)
    assert len(ElementTree.fromstring(report).findall("*/*/failure")) == failures


def test_fail_on_counts_what_limit_leaves_out(serve):
    url = serve({"/": page("a", "b"), "/a": "<p>Twins", "/b": "<p>Twins"}).url
    assert run("check", url).status == 0
    assert run("check", url, "--fail-on", "warning", "--limit", "0").status == 1
