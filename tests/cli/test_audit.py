"""The command `audit`."""

import json
from pathlib import Path

import pytest

from tests.support.healthy import healthy, links, site_with
from tests.support.running import on_terminal, run
from tests.support.server import text

CHECKS_COLUMNS = ["problem", "severity", "url", "page", "line", "text", "detail"]


@pytest.fixture
def server(serve):
    routes = {f"/thin-{name}": healthy(name, text=f"Soon {name}.") for name in "abcde"}
    routes["/long"] = healthy("Long", title=f"<title>\x1b[2J{'Long ' * 20}</title>")
    routes["/photo"] = healthy("Photo", body="<img src=/about-a>")
    return serve(site_with(routes))


def test_on_a_url_it_reads_sitemaps_and_assets(serve):
    server = serve(site_with({"/page": healthy("Page", body="<video src=/gone.mp4></video>")}))
    server.routes |= {"/sitemap.xml": text(f"{server.url}lost"), "/lost": healthy("Lost")}
    result = run("audit", server.url)
    assert [row["problem"] for row in result.rows] == ["broken-asset", "orphan"]
    assert list(result.rows[0]) == [*CHECKS_COLUMNS, "fix", "priority", "pages"]
    assert result.status == 1
    assert "1 error, 1 warning." in result.err


def test_fail_on(server, crawl):
    crawl(server.url, "site.db")
    assert run("audit", "site.db").status == 0
    assert run("audit", "site.db", "--fail-on", "warning", "--limit", "0").status == 1
    assert run("audit", "site.db", "--fail-on", "warning", "--ignore", "missing-alt").status == 0
    assert run("audit", "site.db", "--fail-on", "notice", "--ignore", "missing-alt").status == 1


def test_a_terminal_gets_a_summary_first_and_a_few_of_each_rule(server):
    screen = on_terminal("audit", server.url, "-q")
    assert screen.startswith("0 errors, 1 warning, 6 notices.")
    assert screen.count(server.origin) == 1
    assert screen.count("/thin-") == 3
    assert "and 2 more" in screen
    assert "\x1b[2J" not in screen
    assert run("audit", server.url, "--format", "table").out.count("/thin-") == 5


def test_the_file_gives_thresholds_and_what_to_ignore(server):
    Path("sitewalk.toml").write_text(
        '[thresholds]\nlong-title = 200\n[ignore]\nthin-page = ["/thin-a", "/thin-b"]\n'
        "missing-alt = true\n[audit]\nformat = 'json'\n"
    )
    urls = [each["url"] for each in run("audit", server.url).json]
    assert urls == [f"{server.url}thin-{name}" for name in "cde"]


def test_rules_and_pages(server):
    rules = run("audit", "--rules").rows
    assert len({each["id"] for each in rules}) == len(rules) == 35
    assert all(each["fix"].endswith(".") and ". " not in each["fix"] for each in rules)
    pages = run("audit", server.url, "--pages", "--format", "json").json
    assert [each["indexable"] for each in pages] == [True] * 12
    assert run("audit").refused("Give a crawl file")
    assert run("audit", server.url, "--pages", "--format", "sarif").refused("--pages")


def test_a_mistyped_anchor_is_annotated_at_its_source_with_the_suggestion():
    for name, content in {
        "docs/index.md": "# Home\n\n[go](guide.md#intsall)\n",
        "site/index.html": healthy("Home", body=links("guide.html#intsall")),
        "site/guide.html": healthy("Guide", body="<h2 id=install>Install</h2>"),
    }.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(content)
    for command in ("check", "audit"):
        (line,) = run(
            command, "site", "--source-dir", "docs", "--format", "github"
        ).out.splitlines()
        assert line.startswith("::error file=docs/index.md,line=3,")
        assert "did you mean #install?" in line
    run("audit", "site", "-o", "out.sarif")
    (rule,) = json.loads(Path("out.sarif").read_text())["runs"][0]["tool"]["driver"]["rules"]
    assert rule["help"]["text"].startswith("Correct the part after the #")


def test_the_themes_fault_is_not_laid_at_a_source_file():
    Path("docs").mkdir()
    Path("docs/index.md").write_text("# Home")
    Path("site").mkdir()
    Path("site/index.html").write_text(healthy("Home", html="<html>", h1=""))
    rows = run("audit", "site", "--source-dir", "docs").rows
    assert [(row["problem"], row["source_file"]) for row in rows] == [
        ("missing-lang", "site/index.html"),
        ("missing-h1", "docs/index.md"),
    ]
    assert run("check", "docs").refused("docs has no HTML file")
