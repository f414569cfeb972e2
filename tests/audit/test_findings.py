"""`audit` as a whole: what counts as one thing, its priority, and what the user may choose."""

from dataclasses import astuple

import pytest

import sitewalk
from sitewalk import InputError
from tests.support.healthy import healthy, links, site_with, words
from tests.support.server import Reply


def brief(findings, server):
    return [
        (f.problem, f.url.removeprefix(server.origin), f.page.removeprefix(server.origin), f.pages)
        for f in findings
    ]


def many(count, **parts):
    return {f"/p{n}": healthy(f"Page {n}", **parts) for n in range(count)}


def test_a_fault_in_the_template_is_one_thing(serve, crawl):
    everywhere = {"footer": links("/imprint", "/about-a#tem"), "html": "<html>"}
    routes = many(20, **everywhere)
    routes["/p0"] = healthy("Page 0", body=links("/imprint", "/gone"), **everywhere)
    routes |= {f"/p{n}": healthy(f"Page {n}", body=links("/gone"), **everywhere) for n in (1, 2)}
    server = serve(site_with(routes, **everywhere))
    site = crawl(server.url)
    assert brief(site.audit(), server) == [
        ("broken-link", "/imprint", "/", 25),
        ("broken-link", "/imprint", "/p0", 25),  # a second edit, in the page's own content
        ("missing-anchor", "/about-a#tem", "/", 25),
        *[("broken-link", "/gone", f"/p{n}", 3) for n in range(3)],
        ("missing-lang", "/", "/", 25),
    ]
    assert "25 pages" in next(site.audit()).detail
    assert sum(each.url.endswith("/imprint") for each in site.check()) == 26


def test_priority_goes_by_severity_and_then_by_rank(serve, crawl):
    popular = {"footer": links("/popular")}
    routes = {"/popular": healthy("Popular", body=links("/z"), h1="")}
    routes["/obscure"] = healthy("Obscure", body=links("/a"), h1="", html="<html>")
    server = serve(site_with(routes, **popular))
    findings = list(crawl(server.url).audit())
    assert [each[:3] for each in brief(findings, server)] == [
        ("broken-link", "/z", "/popular"),
        ("broken-link", "/a", "/obscure"),
        ("missing-lang", "/obscure", "/obscure"),
        ("missing-h1", "/popular", "/popular"),
        ("missing-h1", "/obscure", "/obscure"),
    ]
    priorities = [each.priority for each in findings]
    assert priorities == sorted(set(priorities), reverse=True)
    assert 0 < priorities[-1] < priorities[0] <= 100


@pytest.mark.parametrize("canonical", ["/post/", "/gone"])
def test_a_page_is_judged_once_under_its_canonical_address(serve, crawl, canonical):
    body = links("/dead", "#nowhere", "/post/?replytocom=1", "/post/?replytocom=2")
    head = f"<link rel=canonical href={canonical}>"
    post = healthy("Post", head=head, body=f"{body}<img src=/about-a>", description="")
    copy = post.replace("</head>", "<meta name=robots content=noindex></head>")
    routes = {"/post/index.html": post, "/post/": post}
    routes |= {f"/post/?replytocom={n}": copy for n in (1, 2)}
    server = serve(site_with(routes, linked=["/post/index.html", "/post/"]))
    site = crawl(server.url, assets=True)
    assert {each[:3] for each in brief(site.audit(), server)} == {
        ("broken-link", "/dead", "/post/"),
        ("missing-anchor", "/post/#nowhere", "/post/"),
        ("missing-alt", "/about-a", "/post/"),
        ("missing-description", "/post/", "/post/"),
        *[("bad-canonical", "/gone", "/post/")] * (canonical == "/gone"),
    }
    assert [each.url for each in site.page_details() if "post" in each.url] == [
        f"{server.url}post/"
    ]


def test_a_page_goes_by_the_alias_that_it_names_as_canonical(serve, crawl):
    home = healthy("Home", head="<link rel=canonical href=/>", h1="")
    server = serve({"/": home, "/index.html": home})
    site = crawl(f"{server.url}index.html")
    assert brief(site.audit(), server) == [("missing-h1", "/", "/", 1)]
    assert [(each.url, each.depth) for each in site.page_details()] == [(server.url, 0)]


def test_a_link_that_only_a_copy_has_is_still_reported(serve, crawl):
    head = "<link rel=canonical href=/list>"
    routes = {"/list": healthy("List", head=head)}
    routes["/list?page=2"] = healthy("List", head=head, body=links("/gone"))
    server = serve(site_with(routes))
    assert brief(crawl(server.url).audit(), server) == [("broken-link", "/gone", "/list?page=2", 1)]


def test_its_records_are_those_of_check_with_a_fix(serve, crawl):
    server = serve(site_with({"/page": healthy("Page", body=links("/gone", "#x", "http://[a"))}))
    site = crawl(server.url)
    assert {astuple(each)[:7] for each in site.audit()} == set(map(astuple, site.check()))
    fixes = {each.id: each.fix for each in sitewalk.rules()}
    assert [each.fix for each in site.audit()] == [fixes[each.problem] for each in site.audit()]
    assert len(list(site.audit())) == 3


def test_ignoring_by_target_by_rule_and_by_both(serve, crawl):
    routes = {
        path: healthy(path, h1="", body=links(f"/gone{path}")) for path in ("/old/a", "/new/a")
    }
    server = serve(site_with(routes))
    site = crawl(server.url)

    def left(question, **options):
        return {
            (each.problem, each.page.removeprefix(server.origin)) for each in question(**options)
        }

    assert left(site.audit, ignore=["missing-h1", "/gone/old/*"]) == {("broken-link", "/new/a")}
    by_rule = {"missing-h1": "/old/*", "broken-link": ["/new/*"]}
    assert left(site.audit, ignore_rules=by_rule) == {
        ("missing-h1", "/new/a"),
        ("broken-link", "/old/a"),
    }
    assert left(site.check, ignore_rules=by_rule) == {("broken-link", "/old/a")}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ignore_rules": {"missing-titel": "*"}}, "Did you mean missing-title?"),
        ({"thresholds": {"missing-h1": 3}}, "has no threshold"),
        ({"thresholds": {"near-duplicate": 90}}, "from 0 to 1"),
        ({"thresholds": {"long-title": "60"}}, "from 0 up"),
    ],
)
def test_a_bad_choice_is_refused(serve, crawl, options, message):
    with pytest.raises(InputError, match=message):
        crawl(serve(site_with({})).url).audit(**options)


def test_with_a_baseline_a_new_page_has_only_its_own_faults(serve, crawl):
    everywhere = {"footer": links("/imprint"), "html": "<html>"}
    routes = {"/old": healthy("Old", h1="", **everywhere)}
    before = serve(site_with(routes, **everywhere))
    after = serve(site_with(routes | {"/new": healthy("New", h1="", **everywhere)}, **everywhere))
    findings = crawl(after.url).audit(baseline=crawl(before.url))
    assert brief(findings, after) == [("missing-h1", "/new", "/new", 1)]


def test_the_facts_of_each_page(serve, crawl):
    h1 = '<h1>Roses<a href="#roses">¶</a></h1>'
    routes = {
        "/roses": healthy(
            "Roses", h1=h1, head="<meta charset=utf-8><link rel=canonical href=/roses>"
        ),
        "/copy": healthy("Roses", head="<link rel=canonical href=/roses>", body=links("/roses")),
        "/hidden": Reply(
            healthy("Hidden", text=words(9, 1), body=links("/roses", "/roses")),
            headers={"X-Robots-Tag": "noindex"},
        ),
    }
    server = serve(site_with(routes))
    site = crawl(server.url)
    facts = {each.url.removeprefix(server.origin): each for each in site.page_details()}
    url, size = f"{server.url}roses", len(routes["/roses"].encode())
    expected = (url, "Roses", "All about Roses.", "Roses", 121, url, True, None, 2, 1, size)
    assert astuple(facts["/roses"])[:-1] == expected
    assert facts["/roses"].seconds == next(e.seconds for e in site.pages() if e.url == url)
    assert {path: each.why_not for path, each in facts.items() if not each.indexable} == {
        "/copy": f"it names {url} as canonical",
        "/hidden": "its X-Robots-Tag header says noindex",
    }
    assert all(facts[e.url.removeprefix(server.origin)].words == e.words for e in site.text())


def test_helper_processes_find_the_same(serve, crawl, monkeypatch):
    everywhere = {"footer": links("/imprint", "#tpo")}
    routes = many(40, **everywhere) | {"/page": healthy("Page", h1="", body="<img src=/a.png>")}
    site = crawl(serve(site_with(routes, **everywhere)).url)
    alone = list(site.audit())
    monkeypatch.setattr("sitewalk.questions.each_page.WORTH_HELPERS", 0)
    assert list(site.audit()) == alone
    assert len(alone) > 2


def test_a_template_that_makes_another_target_on_each_page_is_one_thing(serve, crawl):
    everywhere = {
        "footer": links("#content", "contact.html") + '<img src="data:image/png;base64,AAAA">',
        "head": '<link rel="alternate" hreflang="en-UK" href="">',
    }
    routes = {f"/{name}/": healthy(name, **everywhere) for name in "abc"}
    server = serve(site_with(routes, **everywhere))
    assert sorted((each.problem, each.pages) for each in crawl(server.url).audit()) == [
        ("bad-hreflang", 8),
        ("broken-link", 8),
        ("missing-alt", 8),
        ("missing-anchor", 8),
    ]


def test_different_faults_of_one_rule_are_not_folded(serve, crawl):
    routes = {f"/p{n}": healthy(str(n), title=f"<title>Pair {n // 2}</title>") for n in range(24)}
    findings = list(crawl(serve(site_with(routes)).url).audit())
    assert [each.problem for each in findings] == ["duplicate-title"] * 24


def test_ignoring_some_pages_does_not_split_the_templates_fault(serve, crawl):
    site = crawl(serve(site_with({}, html="<html>")).url)
    assert [each.pages for each in site.audit(ignore="/about-a")] == [4]


def test_a_copy_is_not_named_though_it_is_nearer_or_has_a_link_of_its_own(serve, crawl):
    def post(*hrefs):
        return healthy("Post", head="<link rel=canonical href=/post>", body=links("/post", *hrefs))

    routes = {f"/post?replytocom={n}": post("/gone", f"/login?to={n}") for n in (1, 2)}
    routes["/print"] = healthy("About a", head="<meta name=robots content=noindex>")
    server = serve({**site_with(routes), "/post": post(), "/login?to=1": Reply(status=403)})
    server.routes["/login?to=2"] = Reply(status=403)
    findings = list(crawl(server.url).audit())
    assert brief(findings, server) == [("broken-link", "/gone", "/post", 1)]
    assert "replytocom" not in findings[0].detail


def test_it_says_when_it_takes_a_site_for_a_preview_or_the_baseline_knows_less(
    serve, crawl, caplog
):
    server = serve(site_with({}, head="<meta name=robots content=noindex>"))
    list(crawl(server.url, assets=True).audit(baseline=crawl(server.url), ignore="missing_alt"))
    assert "judged as a preview" in caplog.text
    assert "baseline was crawled without --assets" in caplog.text
    assert "Did you mean missing-alt?" in caplog.text
