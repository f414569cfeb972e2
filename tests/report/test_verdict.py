"""What a report says first, and that its problems are those of `audit` and `check`."""

import re
from pathlib import Path

import pytest

from sitewalk.report import problems
from tests.support.healthy import healthy, links, site_with
from tests.support.reports import Report
from tests.support.running import run
from tests.support.server import Reply, redirect, text

PARTIAL = "Only a part of the site was checked."


def opening(report):
    """All after the line that names the site."""
    return re.sub(r"^\S+ ?, crawled on \d+ \w+ \d+ ", "", report.words)


@pytest.mark.parametrize(
    ("parts", "headline"),
    [
        ({}, "No problems were found."),
        ({"description": ""}, "Nothing was found broken, though some things could be better."),
        ({"html": ""}, "Nothing was found broken, but 1 thing looks like a mistake."),
        ({"body": links("/x", "/y")}, "2 things are broken on this site."),
    ],
)
def test_the_verdict_follows_the_worst_problem(report_of, parts, headline):
    assert opening(report_of(site_with({"/a": healthy("A", **parts)}))).startswith(headline)


@pytest.mark.parametrize(
    ("routes", "options", "why"),
    [
        ({}, {"max_pages": 2}, "(--max-pages), and left 3 URLs unread"),
        ({}, {"depth": 0}, "(--depth), and left 4 URLs unread"),
        ({}, {"exclude": ["/about*"]}, "options left out 4 URLs"),
        ({"/robots.txt": text("User-agent: *\nDisallow: /about")}, {}, "barred the crawler from 4"),
        ({f"/about-{name}": Reply(status=403) for name in "abcd"}, {}, "refused the crawler"),
        (
            {f"/about-{name}": "x" * 9000 for name in "abcd"},
            {"max_page_size": 5000},
            "4 URLs unread for being too large",
        ),
        (
            {
                "/sitemap.xml": lambda hit: text(
                    "\n".join(f"{hit.origin}/tag/{n}" for n in range(9))
                )
            },
            {"sitemaps": True, "exclude": ["/tag/*"]},
            "left out 9 URLs",
        ),
        ({"/": "<body><div id=app></div><script src=/app.js></script>"}, {}, "only --render runs"),
        ({f"/about-{name}": redirect("/login") for name in "abcd"}, {}, "From 4 URLs, the site"),
        ({"/": redirect("/login"), "/login": healthy("In", body=links("/about-a"))}, {}, "login"),
    ],
    ids=[
        *("max-pages", "depth", "exclude", "robots", "refused", "size", "sitemap", "scripts"),
        *("login", "login-at-start"),
    ],
)
def test_a_cut_crawl_says_so_first(report_of, caplog, routes, options, why):
    words = opening(report_of(site_with({}) | routes, **options))
    assert words.startswith(PARTIAL) and why in words.partition("The crawl read")[0]
    assert "No problems" not in words and PARTIAL in caplog.text


def test_the_verdict_names_what_the_crawl_was_not_asked_to_check(report_of):
    body = '<img src="/a.png" alt="">' + links("https://other.test/")
    first, _, rest = report_of(site_with({"/a": healthy("A", body=body)})).words.partition(
        "6 pages "
    )
    assert "It did not check images and other files, or links to other sites." in first
    assert "Not read: the sitemaps" in rest


def test_it_names_actions_and_barred_files_too(report_of):
    body = '<img src="/img/a.png" alt="">' + links("/logout?csrf_token=abc123def456")
    robots = {"/robots.txt": text("User-agent: *\nDisallow: /img")}
    words = report_of(site_with({"/a": healthy("A", body=body)}) | robots, assets=True).words
    assert "check links that may change the site, or 1 file or link that a robots.txt bars" in words


def test_a_small_part_behind_robots_txt_is_named_before_the_verdict(report_of):
    robots = {"/robots.txt": text("User-agent: *\nDisallow: /about-a")}
    assert opening(report_of(site_with({}) | robots)).startswith(
        "The site's robots.txt barred the crawler from 1 URL. "
        "What lies beyond was not checked. No problems were found."
    )


def test_another_sites_robots_txt_is_a_gap_only_if_the_crawl_starts_there(serve, crawl):
    other = serve({"/robots.txt": text("User-agent: *\nDisallow: /")}, "127.0.0.2")
    own = serve(site_with({"/a": healthy("A", body=links(f"{other.url}1", f"{other.url}2"))}))
    crawl(own.url, external=True).report("report.html")
    assert opening(Report()).startswith("No problems were found.")
    crawl([own.url, other.url]).report("report.html")
    assert opening(Report()).startswith(PARTIAL) and f"{other.url} gave no page" in Report().words


def test_a_crawl_that_read_nothing_gives_the_cause_and_no_good_news(serve):
    server = serve({"/robots.txt": text("User-agent: *\nDisallow: /")})
    assert run("crawl", server.url, "-o", "site.db").status == 2
    assert "could not be checked" in run("report", "site.db").err
    words = Report().words
    assert re.search(r"^\S+ The site could not be checked\. \S+ gave no page: robots.txt", words)
    assert "0 errors" not in words


def test_the_first_five_are_the_audits_with_what_where_why_and_how(report_of):
    targets = [f"/gone{number}" for number in range(7)]
    report = report_of(site_with({"/a": healthy("A", body=links(*targets))}, footer=links("/lost")))
    first = report.words.partition("Fix these first")[2].partition("Problems by rule")[0]
    audited = [row["url"].split("/")[-1] for row in run("audit", "site.db").rows]
    assert re.findall(r"/(gone\d|lost) :", first) == audited[:5]
    for words in "Broken link", "On /a, line 3", "in 4 more places", "Why Visitors", "How Correct":
        assert words in first


def test_the_terminal_and_the_report_have_one_count(report_of):
    copy = healthy("A", head='<link rel="canonical" href="/a">', body=links("/gone", "/gone"))
    routes = {"/a": copy, "/copy": copy, "/b": healthy("B", description="")}
    report = report_of(site_with(routes, footer=links("/lost", "/#nowhere")))
    checked, audited = run("check", "site.db"), run("audit", "site.db")
    assert "3 errors, 0 warnings, in 14 places." in checked.err
    assert "3 errors, 0 warnings, 1 notice." in audited.err
    assert "found 3 errors in 14 places, 0 warnings and 1 notice." in report.words
    places = [place for each in report.problems.values() for place in each if place[2]]
    short = lambda url: "/" + url.split("/", 3)[3]  # noqa: E731
    assert sorted(places) == sorted((short(r["url"]), short(r["page"]), int(r["line"])) for r in checked.rows)  # fmt: skip


def test_check_and_the_report_call_the_same_pages_duplicates(report_of):
    hidden = healthy("Log in", head='<meta name="robots" content="noindex">')
    routes = {"/login": hidden, "/login?from=a": hidden, "/signin": hidden}
    report = report_of(site_with(routes | {"/a": healthy("A"), "/twin": healthy("A") + " "}))
    assert [row["url"].split("/")[-1] for row in run("check", "site.db").rows] == ["twin"]
    assert [path for rule, path in report.problems if rule == "duplicate"] == ["/twin"]


def test_a_template_that_makes_a_target_for_each_page_keeps_them_all(report_of):
    routes = {f"/{name}/": healthy(name, footer=links("help")) for name in "xyz"}
    report = report_of(site_with(routes))
    assert "found 1 error in 3 places" in report.words and "check does, there are 3" in report.words
    assert "3 errors" in run("check", "site.db").err
    assert report.problems == {
        ("broken-link", "/x/help"): [(f"/{name}/help", f"/{name}/", 4) for name in "xyz"]
    }


def test_a_target_of_the_template_and_of_a_page_is_one_problem(report_of):
    routes = {f"/{name}/": healthy(name, footer=links("help")) for name in "xyz"}
    routes["/c"] = healthy("C", body=links("/x/help"))
    routes |= {f"/{name}": healthy(name, body=links("/other")) for name in "de"}
    report = report_of(site_with(routes))
    assert [len(each["places"]) for each in report.crawl["problems"]] == [4, 2]
    assert "2 errors, 0 warnings." in run("audit", "site.db").err


def test_a_folders_report_has_the_problems_of_check():
    Path("site").mkdir()
    Path("site/index.html").write_text(healthy("Home", body='<img src="no.png" alt="">'))
    Path("site/alone.html").write_text(healthy("Alone", body=links("gone.html")))
    checked = {(row["problem"], "/" + row["url"].split("/")[-1]) for row in run("check", "site").rows}  # fmt: skip
    assert run("report", "site").status == 0
    assert set(Report().problems) == checked >= {("broken-asset", "/no.png")}


def test_what_the_user_passes_over_is_left_out_and_named(report_of):
    report_of(site_with({"/a": healthy("A", body=links("/gone", "/old/x"), description="")}))
    Path("sitewalk.toml").write_text('ignore = ["missing-description"]\n[thresholds]\nlong-title = 6')  # fmt: skip
    assert run("report", "site.db", "--ignore", "/old/*").status == 0
    audited = run("audit", "site.db", "--ignore", "/old/*").rows
    assert [rule for rule, _ in Report().problems] == [row["problem"] for row in audited]
    assert {row["problem"] for row in audited} == {"broken-link", "long-title"}
    assert "This report passes over URLs that match /old/*; missing-description." in Report().words


def test_past_its_limits_a_report_still_counts_all_and_says_so(report_of, monkeypatch, caplog):
    monkeypatch.setattr(problems, "MOST_PROBLEMS", 2)
    monkeypatch.setattr(problems, "MOST_PLACES", 7)
    monkeypatch.setattr(problems, "FEWEST_PLACES", 3)
    report = report_of(site_with({"/a": healthy("A", html="")}, footer=links("/x", "/y", "/z")))
    assert [len(places) for places in report.problems.values()] == [5, 3, 1]
    assert "3 errors in 15 places, 1 warning" in report.words
    for words in "leaves out 1 problem", "first places are listed for 1 problem":
        assert words in report.words and words in caplog.text


def test_a_file_that_was_too_large_hides_no_part_of_the_site(report_of):
    films = {f"/about-{name}": Reply(bytes(2000), type="video/mp4") for name in "abcd"}
    words = opening(report_of(site_with({}) | films, files=True, max_file_size=1000))
    assert PARTIAL not in words and "Not checked: 4 URLs past a limit" in words
