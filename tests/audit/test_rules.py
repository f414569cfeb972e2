"""Each rule of `audit`: what it finds, and what looks like it and is healthy."""

from threading import Event

import pytest

import sitewalk
from tests.support.healthy import healthy, links, picture, site_with, words
from tests.support.server import Reply, redirect, text, tls


def found(site, server, **options):
    def short(url):
        return url and url.removeprefix(server.origin)

    return {(each.problem, short(each.url), short(each.page)) for each in site.audit(**options)}


def of_page(rule, *paths):
    return {(rule, path, path) for path in paths}


def canonical(href):
    return f'<link rel="canonical" href="{href}">'


def hreflang(**hrefs):
    return "".join(
        f'<link rel="alternate" hreflang="{code.replace("_", "-")}" href="{href}">'
        for code, href in hrefs.items()
    )


def json_ld(data):
    return f'<script type="application/ld+json">{data}</script>'


NOINDEX = '<meta name="robots" content="noindex">'
FAULTY = {
    "missing-title": [{"title": ""}, {"title": "<title> </title>"}],
    "long-title": [{"title": f"<title>{'Long ' * 20}</title>"}],
    "missing-description": [{"description": ""}, {"description": "<meta name=description>"}],
    "missing-h1": [{"h1": "<h2>Sub</h2>"}, {"h1": "<h1></h1>"}],
    "several-h1": [{"body": "<h1>Again</h1>"}],
    "thin-page": [{"text": "Coming soon."}],
    "missing-lang": [{"html": "<html>"}, {"html": "<html lang>"}],
    "heavy-page": [{"body": f"<!-- {'x' * 2_200_000} -->"}],
    "invalid-json-ld": [
        {"head": json_ld(data)} for data in ('{"a": 1,}', "", '{"a": NaN}', "7", "[" * 100_000)
    ],
}
HEALTHY = [
    {},
    {"h1": '<h1><img src="/logo.png" alt="Acme"></h1>'},
    {"body": "<div hidden><h1>Menu</h1></div><svg><title>A drawing</title></svg>"},
    {"text": "Write to us.", "body": "<form><textarea></textarea></form>"},
    {"text": "Watch it.", "body": '<iframe src="/about-a"></iframe>'},
    {"text": "In this part:", "body": f"<ul><li>{links('/about-a')}</ul>"},
    {"text": "短い文章ではありません。" * 5, "head": "<meta charset=utf-8>"},
    {"text": "Thanks.", "description": "", "head": NOINDEX},
    {"head": json_ld('//<![CDATA[\n{"@type": "Thing"}\n//]]>') + json_ld(f"[{'9' * 5000}]")},
    {"head": canonical("/page") + canonical("/page")},
    {"body": '<img src="/logo.png" alt=""><img src="/logo.png" role="presentation">'},
    {"body": '<img src="/logo.png" width="1" height="1">'},
    {"body": 'Open <a href="http://localhost:8000/">localhost:8000</a>.'},
    {"body": links("http://127.0.0.2:1/", "mailto:a@b.test", "/account")},
    {"title": "<title>Troubleshooting: file not found</title>", "text": words(60, 0)},
    {
        "head": hreflang(en="/page")
        + "<link rel=alternate type=application/rss+xml hreflang=en href=/logo.png>"
    },
    {"head": json_ld(f"[{' ' * 240_000}]")},
    {"body": '<img src="/logo.png" style="display:none">'},
    {"title": "<title>404 Not Found</title>", "h1": "<h1>What a 404 means</h1>"},
]


def test_each_fault_of_a_page_is_found_there_and_nothing_else(serve, crawl):
    planted = {
        f"/{rule}/{name}": (rule, parts)
        for rule, cases in FAULTY.items()
        for name, parts in zip("abcde", cases, strict=False)
    }
    server = serve(site_with({path: healthy(path, **each[1]) for path, each in planted.items()}))
    expected = {(rule, path, path) for path, (rule, _) in planted.items()}
    assert found(crawl(server.url, assets=True), server) == expected


@pytest.mark.parametrize("parts", HEALTHY)
def test_a_healthy_page_gets_nothing(serve, crawl, parts):
    others = {"/logo.png": picture(), "/account": redirect("/login?next=/account")}
    others["/login?next=/account"] = healthy("Log in")
    server = serve(site_with({"/page": healthy("Page", **parts), **others}, linked=["/page"]))
    assert found(crawl(server.url, assets=True), server) == set()


def test_a_redirect_is_named_once_by_its_kind(serve, crawl):
    routes = {"/old": redirect("/about-a", 301), "/promo": redirect("/about-a", 307)}
    routes |= {"/older": redirect("/old", 301), "/dead": redirect("/gone", 302)}
    server = serve({**site_with(routes), "/start": redirect("/", 301)})
    assert found(crawl(f"{server.url}start"), server) == {
        ("redirected-link", "/old", "/"),
        ("temporary-redirect", "/promo", "/"),
        ("redirect-chain", "/older", "/"),
        ("broken-link", "/dead", "/"),
    }


def test_only_what_an_https_page_loads_over_http_is_mixed(serve, crawl, authority):
    body = (
        '<script src="http://cdn.test/a.js"></script><img src="//cdn.test/b.png" alt="">'
        '<form action="http://cdn.test/send"></form><a href="http://cdn.test/">A link</a>'
        '<p style="background: url(http://cdn.test/c.png)">'
    )
    upgrade = {"Content-Security-Policy": "upgrade-insecure-requests"}
    routes = {"/mixed": healthy("Mixed", body=body)}
    routes["/upgraded"] = Reply(healthy("Upgraded", body=body), headers=upgrade)
    secure, plain = serve(site_with(routes), tls=tls(authority)), serve(site_with(routes))
    expected = {
        ("mixed-content", f"http://cdn.test/{name}", "/mixed") for name in ("a.js", "send", "c.png")
    }
    assert found(crawl(secure.url, insecure=True), secure) == expected
    assert found(crawl(plain.url), plain) == set()
    assert found(crawl(plain.url, site_url="https://acme.test"), plain) == expected


def test_a_link_that_works_only_for_its_author(serve, crawl):
    hrefs = ["http://localhost:8000/a", "http://192.168.1.5/", "http://nas.local/"]
    hrefs += ["file:///home/a.pdf", r"C:\Users\a.doc"]
    server = serve(site_with({"/page": healthy("Page", body=links(*hrefs))}))
    assert found(crawl(server.url), server) == {("local-link", each, "/page") for each in hrefs}


def test_a_soft_404_is_reported_where_it_is_linked(serve, crawl):
    def missing(title, heading):
        return healthy(title, h1=f"<h1>{heading}</h1>", text=f"Sorry, {title}", description="")

    routes = {
        "/a": missing("Page not found | Acme", "Oops"),
        "/b": missing("Acme", "Oops! That page can't be found."),
        "/c": redirect("/404.html", 301),
        "/404.html": missing("Error 404", "Sorry"),
    }
    server = serve(site_with(routes))
    assert found(crawl(server.url), server) == {
        ("soft-404", "/a", "/"),
        ("soft-404", "/b", "/"),
        ("soft-404", "/c", "/"),
        ("redirected-link", "/c", "/"),
    }


def test_deep_pages_but_not_the_later_pages_of_a_list(serve, crawl):
    routes = {f"/{'x' * n}": healthy("x" * n, body=links(f"/{'x' * (n + 1)}")) for n in range(1, 6)}
    routes["/xxxxxx"] = healthy("End")
    for n in range(1, 8):
        teaser = f'<h2><a href="/about-a">Post</a></h2>{links(f"/page/{min(n + 1, 7)}/")}'
        routes[f"/page/{n}/"] = healthy("Posts", text=words(60, n), body=teaser)
    server = serve(site_with(routes, linked=["/x", "/page/1/"]))
    site = crawl(server.url)
    assert found(site, server) == of_page("deep-page", "/xxxxx", "/xxxxxx")
    assert found(site, server, thresholds={"deep-page": 5}) == of_page("deep-page", "/xxxxxx")


def test_bad_canonicals(serve, crawl):
    named = {
        "/to-404": "/gone",
        "/to-redirect": "/old",
        "/to-noindex": "/hidden",
        "/to-chain": "/copy",
        "/to-home": "/",
        "/to-closed": "/closed",
        "/to-localhost": "http://localhost:4000/a",
        "/to-disk": "file:///a.html",
    }
    routes = {path: healthy(path, head=canonical(href)) for path, href in named.items()}
    routes["/two"] = healthy("Two", head=canonical("/two") + canonical("/about-b"))
    routes["/in-body"] = healthy("In body", body=canonical("/in-body"))
    routes["/by-header"] = Reply(healthy("Header"), headers={"Link": '</gone>; rel="canonical"'})
    routes["/hidden"] = healthy("Hidden", head=NOINDEX)
    routes["/copy"] = healthy("About a", head=canonical("/about-a"))
    routes["/syndicated"] = healthy("Elsewhere", head=canonical("https://other.test/a"))
    unlinked = {
        "/old": redirect("/about-a", 301),
        "/robots.txt": text("User-agent: *\nDisallow: /closed"),
    }
    server = serve({**site_with(routes), **unlinked})
    named |= {"/two": "/about-b", "/in-body": "/in-body", "/by-header": "/gone"}
    expected = {("bad-canonical", href, path) for path, href in named.items()}
    assert found(crawl(server.url, assets=True), server) == expected


def test_what_a_sitemap_should_not_list(serve, crawl):
    routes = {
        "/meta": healthy("Meta", head=NOINDEX),
        "/header": Reply(healthy("Header"), headers={"X-Robots-Tag": "noindex"}),
        "/copy": healthy("About a", head=canonical("/about-a")),
    }
    unlinked = {
        "/old": redirect("/about-a", 301),
        "/robots.txt": text("User-agent: *\nDisallow: /closed"),
    }
    server = serve({**site_with(routes), **unlinked})
    bad = ["/copy", "/old", "/closed", "/gone"]
    listed = [server.origin + each for each in ("/", "/about-a", "/meta", "/header", *bad)]
    server.routes["/sitemap.xml"] = text("\n".join([*listed, "https://other.test/"]))
    site = crawl(server.url, sitemaps=True)
    assert found(site, server) == {
        *(("noindex-in-sitemap", each, "/sitemap.xml") for each in ("/meta", "/header")),
        *(("bad-sitemap-entry", each, "/sitemap.xml") for each in (*bad, "https://other.test/")),
        ("broken-link", "/gone", "/sitemap.xml"),
    }
    details = {each.url.removeprefix(server.origin): each.detail for each in site.audit()}
    assert "X-Robots-Tag" in details["/header"]
    assert "meta element" in details["/meta"]


def test_a_previews_sitemap_and_noindex_hide_nothing_and_raise_no_alarm(serve, crawl):
    server = serve(site_with({"/page": healthy("Page", head=NOINDEX, h1="")}, head=NOINDEX))
    server.routes["/sitemap.xml"] = text("https://acme.test/\nhttps://acme.test/page")
    assert found(crawl(server.url, sitemaps=True), server) == of_page("missing-h1", "/page")


def test_hreflang(serve, crawl):
    both = hreflang(en_GB="/uk", en_us="/us", zh_Hant_TW="/tw", x_default="/choose")
    routes = {
        path: healthy("Prices", html=f'<html lang="{path[1:]}">', head=both, body=f"{path} only")
        for path in ("/uk", "/us", "/tw")
    }
    routes["/bad"] = healthy("Bad", head=hreflang(de="/gone", en_UK="/bad", jp="/bad", fr="/us"))
    server = serve({**site_with(routes), "/choose": redirect("/us")})
    findings = crawl(server.url, assets=True).audit()
    assert {
        (f.problem, f.page.removeprefix(server.origin), f.line, f.detail) for f in findings
    } == {
        ("bad-hreflang", "/bad", 2, detail)
        for detail in (
            "an hreflang link names it, but it answered 404",
            "in hreflang “en-UK”, UK is no country; did you mean en-GB?",
            "in hreflang “jp”, jp is no language",
            "it has no hreflang link back to this page",
        )
    }


def test_pages_that_cannot_be_told_apart(serve, crawl):
    shared, about = words(300, "shared"), "<meta name=description content='The best.'>"
    teaser = '<h2><a href="/about-a">Post</a></h2>'
    routes = {
        "/title-a": healthy("A", title="<title>Tips</title>"),
        "/title-b": healthy("B", title="<title>Tips</title>"),
        "/says-a": healthy("C", description=about),
        "/says-b": healthy("D", description=about),
        "/leeds": healthy("Leeds", text=f"In Leeds {shared}"),
        "/york": healthy("York", text=f"In York {shared}"),
        "/half": healthy("Half", text=shared[: len(shared) // 2] + words(150, "own")),
        "/tag": healthy("Tag", text=words(300, "list"), body=teaser),
        "/topic": healthy("Topic", text=words(300, "list"), body=teaser),
        "/twin": healthy("About a"),
    }
    server = serve(site_with(routes))
    assert found(crawl(server.url), server) == {
        *of_page("duplicate-title", "/title-a", "/title-b"),
        *of_page("duplicate-description", "/says-a", "/says-b"),
        *of_page("near-duplicate", "/york"),
        ("duplicate", "/twin", None),
    }


def test_the_sites_name_does_not_make_a_title_long(serve, crawl):
    ending = " | The Acme Garden Company of Great Britain"
    names = [*(f"A guide to growing roses in the north, part {n}" for n in range(8)), "Long " * 15]
    routes = {
        f"/{n}": healthy(name, title=f"<title>{name}{ending}</title>")
        for n, name in enumerate(names)
    }
    server = serve(site_with(routes))
    assert found(crawl(server.url), server) == of_page("long-title", "/8")


def test_images(serve, crawl):
    body = '<img src="/small.png"><img src="/big.png" alt="Big"><a href="/huge.png">Full size</a>'
    routes = {"/page": healthy("Page", body=body), "/small.png": picture()}
    routes |= {"/big.png": picture(700_000), "/huge.png": picture(700_000)}
    server = serve(site_with(routes, linked=["/page"]))
    site = crawl(server.url, assets=True)
    expected = {("missing-alt", "/small.png", "/page"), ("heavy-image", "/big.png", "/page")}
    assert found(site, server) == expected
    heavy_page = found(site, server, thresholds={"heavy-page": 600_000}) - expected
    assert heavy_page == of_page("heavy-page", "/page")


def test_a_failed_fresh_crawl_makes_no_page_slow(serve, crawl):
    routes = site_with({})
    server = serve(routes | {"/": [routes["/"], Reply(status=404, wait=1.6)]})
    crawl(server.url, "site.db", depth=0).close()
    with pytest.raises(sitewalk.CrawlError):
        crawl(server.url, "site.db", fresh=True)
    findings = crawl(server.url, "site.db", depth=None).audit(thresholds={"slow-page": 1.5})
    assert ("slow-page", server.url) not in [(each.problem, each.url) for each in findings]


def test_a_page_that_only_waited_behind_a_slow_one_is_not_slow(serve, crawl):
    done = Event()

    def slow(hit):
        done.wait(2.5)
        done.set()
        return healthy("Slow")

    def behind(hit):
        done.wait()
        return Reply(healthy("Behind"), wait=0.05)

    server = serve(site_with({"/slow": slow, "/then": behind}))
    site = crawl(server.url)
    assert found(site, server) == of_page("slow-page", "/slow")


def test_style_sheets_and_redirected_images_are_judged_too(serve, crawl):
    css = '@import "http://fonts.test/a.css";\np { background: url(https://localhost:3000/b.png) }'
    page = healthy("Page", head="<link rel=stylesheet href=/s.css>", body="<img src=/i alt=''>")
    routes = {"/page": page, "/s.css": Reply(css, type="text/css")}
    routes |= {"/i": redirect("/big.png"), "/big.png": picture(700_000)}
    server = serve(site_with(routes, linked=["/page"]))
    assert found(crawl(server.url, assets=True, site_url="https://acme.test"), server) == {
        ("mixed-content", "http://fonts.test/a.css", "/s.css"),
        ("local-link", "https://localhost:3000/b.png", "/s.css"),
        ("heavy-image", "/i", "/page"),
    }


def test_a_canonical_on_the_wrong_host(serve, crawl):
    hosts = {"/a": "https://staging.acme.test/a", "/b": "https://acme.test/b"}
    hosts["/c"] = "https://old.test/c"
    server = serve(site_with({path: healthy(path, head=canonical(hosts[path])) for path in hosts}))
    wrong = {path: ("bad-canonical", url, path) for path, url in hosts.items()}
    assert found(crawl(server.url), server) == {wrong["/a"]}
    assert found(crawl(server.url, site_url="https://acme.test"), server) == {
        wrong["/a"],
        wrong["/c"],
    }
