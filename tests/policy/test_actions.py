"""Links that act are not followed, and what only looks like one is."""

from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitewalk.crawling.planning import make_plan
from sitewalk.policy.actions.rules import Actions
from sitewalk.urls.resolving import resolve
from tests.support.apps import script
from tests.support.running import contents, run
from tests.support.server import Reply, page, redirect, text

LOGIN = {"auth": "alice:secret"}

ALWAYS = """
    /x?csrf_token=1a /x?authenticity_token=a /x?_wpnonce=3f /x?sectok=a /x?sesskey=aB /x?_token=a
    /x?__RequestVerificationToken=a /x?a=1;XSRF-TOKEN=b /x?0123456789abcdef0123456789abcdef=1
    /?add-to-cart=12 /cart/add/12 /cart/add?sku=AB /basket.php?action=add /cart?remove_item=ab
    /index.php?route=checkout/cart/add /index.php?controller=cart&add=1 /shop/AddToCart.aspx
    /p/12/add_to_wishlist /vote?id=3&how=up /posts/3/upvote /answers/3/vote /poll.php?vote=yes
    /checkout/cart/add/uenc/aHR0/product/12/ /cart/change?line=1 /w/index/x/form_key/a1B2c3/
    /poll?action=vote /unsubscribe /list/unsubscribe/ann /mail?do=unsubscribe
""".split()  # noqa: SIM905
WITH_CREDENTIALS = """
    /posts/3/delete /posts/delete/3 /Posts/Delete/intro /wiki/Intro/edit /delete/report.pdf
    /delete.php /admin/edit-post.php /post-new.php /user_del.asp /delete.html?id=3 /delete/3.html
    /deleteUser?id=3 /delete-item/3 /inbox/3/mark_as_read /issues/3/close /close?ticket=3
    /posts/3/archive /like/3 /posts/3/destroy.json /doc/7/remove /beitrag/3/l%C3%B6schen
    /x?delete=3 /x?remove_user=ann /x?approve /x?do=revert /x?action=deletecomment /x?op=new
    /x?task=article.trash /x?what=approve /x?r=post/delete /?q=node/1/delete /a.pdf?action=delete
    /x?token=abcdefgh /x?key=a1b2c3d4 /x?z=9f86d081884c7d65 /x?s=Zk3xQ9aB7LmP2vRt8YwN
    /x?PHPSESSID=k3j4h5g6f7d8s9a0q1w2 /x?action=markpatrolled /x?action=revisiondelete /x?deleteid=3
    /posts/3/delete-image /tasks/3/force-delete /account/delete_account /job/a/doDelete
    /issues/2001/close /secure/DeleteIssue.jspa?id=3 /auth/logout.json /j_spring_security_logout
    /account/delete-account /users/alice/follow /signout.seam
    /items/3/delete.html /cache/clear /notifications/mark-all-read /shop-admin/backup.php /administrator/tools/cache.aspx
    /logout /logout.html /users/sign_out /Account/LogOff /ucp.php?mode=logout /?logout /doLogout
    /index.php?title=Special:UserLogout /wiki/Spezial:Abmelden /d%C3%A9connexion /cerrar-sesion
    /x?akce=odhlasit /%D0%B2%D1%8B%D1%85%D0%BE%D0%B4 /uitloggen.php /x?task=user.logout
""".split()  # noqa: SIM905
PAGES = """
    / /cart /vote /vote/2024/results /blog/how-to-vote /help/unsubscribe /docs/add-to-cart.html
    /buy-now /powershell/remove-item /x?sort=vote /x?annonce=12 /x?topic=csrf /x?do=show&sectok=
    /sql-delete.html /delete.html /delete.html?highlight=row /swing/undo/package-summary.html
    /install/ /docs/sql/delete/ /en-US/docs/Web/HTTP/Methods/DELETE /manual/en/function.delete.php
    /wiki/Delete /wiki/Block_cipher /tag/edit /docs/logout.html /blog/how-to-logout /editors
    /credits /2023/05/remove-weeds/ /2023/05/remove-weeds/?replytocom=3 /questions/12/delete-a-file
    /archive/12 /new /new?page=2 /new-arrivals.php /x?start=20 /x?sort=new /x?publish_date=2024
    /search?q=delete /search?q=logout /doku.php?id=delete /x?title=Edit /x?action=history
    /x?action=credits /icons/delete.png /edit/app.js /img/logout.png /files/delete.pdf
    /x?id=9f86d081884c7d659a2feaa0c55ad015 /x?project=123e4567-e89b-12d3-a456-426614174000
    /x?commit=9f86d081884c7d65 /js.php?v=9f86d081884c7d65 /a.png?sig=9f86d081884c7d65
    /x?page_token=Zk3xQ9aB7LmP2vRt8YwN /x?key=PROJ-123 /talk?session_id=12 /x?t=1700000000000
    /privacy/opt-out.php /news/2024/archive /products/spade/delete-weeds
    /questions/tagged/unsubscribe /election/2024/vote-counts /mod/assign/view.php?id=3
    /x?publisher_name=a /x?editorial=1 /x?action=credit /index.php/Edit_distance /docs/cart/add
    /docs/15/delete.html /admin/ /admin/users /admin/index.php /docs/admin/setup.php /x?deleted=0 /x?action=news
    /x?doc=Annual_Report_2024_Q3 /x?class=XMLHttpRequestEventTarget
""".split()  # noqa: SIM905


def refusal(target, *, is_trusted=True, **options):
    actions = Actions(make_plan(["https://a.test/start"], options))
    return actions.refusal(resolve(f"https://a.test{target}"), is_trusted=is_trusted)


@pytest.mark.parametrize("target", ALWAYS)
def test_strong_signs_hold_in_every_crawl(target):
    assert refusal(target).reason == refusal(target, **LOGIN).reason == "action"


@pytest.mark.parametrize("target", WITH_CREDENTIALS)
def test_other_signs_hold_with_credentials(target):
    assert refusal(target) is None
    assert refusal(target, **LOGIN).reason == "action"


@pytest.mark.parametrize(
    "target", ["/how-to-vote.php", "/news/12/vote_results", "/x?mode=voteresults", "/bag?new=1"]
)
def test_without_credentials_a_doubtful_url_is_a_page(target):
    assert refusal(target) is None


@pytest.mark.parametrize("target", PAGES)
def test_what_only_looks_like_an_action_is_a_page(target):
    assert refusal(target) is refusal(target, **LOGIN) is None


def test_another_site_gets_no_credentials_so_only_a_secret_counts_there():
    assert refusal("/repo/edit/main", is_trusted=False, **LOGIN) is None
    assert refusal("/rsvp?token=a1b2c3d4e5", is_trusted=False, **LOGIN).reason == "action"


@given(st.text(), st.text())
def test_no_url_hides_a_sign_or_breaks_the_rules(path, query):
    assert refusal(f"/{quote(path)}?{quote(query, safe='=&;')}&do=delete", **LOGIN)


@pytest.mark.parametrize(
    ("link", "sign"),
    [
        ("<a href=/x data-method=delete>", "data-method"),
        ("<A HREF=/x DATA-TURBO-METHOD=Post>", "data-turbo-method"),
        ("<a href=/x hx-delete=/x>", "hx-delete"),
        ("<a href=/x data-hx-post>", "data-hx-post"),
        ("<a href=/x onclick='document.f.submit(); return false'>", "onclick"),
        ("<a href=/x onclick=\"fetch(this.href, {method: 'PUT'})\">", "onclick"),
        ("<a href=/x data-confirm='Sure?'>", "confirmation (data-confirm)"),
        ("<a href=/x#y data-turbo-confirm='Sure?'>", "confirmation"),
        ("<a href=/x hx-confirm='Sure?'>", "confirmation"),
        ("<a href=/x class='button js-confirm'>", "confirmation"),
        ("<a href=/x onclick='return confirmDelete(3)'>", "confirmation"),
        ("<a href=/x><button onclick='return confirm(1)'>", "confirmation"),
        ("<map><area href=/x onclick='return window.confirm(1)'>", "confirmation"),
    ],
)
def test_markup_that_acts(serve, fates, link, sign):
    server = serve({"/": link, "*": ""})
    row = fates(server)["/x"]
    assert (row.state, row.reason, row.depth) == ("skipped", "action", 1) and sign in row.detail
    assert server.targets == ["/robots.txt", "/"]


@pytest.mark.parametrize(
    "link",
    [
        "<a href=/x data-method=get>",
        "<a href=/x hx-get=/x hx-boost=true>",
        "<a href=/x onclick=\"track('post', 'confirm')\">",
        "<a href=/x class=order-confirmation>",
        "<a href=# data-confirm=Sure>1</a><a href=/x>",
        "<a href=/x data-method=delete data-confirm=Sure>Destroy</a><a href=/x>Show",
        "<a href=/x data-method=delete>Destroy</a><a href=/other>",
        "<a href=/x data-confirm='Discard your changes?'>Cancel</a><a href=/x>",
        "<a href=/x>Log out",
    ],
)
def test_markup_that_leaves_a_page_to_read(serve, fates, link):
    assert fates(serve({"/": link, "/other": page("/x"), "*": ""}))["/x"].status == 200


def test_a_url_that_needs_confirming_is_not_reached_by_another_way(serve, fates):
    home = "<a href=/x/3 data-confirm=Sure>1</a>" + page("/x/3", "/r")
    server = serve({"/": home, "/r": redirect("/x/3")})
    assert fates(server)["/x/3"].reason == "action" and "/x/3" not in server.targets


@pytest.mark.parametrize("label", ["Log out (alice)", "Se déconnecter", "ログアウト", "Çıkış"])
def test_a_link_that_says_log_out(serve, fates, label):
    links = f"<a href=/bye>{label}</a><a href=/ftp.html>logout</a><a href=/api>logout()</a>"
    server = serve({"/": f"<meta charset=utf-8>{links}", "*": ""})
    assert label in fates(server, **LOGIN)["/bye"].detail
    assert sorted(server.targets) == ["/", "/api", "/ftp.html", "/robots.txt"]


def test_a_link_whose_text_is_a_verb(serve, fates):
    links = {"/?tour=0": "Dismiss", "/?id=sql:delete": "Delete", "/?p=3": "DELETE", "/a": "Cancel"}
    links |= {"/i/3/x": "Remove", "/search?q=logout": "logout"}
    server = serve({"*": "".join(f"<a href='{url}'>{label}</a>" for url, label in links.items())})
    rows = fates(server, **LOGIN)
    assert [rows[url].reason for url in links] == ["action", None, None, None, "action", None]


def test_an_administration_areas_scripts_are_read_if_the_crawl_starts_there(serve, fates):
    server = serve({"*": page("users.php", "delete.php")})
    fates(server, start="/admin/", **LOGIN)
    assert server.targets == ["/robots.txt", "/admin/", "/admin/users.php"]


@pytest.mark.parametrize("option", ["auth", "header", "cookies"])
def test_every_way_to_a_url_passes_the_gate(serve, fates, option):
    Path("jar").write_text("127.0.0.1\tFALSE\t/\tFALSE\t0\ta\tb\n")
    credentials = {"auth": "a:b", "header": "X-Key: a", "cookies": "jar"}
    embeds = "<img src=/2/delete><iframe src=/3/delete></iframe><script src=/4/delete></script>"
    server = serve(
        {
            "/": page("/r", extra=f"{embeds}<meta http-equiv=refresh content='0;/5/delete'>"),
            "/r": redirect("/1/delete"),
        }
    )
    server.routes["/sitemap.xml"] = text(f"{server.url}6/delete")
    rows = fates(server, images=True, assets=True, sitemaps=True, **{option: credentials[option]})
    assert [rows[f"/{n}/delete"].reason for n in range(1, 7)] == ["action"] * 6
    assert sorted(server.targets) == ["/", "/r", "/robots.txt", "/sitemap.xml"]


def test_a_rendered_pages_requests_pass_it_too(serve, fates, program):
    program("chromium")
    code = "fetch('/api/3/delete').catch(() => fetch('/api/3')); location = '/logout'"
    server = serve({"/": "<script src=/a.js></script>", "/a.js": script(code), "*": ""})
    rows = fates(server, render=True, **LOGIN)
    assert rows["/api/3/delete"].reason == rows["/logout"].reason == "action"
    assert not any("delete" in each or "logout" in each for each in server.targets)


def test_a_start_url_is_always_requested(serve, fates):
    server = serve({"*": "<title>Here"})
    assert fates(server, start="/3/edit?csrf=1", **LOGIN)["/3/edit?csrf=1"].status == 200


def test_follow_actions_lifts_the_rule_for_what_matches(serve, fates):
    server = serve({"/": page("/1/edit", "/1/delete", extra="<a href=/x data-confirm>"), "*": ""})
    fates(server, "a.db", **LOGIN)
    fates(server, "a.db", follow_actions=["*/edit", "/x"], **LOGIN)
    assert sorted(server.targets) == ["/", "/1/edit", "/robots.txt", "/x"]


@pytest.mark.parametrize("first", [{}, {"depth": 0}, {"max_pages": 1}, {"exclude": "/*"}])
def test_a_resumed_crawl_still_knows_the_markup(serve, fates, first):
    marked = "<a href=/x data-method=post>1</a><a href=/y>Sign out</a>"
    server = serve({"/": marked + page("/a"), "*": ""})
    fates(server, "twice.db", **first, **LOGIN)
    fates(server, "twice.db", depth=9, max_pages=9, exclude=[], **LOGIN)
    assert sorted(server.targets) == ["/", "/a", "/robots.txt"]
    fates(server, "once.db", **LOGIN)
    assert contents("twice.db") == contents("once.db")


def test_what_the_user_is_told(serve):
    routes = {
        "/robots.txt": text("User-agent: *\nDisallow: /admin"),
        "/": page("/admin", "/x?do=revert", "/r"),
        "/r": redirect("/logout"),
        "*": Reply(status=404),
    }
    server = serve(routes)
    crawled = run("crawl", server.url, "--auth", "a:b", "-o", "a.db")
    assert "action (2)" in crawled.err and crawled.err.count("read-only account") == 1
    assert "“do=revert”" in run("why", "a.db", "/x?do=revert").out
    checked = run("check", "a.db")
    assert (checked.status, checked.rows) == (0, [])
    assert "2 URLs that may change the site" in checked.err and "robots.txt" in checked.err
    assert "--ignore-robots" not in crawled.err + checked.err
    assert "read-only" not in run("crawl", server.url, "-o", "b.db").err
    assert "--ignore-robots" in run("check", "b.db").err


@pytest.mark.parametrize("marking_page", ["/slow", "/moved"])
def test_with_credentials_a_slow_page_still_speaks_before_a_deeper_request(
    serve, fates, marking_page
):
    marks = Reply("""<a href="/item?id=3" onclick="return confirm('Sure?')">x</a>""", wait=0.3)
    routes = {"/": page("/plain", marking_page), "/plain": page("/item?id=3"), "/slow": marks}
    server = serve(routes | {"/moved": redirect("/slow", 301)})
    assert fates(server, **LOGIN)["/item?id=3"].reason == "action"
