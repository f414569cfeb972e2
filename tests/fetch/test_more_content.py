"""`--scroll`, `--click` and `--wait`, and the notes on pages that lack something. One crawl."""

from itertools import count

import pytest

import sitewalk
from sitewalk.fetch import more_content
from tests.support.manners import check_manners
from tests.support.server import Reply, Server, page, text

STEPS = 6
ROBOTS = "User-agent: *\nDisallow: /private"
READY = "<p class=ready>This much is here from the start.</p>"
FEED = f"""{READY}<div id=list></div><script>
    let n = 0, isBusy = false;
    async function more(path) {{
      if (isBusy) return;
      isBusy = true;
      const answer = await fetch(`${{path}}?page=${{++n}}`);
      if (!answer.ok) return document.querySelector(".more")?.remove();
      list.insertAdjacentHTML("beforeend", `<p class=row style=height:900px>${{await answer.text()}}`);
      isBusy = false;
    }}</script>"""
PAGES = {
    "/scroll": f"""{FEED}<div id=end>End</div><script>
        new IntersectionObserver(([end]) => end.isIntersecting && more("/rows")).observe(end)</script>""",
    "/click": f"""{FEED}<button class=more onclick="more('/rows')">More</button>""",
    "/cursor": f"""{FEED}<div class=more><button onclick="n = 0; more('/next')">More</button></div>""",
    "/fades": f"""{FEED}<button class=more onclick="this.disabled = true; more('/rows');
        this.animate([], 600).finished.then(() => this.disabled = false)">More</button>""",
    "/dead": f"{READY}<button class=more>More</button>",
    "/endless": f"""{FEED}<button class=more onclick="more('/endless')">More</button>""",
    "/acts": f"""{READY}<form method=post action=/posted><button class=more>Send</button></form>
        <form action=/got></form><button class=more id=all>More</button><script>all.onclick = () => {{
          fetch("/api", {{method: "POST"}}); fetch("/items/3/delete"); fetch("/logout"); fetch("/private");
          navigator.sendBeacon("/beacon"); new WebSocket(`ws://${{location.host}}/socket`);
          new Image().src = "/pixel"; window.open("/popup"); document.forms[1].submit();
          location.href = "/went" }}</script>""",
    "/tabs": f"""{READY}<button class=more onclick="document.open()">Next</button>""",
    "/late": f"""<body><script>fetch("/api", {{method: "POST"}}); let ticks = 0;
        const id = setInterval(() => ++ticks == 12 && (document.body.innerHTML = "{READY}") && clearInterval(id), 100)
        </script>""",
    "/posts": "<p class=ready>Loading…<script>fetch('/event/list', {method: 'POST'})</script>",
    "/scriptless": "<script src=/private.js></script>",
}


@pytest.fixture(scope="module")
def server():
    rows = {f"/rows?page={n}": text(f"Row {n}") for n in (1, 2, 3)}
    rows |= {f"/endless?page={n}": text(f"Row {n}") for n in range(1, 2 * STEPS)}
    batches = (rows.get(f"/rows?page={n}", Reply("", 404)) for n in count(1))
    rows["/next?page=1"] = lambda _: next(batches)
    server = Server({"/robots.txt": text(ROBOTS), "/": page(*PAGES, extra=READY), **PAGES, **rows})
    yield server
    server.stop()


@pytest.fixture(scope="module")
def site(server, program):
    program("chromium")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(more_content, "MOST_STEPS", STEPS)
        site = sitewalk.crawl(server.url, scroll=True, click=".more", wait=".ready", delay=0.01)
    with site:
        yield site


@pytest.fixture(scope="module")
def notes(site, server):
    return {
        row.url.removeprefix(server.origin): row.detail.replace(server.origin, "")
        for row in site.pages()
        if row.reason == "warning"
    }


@pytest.mark.parametrize("path", ["/scroll", "/click", "/cursor", "/fades"])
def test_a_list_is_loaded_to_its_end(site, notes, path):
    rows = site.extract({"text": ".row"}, each=".row", page=path)
    assert [row["text"] for row in rows] == ["Row 1", "Row 2", "Row 3"]
    assert path not in notes


def test_an_endless_list_ends_at_the_bound_and_says_so(site, server, notes):
    assert sum(target.startswith("/endless?") for target in server.targets) == STEPS
    assert f"still growing after {STEPS} scrolls or presses" in notes["/endless"]
    assert site.summary().incomplete == len(notes)
    assert f"{len(notes)} pages may be incomplete" in site.hints()[0]


def test_a_button_that_stays_and_brings_nothing_is_named(notes):
    assert "--click .more is still there, but brings nothing" in notes["/dead"]


def test_a_press_cannot_act_on_the_site(server, notes):
    paths = {target.partition("?")[0] for target in server.targets}
    assert paths == {"/robots.txt", "/", "/rows", "/next", *PAGES}
    assert {hit.method for hit in server.log} == {"GET"}
    check_manners(server.log, robots={server.origin: ROBOTS}, delay=0.01)
    assert "may not leave the page or send a form" in notes["/acts"]
    assert "a POST to /api was refused" in notes["/acts"]


def test_a_page_is_kept_as_it_was_before_a_press_replaced_it(site, notes):
    assert "from the start" in site.page("/tabs").html
    assert "--click replaced its content" in notes["/tabs"]


def test_wait_holds_a_page_until_its_content_comes_or_cannot(site, notes):
    assert [row["text"] for row in site.extract({"text": ".ready"}, page="/late")] == [
        "This much is here from the start."
    ]
    assert "nothing matched --wait .ready" in notes["/scriptless"]


def test_a_refusal_is_named_only_where_it_left_a_page_empty(notes):
    assert "next to nothing, and a POST to /event/list was refused" in notes["/posts"]
    assert "its request for /private.js was skipped" in notes["/scriptless"]
    assert "/late" not in notes


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"click": "a["}, "not a valid CSS selector"),
        ({"wait": ""}, "not a valid CSS selector"),
        ({"scroll": True, "render": False}, "--scroll needs a browser"),
    ],
)
def test_a_bad_option_costs_no_request(serve, options, message):
    server = serve({})
    with pytest.raises(sitewalk.InputError, match=message):
        sitewalk.crawl(server.url, **options)
    assert not server.log


def test_retry_failed_never_costs_an_incomplete_page(serve, program, caplog):
    program("chromium")
    answers = iter(["<title>News</title><div id=app></div><script>fetch('/news')</script>"])
    server = serve({"/": lambda _: next(answers, Reply("", 500)), "/news": Reply("", 500)})
    with sitewalk.crawl(server.url, "a.db", click=".mroe", retries=0) as site:
        assert site.summary().incomplete == 1
    assert "--click .mroe matched nothing on any page." in caplog.messages
    with sitewalk.crawl(server.url, "a.db", retry_failed=True) as site:
        assert site.summary().incomplete == 1 and site.page("/").title == "News"
