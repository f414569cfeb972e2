"""`report --since`: what is new, what was fixed and what changed."""

import shutil
from pathlib import Path

import pytest

from tests.support.healthy import healthy, links, picture, site_with
from tests.support.reports import Report
from tests.support.running import run
from tests.support.server import Reply, redirect, text

BROKEN = {"/a": healthy("A", body=links("/gone"))}
MENDED = {"/a": healthy("A")}
GONE = {("broken-link", "/gone")}


@pytest.fixture
def compared(serve, crawl):
    """Each crawl has a server of its own, as a preview has."""

    def compare(before, after, old_options=None, **options):
        old = crawl(serve(before).url, "old.db", **(old_options or {}))
        crawl(serve(after).url, "new.db", **options).report("report.html", since=old)
        return Report()

    return compare


def test_new_fixed_and_changed_have_the_counts_of_audit_and_diff(compared):
    stays = healthy("Stays", body=links("/stays-broken"))
    before = site_with(BROKEN | {"/b": healthy("B"), "/s": stays})
    changed = healthy("B", body=links("/fresh", "/stays-broken"), title="<title>Bee</title>")
    report = compared(before, site_with(MENDED | {"/b": changed, "/s": stays, "/c": healthy("C")}))
    assert report.changes("fixed") == GONE and not report.changes("unknown")
    assert report.changes("new") == {("broken-link", "/fresh"), ("broken-link", "/stays-broken")}
    assert "2 new errors, 0 new warnings." in run("audit", "new.db", "--baseline", "old.db").err
    differences = run("diff", "old.db", "new.db").rows
    assert report.changes("changed") == {(row["change"], "/" + row["url"].split("/")[3]) for row in differences}  # fmt: skip
    assert f"2 new problems , 1 fixed , and {len(differences)} changes" in report.words


@pytest.mark.parametrize(
    ("after", "options"),
    [
        (site_with(MENDED), {"depth": 0}),
        (site_with(MENDED), {"exclude": ["/a"]}),
        (site_with(BROKEN), {"exclude": ["/gone"]}),
        (site_with(BROKEN) | {"/robots.txt": text("User-agent: *\nDisallow: /gone")}, {}),
        (site_with(BROKEN) | {"/gone": Reply(status=403)}, {}),
        (site_with({"/a": Reply(status=403)}), {}),
        (site_with(BROKEN) | {"/gone": redirect("https://other.test/")}, {}),
    ],
    ids=["depth", "page-excluded", "target-excluded", "robots", "target-refused", "page-refused", "sent-away"],
)  # fmt: skip
def test_what_was_not_checked_again_is_not_called_fixed(compared, after, options):
    report = compared(site_with(BROKEN), after, **options)
    assert (report.changes("fixed"), report.changes("unknown")) == (set(), GONE)


@pytest.mark.parametrize("means", ["credentials", "--render"])
def test_nothing_is_fixed_by_seeing_the_site_another_way(compared, program, means):
    program("chromium")
    options = {"render": True} if means == "--render" else {"header": ["X-Key: k"]}
    report = compared({"/": BROKEN["/a"]}, {"/": MENDED["/a"]}, options)
    assert not report.changes("fixed") and report.changes("unknown") >= GONE
    assert f"Only one of the crawls was made with {means}" in report.words


def test_an_anchor_is_not_fixed_by_the_loss_of_its_page(compared):
    linking = {"/a": healthy("A", body=links("/b#part"))}
    report = compared(site_with(linking) | {"/b": healthy("B")}, site_with(linking))
    assert report.changes("unknown") == {("missing-anchor", "/b#part")}


def test_a_slow_page_is_not_fixed_by_a_quick_304(serve, crawl):
    slow = Reply(healthy("Home"), headers={"ETag": '"1"'}, wait=1.1)
    server = serve({"/": [slow, Reply(status=304), healthy("Home")]})
    old = crawl(server.url, "old.db")
    for group, options in ("unknown", {"since": "old.db"}), ("fixed", {}):
        crawl(server.url, **options).report("report.html", since=old, thresholds={"slow-page": 1})
        assert Report().changes(group) == {("slow-page", "/")}


TWINS = {"/a": healthy("A"), "/b": healthy("B", title="<title>A</title>")}
HEAVY = {"/a": healthy("A", body='<img src="/big.png" alt="">'), "/big.png": picture(3_000_000)}
ORPHAN = {"/sitemap.xml": lambda hit: text(f"{hit.origin}/o"), "/o": healthy("O")}


@pytest.mark.parametrize(
    ("routes", "hidden", "rule"),
    [
        (site_with({"/a": healthy("A", body=links("/r"))}) | {"/r": redirect("/gone")}, "/gone", "broken-link"),
        (site_with(TWINS), "/b", "duplicate-title"),
        (site_with({"/a": healthy("A"), "/b": healthy("A") + " "}), "/a", "duplicate"),
        (site_with({}) | ORPHAN, "/about-a", "orphan"),
        (site_with(HEAVY, linked=["/a"]), "/big.png", "heavy-page"),
    ],
    ids=["redirect", "title", "copy", "orphan", "weight"],
)  # fmt: skip
def test_nothing_is_fixed_by_leaving_out_another_url(compared, routes, hidden, rule):
    options = {"assets": True, "sitemaps": True}
    report = compared(routes, routes, options, exclude=[hidden], **options)
    assert not report.changes("fixed") and rule in dict(report.changes("unknown"))
    assert " not checked again , and" in report.words


def test_a_page_that_a_cut_crawl_never_met_may_keep_its_problems(compared):
    moved = site_with(BROKEN | {"/hub": healthy("Hub", body=links("/a"))}, linked=["/hub"])
    report = compared(site_with(BROKEN), moved, depth=0)
    assert (report.changes("fixed"), report.changes("unknown")) == (set(), GONE)
    assert "This crawl read only a part of the site" in report.words


def test_a_crawl_that_stopped_before_the_sitemap_has_lost_and_fixed_nothing():
    released = Path(__file__).parents[1] / "released"
    new, old = (shutil.copy(released / f"format-1-{each}.db", ".") for each in ("interrupted", "finished"))  # fmt: skip
    assert run("report", new, "--since", old).status == 0
    assert not Report().changes("fixed") and "removed" not in dict(Report().changes("changed"))


def test_a_fix_in_the_markup_needs_no_request_for_the_image(compared):
    before, after = (site_with({"/a": healthy("A", body=f"<img src=/p.png {alt}>")}) for alt in ("", "alt=P"))  # fmt: skip
    assert compared(before, after).changes("fixed") == {("missing-alt", "/p.png")}


def test_what_is_ignored_is_neither_new_nor_fixed(compared):
    def site(*folders):
        return site_with({path: healthy(path, footer=links("help")) for path in folders})

    old = "/old/x/", "/old/y/", "/old/z/"
    compared(site(*old), site(*old, "/w/"))
    assert not run("audit", "new.db", "--baseline", "old.db", "--ignore", "/old/*").rows
    assert run("report", "new.db", "--since", "old.db", "--ignore", "/old/*").status == 0
    assert Report().changes("new") == Report().changes("fixed") == set()


def test_a_target_that_is_back_is_a_fix(compared):
    report = compared(site_with(BROKEN), site_with(BROKEN) | {"/gone": healthy("Back")})
    assert report.changes("fixed") == GONE


def test_a_page_that_has_gone_takes_its_problems_along(compared):
    gone = compared(site_with(BROKEN), site_with({}, linked=["/a"]))
    assert gone.changes("fixed") == GONE and "its page has gone" in str(gone.crawl["changes"])


def test_a_page_that_only_lost_its_last_link_keeps_its_problems(compared):
    unlinked = compared(site_with(BROKEN), site_with(BROKEN, linked=[]))
    assert (unlinked.changes("fixed"), unlinked.changes("unknown")) == (set(), GONE)


def test_a_link_that_only_moved_to_another_page_is_not_fixed(compared):
    report = compared(site_with(BROKEN), site_with(MENDED | {"/b": BROKEN["/a"].replace("A", "B")}))
    assert not report.changes("fixed") and report.changes("new") >= GONE


def test_crawls_with_other_options_are_compared_with_care(compared):
    head = '<link rel="canonical" href="/lost"><link rel="stylesheet" href="/a.css">'
    body = '<img src="/no.png" alt=""><video src="/no.mp4"></video>'
    routes = site_with({"/a": healthy("A", head=head, body=body)})
    routes["/a.css"] = Reply("p { background: url(/no.gif) }", type="text/css")
    routes["/sitemap.xml"] = lambda hit: text(f"{hit.origin}/listed")
    report = compared(routes, routes, {"assets": True, "sitemaps": True})
    assert not report.changes("fixed")
    assert {path for _, path in report.changes("unknown")} == {
        "/no.png",
        "/no.mp4",
        "/no.gif",
        "/lost",
        "/listed",
    }
    assert "This crawl was made without --sitemaps and --assets" in report.words
    assert run("report", "old.db", "--since", "new.db").status == 0
    assert "was made later" in Report().words and "may seem new" in Report().words


def test_with_a_url_it_crawls_and_compares_and_changes_no_crawl_file(serve, crawl):
    server = serve(site_with(BROKEN))
    assert run("crawl", server.url, "-o", "old.db").status == 0
    kept, server.routes = Path("old.db").read_bytes(), site_with(MENDED)
    requests = len(server.log)
    assert run("report", server.url, "--since", "none.db").refused("none.db")
    assert run("report", server.url, "--since", "old.db", "--save", "old.db").refused("old.db")
    assert run("report", server.url, "--since", "old.db", "-o", "old.db").refused("old.db")
    assert len(server.log) == requests
    assert run("report", server.url, "--since", "old.db").status == 0
    assert Report().changes("fixed") == GONE and Path("old.db").read_bytes() == kept


def test_a_configured_since_is_for_crawls_and_not_for_the_report_of_a_file(report_of):
    report_of(site_with({}))
    Path("sitewalk.toml").write_text('since = "none.db"')
    assert run("report", "site.db").status == 0 and Report().crawl["changes"] is None
