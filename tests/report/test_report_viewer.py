"""A reader's every move, in a real browser. No test may see a console error or a request."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import sitewalk
from sitewalk.report import write_edges_report
from tests.support.server import Server, page

HOSTILE = "</script><img src=x onerror=alert(1)>"
MENU = ("/", "/birds/", "/fish/")
BIRDS = [f"/birds/{number}" for number in range(1, 31)]
FISH = [f"/fish/{number}" for number in range(1, 21)]
ROUTES = {
    **{path: page(*MENU, title=f"Page {path}", extra=path) for path in BIRDS + FISH},
    "/": page(*MENU, title="Home"),
    "/birds/": page(*MENU, *BIRDS, title="Birds", extra="birds"),
    "/fish/": page(*MENU, *FISH, title="Fish", extra="fish"),
    "/birds/1": page(*MENU, "/birds/egg", "/gone", title="Puffin", extra="puffin"),
    "/birds/egg": page(*MENU, title="Egg", extra="egg"),
    "/fish/1": page(*MENU, title=HOSTILE.replace("<", "&lt;"), extra="odd"),
}
EDGES = {
    "base_url": "https://a.test",
    "edges": [
        ["https://a.test/x", "https://a.test"],
        ["https://a.test", "https://a.test/x"],
        ["https://a.test/x", "https://a.test/x"],
        ["javascript:alert(1)", "https://a.test/x"],
        [HOSTILE, "https://a.test"],
    ],
}


@pytest.fixture(scope="module")
def browser(program):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture(scope="module")
def server():
    server = Server(ROUTES)
    yield server
    server.stop()


@pytest.fixture(scope="module")
def report(server, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    with sitewalk.crawl(server.url) as site:
        site.report(path)
    return path


class Viewer:
    """Acts only through the mouse and keys, but may look at the scene to learn where things are."""

    def __init__(self, tab):
        self.tab, self.at = tab, tab.locator

    def scene(self, expression):
        script = f"import('viewer/main.js').then(({{map: {{scene}}}}) => {expression})"
        return self.tab.evaluate(script)

    def settle(self):
        self.tab.wait_for_selector("#surface[aria-busy=false]")

    def place(self, path):
        self.settle()
        x, y = self.scene(f"scene.placeOf(scene.site.nodes.find((n) => n.path === {path!r}))")
        box = self.at("#surface").bounding_box()
        return box["x"] + x, box["y"] + y

    def picture(self, canvas="dots"):
        self.settle()
        self.tab.evaluate("new Promise(requestAnimationFrame)")
        return self.at(f"#{canvas}").evaluate("(canvas) => canvas.toDataURL()")

    def drag(self, x, y, dx, dy):
        self.tab.mouse.move(x, y)
        self.tab.mouse.down()
        self.tab.mouse.move(x + dx, y + dy, steps=3)
        self.tab.mouse.up()

    def find(self, words):
        self.at("#search").fill(words)
        self.tab.keyboard.press("Enter")

    def names(self, selector):
        return self.at(f"{selector} li span").all_text_contents()


@pytest.fixture
def view(browser, report):
    contexts, mishaps = [], []

    def open_report(name="map", file=report, **options):
        contexts.append(browser.new_context(**options))
        tab, address = contexts[-1].new_page(), Path(file).resolve().as_uri()
        tab.set_default_timeout(20_000)
        for event in "console", "pageerror", "dialog":
            tab.on(event, lambda mishap: mishaps.append(mishap))
        tab.on("request", lambda request: request.url == address or mishaps.append(request))
        tab.goto(f"{address}#{name}")
        tab.wait_for_selector("nav [aria-current]")
        return Viewer(tab)

    yield open_report
    for context in contexts:
        context.close()
    assert not mishaps


def test_the_overview_comes_first_and_leads_to_the_map(view):
    viewer = view("")
    figures = ["54 pages", "links", "3 clicks deep", "1 error", "0 warnings"]
    expect(viewer.at(".figure")).to_contain_text(figures)
    viewer.at(".top a", has_text="Birds").first.click()
    expect(viewer.at("#selection h2")).to_have_text("Birds")
    viewer.tab.go_back()
    expect(viewer.at("#overview")).to_be_visible()


def test_sections_lie_apart(view):
    viewer = view()
    viewer.settle()
    nodes = viewer.scene("scene.site.nodes.map((n) => [n.section?.name, ...scene.placeOf(n)])")
    placed = [(section, complex(x, y)) for section, x, y in nodes if section]
    assert {section for section, _ in placed} == {"birds", "fish"}
    for section, place in placed:
        assert min((abs(place - to), name) for name, to in placed if to != place)[1] == section


def test_pan_zoom_and_fit(view):
    viewer = view()
    (x, y), box = viewer.place("/"), viewer.at("#surface").bounding_box()
    viewer.drag(box["x"] + 5, box["y"] + 100, 40, 30)
    assert viewer.place("/") == pytest.approx((x + 40, y + 30))
    scale = viewer.scene("scene.camera.scale")
    viewer.tab.mouse.move(x + 40, y + 30)
    viewer.tab.mouse.wheel(0, -300)
    viewer.picture()
    assert viewer.scene("scene.camera.scale") > scale * 1.5
    assert viewer.place("/") == pytest.approx((x + 40, y + 30), abs=2)
    viewer.at("#fit").click()
    assert viewer.place("/") == pytest.approx((x, y))


def test_a_dragged_page_stays_where_it_is_put(view):
    viewer = view()
    x, y = viewer.place("/birds/egg")
    viewer.drag(x, y, 30, -25)
    assert viewer.place("/birds/egg") == pytest.approx((x + 30, y - 25), abs=1)
    expect(viewer.at("#selection")).to_be_hidden()


def test_hover_select_and_double_click(view, server):
    viewer = view()
    place = viewer.place("/birds/1")
    viewer.tab.mouse.move(*place)
    expect(viewer.at("#tip")).to_have_text(f"Puffin{server.origin}/birds/1")
    with viewer.tab.context.expect_page() as opened:
        viewer.tab.mouse.dblclick(*place, delay=40)
    expect(opened.value).to_have_title("Puffin")
    assert viewer.names("#selection .path") == ["Home", "Birds", "Puffin"]
    assert viewer.names("#selection .incoming") == ["Birds"]
    assert set(viewer.names("#selection .outgoing")) == {"Home", "Birds", "Fish", "Egg", "gone"}
    viewer.at("#selection .incoming li button").click()
    viewer.at("#selection .incoming .more").click()
    assert len(viewer.names("#selection .incoming")) == 53


def test_search_and_the_legend_highlight(view):
    viewer = view()
    plain = viewer.picture()
    viewer.at("#search").fill("FISH 2")
    assert set(viewer.names("#matches")) == {"Page /fish/2", "Page /fish/12", "Page /fish/20"}
    assert viewer.scene("scene.focus.size") == 3 and viewer.picture() != plain
    fish = viewer.at("#legend button", has_text="fish")
    fish.click()
    assert viewer.scene("scene.focus.size") == 21
    fish.click()
    assert viewer.picture() == plain


def test_colours_depth_and_menu_links(view):
    viewer = view()
    assert viewer.names("#legend") == ["birds", "fish", "No section"]
    by_section = viewer.picture()
    viewer.at("#colour").select_option("status")
    assert viewer.names("#legend") == ["Page", "Error (4xx, 5xx)"]
    viewer.at("#colour").select_option("depth")
    assert viewer.names("#legend") == ["Start", "1 click", "2 clicks", "3 clicks"]
    assert viewer.picture() != by_section
    expect(viewer.at("#tally")).to_contain_text("of 211 connections")
    without_menus = viewer.picture("faint-links")
    viewer.at("#hide-menus").uncheck()
    expect(viewer.at("#tally")).to_have_text("54 pages · 211 connections")
    assert viewer.picture("faint-links") != without_menus
    viewer.at("#depth").fill("1")
    expect(viewer.at("#tally")).to_have_text("3 of 54 pages · 6 of 211 connections")
    viewer.find("egg")
    expect(viewer.at("#depth-shown")).to_have_text("all")


def test_the_keyboard_alone_will_do(view):
    viewer = view("pages")
    keys = viewer.tab.keyboard
    viewer.at("#pages input").fill("puffin")
    viewer.at("#pages .table").press("ArrowDown")
    keys.press("Enter")
    expect(viewer.at("#selection h2")).to_have_text("Puffin")
    (x, y), scale = viewer.place("/"), viewer.scene("scene.camera.scale")
    keys.press("ArrowLeft")
    assert viewer.place("/") == pytest.approx((x + 60, y))
    keys.press("+")
    assert viewer.scene("scene.camera.scale") > scale
    keys.press("Escape")
    expect(viewer.at("#selection")).to_be_hidden()
    keys.type("/egg\n")
    expect(viewer.at("#selection h2")).to_have_text("Egg")


def test_a_panel_may_be_closed_as_it_ends_sliding_in(view):
    viewer = view()
    viewer.find("puffin")
    viewer.tab.keyboard.press("Escape")
    viewer.at("#selection").dispatch_event("animationend")  # a browser sends it a frame late
    expect(viewer.at("#selection")).to_be_hidden()


def test_pages_sort_and_filter(view):
    viewer = view("pages")
    paths = viewer.at("#pages .body .row > :first-child")
    viewer.tab.get_by_role("button", name="URL").click()
    assert paths.all_text_contents()[:4] == ["/", "/birds/", "/birds/1", "/birds/2"]
    viewer.tab.get_by_role("button", name="URL").click()
    expect(paths.first).to_have_text("/gone")
    viewer.at("#pages select").select_option("Page")
    expect(paths.first).to_have_text("/fish/20")
    expect(viewer.at("#pages output")).to_have_text("54 of 55")


def test_a_problem_leads_to_its_place_on_the_map(view):
    viewer = view("problems")
    viewer.at("#problems .body .row", has_text="/gone").click()
    viewer.at("#places li button", has_text="/birds/1, line 1").click()
    expect(viewer.at("#selection h2")).to_have_text("Puffin")


def test_a_hostile_title_stays_text(view):
    viewer = view()
    viewer.tab.mouse.move(*viewer.place("/fish/1"))
    expect(viewer.at("#tip strong")).to_have_text(HOSTILE)
    viewer.find("onerror")
    expect(viewer.at("#selection h2")).to_have_text(HOSTILE)
    viewer.at("nav a", has_text="Pages").click()
    viewer.at("#pages input").fill("onerror")
    expect(viewer.at("#pages .body")).to_contain_text(HOSTILE)
    expect(viewer.at("img")).to_have_count(0)


def drop(viewer, name, content):
    script = """([name, content]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([content], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    viewer.tab.evaluate(script, [name, content])


@pytest.mark.parametrize("way", ["source", "picker", "drop"])
def test_an_edges_file_is_undirected_and_stays_text(view, way):
    Path("graph.json").write_text(json.dumps(EDGES))
    if way == "source":
        write_edges_report("graph.json", "graph.html")
    viewer = view("", "graph.html") if way == "source" else view("")
    if way == "picker":
        with viewer.tab.expect_file_chooser() as chooser:
            viewer.at("#open").click()
        chooser.value.set_files("graph.json")
    elif way == "drop":
        drop(viewer, "graph.json", json.dumps(EDGES))
    expect(viewer.at("#tally")).to_have_text("4 pages · 3 connections")
    expect(viewer.at("nav a")).to_have_text(["Map", "Pages"])
    viewer.tab.mouse.dblclick(*viewer.place("javascript:alert(1)"))
    assert viewer.names("#selection .path") == ["/", "x", "javascript:alert(1)"]
    expect(viewer.at("#selection span.url")).to_have_text("javascript:alert(1)")
    expect(viewer.at("#selection a, img")).to_have_count(0)
    assert len(viewer.tab.context.pages) == 1


def test_a_wrong_file_gets_a_message_and_an_empty_one_an_empty_map(view):
    viewer = view()
    for content, why in ("<p>", "not JSON"), ("null", "no list"), ('{"edges": [[1]]}', "edge 1"):
        drop(viewer, "wrong.json", content)
        expect(viewer.at("#message")).to_contain_text(why)
    expect(viewer.at("#tally")).to_contain_text("54 pages")
    drop(viewer, "empty.json", '{"edges": []}')
    expect(viewer.at("#tally")).to_have_text("0 pages · 0 connections")
    expect(viewer.at("#message")).to_be_hidden()
    viewer.settle()


def test_a_table_of_50000_rows_builds_only_those_in_view(view):
    edges = [[f"https://a.test/{n // 10}", f"https://a.test/{n}"] for n in range(50_000)]
    Path("big.json").write_text(json.dumps({"base_url": "https://a.test/0", "edges": edges}))
    write_edges_report("big.json", "big.html")
    viewer = view("pages", "big.html")
    viewer.tab.get_by_role("button", name="URL").click()
    viewer.at("#pages .table").press("End")
    last = viewer.at("#pages [aria-selected=true]")
    expect(last).to_contain_text("/49999")
    expect(last).to_be_in_viewport()
    assert viewer.at("#pages .row").count() < 60
    viewer.tab.keyboard.press("Enter")
    expect(viewer.at("#message")).to_contain_text("/49999 is not on the map")
    expect(viewer.at("#tally")).to_contain_text("20,000 of 50,000 pages")


def test_dark_follows_the_system_and_the_button(view):
    viewer = view(color_scheme="dark")
    dark = viewer.picture()
    expect(viewer.at("html")).to_have_css("color-scheme", "dark")
    viewer.at("#theme").click()
    expect(viewer.at("html")).to_have_css("color-scheme", "light")
    assert viewer.picture() != dark


def test_a_phone_fits_taps_and_pinches(view):
    viewer = view(viewport={"width": 360, "height": 700}, has_touch=True)
    for name in "Overview", "Problems", "Pages", "Map":
        viewer.at("nav a", has_text=name).tap()
        shown = viewer.at(f"#{name.lower()}")
        expect(shown).to_be_visible()
        assert shown.evaluate("(view) => Math.max(view.scrollWidth, document.body.scrollWidth)") == 360  # fmt: skip
    viewer.tab.touchscreen.tap(*viewer.place("/fish/"))
    expect(viewer.at("#selection h2")).to_have_text("Fish")
    scale = viewer.scene("scene.camera.scale")
    screen = viewer.tab.context.new_cdp_session(viewer.tab)
    for kind, reach in ("touchStart", 40), ("touchMove", 80):
        fingers = [{"x": 180 + side * reach, "y": 300} for side in (-1, 1)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    viewer.picture()
    assert viewer.scene("scene.camera.scale") == pytest.approx(2 * scale)
