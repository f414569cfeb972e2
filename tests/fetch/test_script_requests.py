"""What a rendered page's requests carry, and what its scripts may read. One crawl serves all."""

import json

import pytest

import sitewalk
from tests.support.server import Reply, Server, redirect

OPEN_TO_ALL = Reply("open", type="text/plain", headers={"Access-Control-Allow-Origin": "*"})
PAGE = """<a href=/both>Both</a><script type=module>
    const other = "%s", key = { headers: { "X-Api-Key": "k", Authorization: "Bearer page" } };
    const asks = {
      english: ["/word", { headers: { "Accept-Language": "en" } }],
      french: ["/word", { headers: { "Accept-Language": "fr" } }],
      englishAgain: ["/word", { headers: { "Accept-Language": "en" } }],
      both: ["/both", { headers: { Accept: "application/json" } }],
      override: ["/override", { headers: { "X-HTTP-Method-Override": "DELETE", "X-Mine": "no" } }],
      overrideInQuery: ["/3?_method=DELETE"],
      filter: ["/orders?shipping_method=post"],
      commandWithKey: ["/api/3/delete", key],
      hop: ["/hop", key],
      open: [other + "open"],
      closed: [other + "closed"],
      openWithCookies: [other + "open", { credentials: "include" }],
      preflighted: [other + "open?key", key],
      preflightedButClosed: [other + "closed?key", key],
      put: [other + "open?put", { method: "PUT" }],
    };
    const read = {};
    for (const [name, ask] of Object.entries(asks)) {
      read[name] = await fetch(...ask).then(answer => answer.text(), () => null);
    }
    document.title = JSON.stringify(read);
</script>"""


@pytest.fixture(scope="module")
def crawled(program):
    program("chromium")
    other = Server({"/closed": "closed", "/closed?key": "closed", "*": OPEN_TO_ALL}, "127.0.0.2")
    server = Server(
        {
            "/": PAGE % other.url,
            "/word": lambda hit: hit.headers["accept-language"],
            "/both": lambda hit: "data" if "json" in hit.headers["accept"] else "<title>Page",
            "/hop": redirect(f"{other.url}landed"),
        }
    )
    with sitewalk.crawl(server.url, render=True, header="X-Mine: secret") as site:
        yield site, json.loads(site.page("/").title), server, other
    server.stop()
    other.stop()


def headers_of(server, target):
    (hit,) = (hit for hit in server.log if hit.target == target)
    return hit.headers


def test_an_answer_is_shared_only_by_requests_with_the_same_headers(crawled):
    site, read, server, _ = crawled
    assert (read["english"], read["french"], read["englishAgain"]) == ("en", "fr", "en")
    assert server.targets.count("/word") == 2
    assert (read["both"], site.page("/both").title) == ("data", "Page")


def test_no_header_or_parameter_makes_a_get_act(crawled):
    site, _, server, other = crawled
    assert {hit.method for hit in server.log + other.log} == {"GET"}
    assert "x-http-method-override" not in headers_of(server, "/override")
    assert "/orders?shipping_method=post" in server.targets
    assert "/open?put" not in other.targets
    for target in ("/3?_method=DELETE", "/api/3/delete"):
        assert target not in server.targets and site.why(target).reason == "action"


def test_credentials_stay_with_their_site(crawled):
    _, _, server, other = crawled
    assert headers_of(server, "/override")["x-mine"] == "secret"
    assert not any("x-mine" in hit.headers for hit in other.log)
    assert headers_of(server, "/hop")["authorization"] == "Bearer page"
    assert "authorization" not in headers_of(other, "/landed")


def test_the_other_origin_decides_what_a_script_may_read(crawled):
    _, read, server, other = crawled
    assert read["open"] == read["preflighted"] == read["hop"] == "open"
    assert read["closed"] is read["preflightedButClosed"] is read["openWithCookies"] is None
    assert headers_of(other, "/open")["origin"] == server.origin
    assert headers_of(other, "/open?key")["x-api-key"] == "k"
