"""A reader's every move on the map, in a real browser. No test may see a console error or a request."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import sitewalk
from sitewalk.report import write_edges_report
from tests.support.server import Server, page
from tests.support.viewer import chromium_only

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
        ["https://a.test/", "https://a.test/x"],
        ["https://a.test/x", "https://a.test/x"],
        ["javascript:alert(1)", "https://a.test/x"],
        [HOSTILE, "https://a.test"],
    ],
}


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


def test_the_overview_comes_first_and_leads_to_the_map(view):
    viewer = view("")
    figures = ["1 error", "54 pages", "links", "3 clicks deep"]
    expect(viewer.at(".figure")).to_contain_text(figures)
    viewer.at(".top a", has_text="Birds").first.click()
    expect(viewer.at("#selection h2")).to_have_text("Birds")
    viewer.tab.go_back()
    expect(viewer.at("#overview")).to_be_visible()


@chromium_only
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
    viewer.wait_until(lambda: viewer.scene("scene.camera.scale") > scale * 1.5)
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
        viewer.double_click(*place)
    expect(opened.value).to_have_title("Puffin")
    assert viewer.names("#selection .path") == ["Home", "Birds", "Puffin"]
    assert viewer.names("#selection .incoming") == ["Birds"]
    assert set(viewer.names("#selection .outgoing")) == {"Home", "Birds", "Fish", "Egg", "gone"}
    viewer.at("#selection .incoming li button").click()
    viewer.at("#selection .incoming .more").click()
    assert len(viewer.names("#selection .incoming")) == 53


@chromium_only
def test_a_search_highlights(view):
    viewer = view()
    plain = viewer.picture()
    viewer.at("#search").fill("FISH/2")
    assert set(viewer.names("#matches")) == {"Page /fish/2", "Page /fish/20"}
    assert viewer.scene("scene.focus.size") == 2 and viewer.picture() != plain
    viewer.at("#search").fill("")
    assert viewer.picture() == plain


def test_every_match_of_a_common_word_can_be_reached(view):
    viewer = view()
    viewer.at("#search").fill("page")
    expect(viewer.at("#found")).to_have_text("48 found")
    assert len(viewer.download_rows(viewer.at("#matches .csv"))) == 48
    viewer.at("#matches .more").click()
    assert len(set(viewer.names("#matches"))) == 48
    viewer.at("#matches li button").last.click()
    expect(viewer.at("#selection h2")).to_have_text(viewer.names("#matches")[-1])


def legend(viewer):
    counts = map(int, viewer.at("#legend small").all_text_contents())
    return dict(zip(viewer.names("#legend"), counts, strict=True))


def test_the_legend_counts_what_is_shown_and_a_hidden_page_has_no_panel(view):
    viewer = view()
    viewer.find("egg")
    viewer.at("#depth").fill("1")
    expect(viewer.at("#selection")).to_be_hidden()
    assert legend(viewer) == {"birds": 1, "fish": 1, "No section": 1}
    viewer.tab.go_back()
    expect(viewer.at("#selection h2")).to_have_text("Egg")
    viewer.at("#legend button", has_text="fish").click()
    expect(viewer.at("#selection")).to_be_hidden()
    assert legend(viewer) == {"birds": 0, "fish": 21, "No section": 0}
    assert len(viewer.download_rows(viewer.at("#options .csv"))) == 21


def test_a_picked_section_outlasts_the_colouring_the_theme_and_a_reload(view):
    viewer = view()
    viewer.at("#legend button", has_text="fish").click()
    viewer.at("#colour").select_option("depth")
    viewer.use_theme("dark")
    viewer.tab.reload()
    expect(viewer.at("#tally")).to_contain_text("21 of 54 pages")
    assert legend(viewer) == {"Start": 0, "1 click": 1, "2 clicks": 20, "3 clicks": 0}
    viewer.at("#colour").select_option("section")
    expect(viewer.at("#legend [aria-pressed=true]")).to_contain_text("fish")
    viewer.at("#picks button", has_text="Only fish").click()
    expect(viewer.at("#tally")).to_contain_text("54 pages · ")
    assert sum(legend(viewer).values()) == 55


@pytest.mark.parametrize("width", [1280, 390])
def test_fit_keeps_the_whole_map_clear_of_the_panel(view, width):
    viewer = view("map?page=/birds/egg", viewport={"width": width, "height": 800})
    viewer.at("#fit").click()
    viewer.settle()
    stage, panel = viewer.at("#surface").bounding_box(), viewer.at("#selection").bounding_box()
    for x, y in viewer.scene("scene.site.nodes.map((node) => scene.placeOf(node))"):
        assert 0 < x < stage["width"] and 0 < y < stage["height"]
        assert stage["x"] + x < panel["x"] or stage["y"] + y < panel["y"]


def test_the_map_pans_after_a_double_click_selected_text_or_a_lost_press(view):
    viewer = view()
    box = viewer.at("#surface").bounding_box()
    x, y = box["x"] + 20, box["y"] + box["height"] - 70
    lost_press = """(surface) => {
        surface.setPointerCapture = () => {};
        const press = { pointerId: 77, isPrimary: true, buttons: 1, clientX: 600, clientY: 60 };
        surface.dispatchEvent(new PointerEvent("pointerdown", press));
        delete surface.setPointerCapture;
    }"""
    for upset in (
        lambda: viewer.double_click(x, y),
        lambda: viewer.tab.evaluate("getSelection().selectAllChildren(document.body)"),
        lambda: viewer.at("#surface").evaluate(lost_press),
    ):
        before = viewer.place("/")
        upset()
        viewer.drag(x, y, 30, -12)
        assert viewer.place("/") == pytest.approx((before[0] + 30, before[1] - 12))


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
    expect(viewer.at("#tally")).to_have_text("54 pages · 1 other URL · 211 connections")
    assert viewer.picture("faint-links") != without_menus
    viewer.at("#depth").fill("1")
    expect(viewer.at("#tally")).to_have_text("3 of 54 pages · 6 of 211 connections")
    viewer.find("egg")
    expect(viewer.at("#depth-shown")).to_have_text("all")


def test_the_keyboard_alone_will_do(view):
    viewer = view()
    keys = viewer.tab.keyboard
    keys.type("/puffin\n")
    expect(viewer.at("#selection h2")).to_have_text("Puffin")
    viewer.at("#surface").focus()
    (x, y), scale = viewer.place("/"), viewer.scene("scene.camera.scale")
    keys.press("ArrowLeft")
    assert viewer.place("/") == pytest.approx((x + 60, y))
    keys.press("+")
    assert viewer.scene("scene.camera.scale") > scale
    keys.press("Escape")
    expect(viewer.at("#selection")).to_be_hidden()
    keys.type("/egg\n")
    expect(viewer.at("#selection h2")).to_have_text("Egg")


@chromium_only
def test_a_panel_may_be_closed_as_it_ends_sliding_in(view):
    viewer = view()
    viewer.find("puffin")
    viewer.tab.keyboard.press("Escape")
    viewer.at("#selection").dispatch_event("animationend")  # a browser sends it a frame late
    expect(viewer.at("#selection")).to_be_hidden()


def test_a_hostile_title_stays_text(view):
    viewer = view()
    viewer.tab.mouse.move(*viewer.place("/fish/1"))
    expect(viewer.at("#tip strong")).to_have_text(HOSTILE)
    viewer.find("onerror")
    expect(viewer.at("#selection h2")).to_have_text(HOSTILE)
    viewer.at("nav a", has_text="Pages").click()
    viewer.at("#pages input").fill("onerror")
    expect(viewer.at("#pages tbody")).to_contain_text(HOSTILE)
    expect(viewer.at("img")).to_have_count(0)


@pytest.mark.parametrize("way", ["source", "picker", "drop"])
def test_an_edges_file_is_undirected_and_stays_text(view, way):
    Path("graph.json").write_text(json.dumps(EDGES), "utf-16")  # as PowerShell saves it
    if way == "source":
        write_edges_report("graph.json", "graph.html")
    viewer = view("", "graph.html") if way == "source" else view("")
    if way == "picker":
        with viewer.tab.expect_file_chooser() as chooser:
            viewer.at("#open").click()
        chooser.value.set_files("graph.json")
    elif way == "drop":
        viewer.drop("graph.json", json.dumps(EDGES))
    expect(viewer.at("#tally")).to_have_text("4 pages · 3 connections")
    expect(viewer.at("nav a")).to_have_text(["Map", "Pages"])
    viewer.double_click(*viewer.place("javascript:alert(1)"))
    assert viewer.names("#selection .path") == ["/", "x", "javascript:alert(1)"]
    expect(viewer.at("#selection span.url")).to_have_text("javascript:alert(1)")
    expect(viewer.at("#selection a, img")).to_have_count(0)
    assert len(viewer.tab.context.pages) == 1


def test_a_wrong_or_empty_file_gets_a_message_and_the_old_map_stays(view):
    viewer = view()
    for content, why in [
        ("<p>", "not JSON"),
        ("null", "no list"),
        ('{"edges": [[1]]}', "edge 1"),
        ('{"edges": []}', "has no edges"),
    ]:
        viewer.drop("wrong.json", content)
        expect(viewer.at("#message")).to_contain_text(why)
        expect(viewer.at("#tally")).to_contain_text("54 pages")
    expect(viewer.at("nav a").first).to_have_text("Overview")


def test_an_edges_file_starts_at_its_home_page_or_says_where(view):
    viewer = view()
    for base, home, start in [
        ("http://a", "http://a/index.html", "/index.html"),
        ("https://A/index.php", "http://www.a/", "/"),
        ("http://a/docs", "http://a/docs/default.aspx", "/docs/default.aspx"),
        ("http://b", "http://a/myindex.html", "/hub"),
    ]:
        hub = f"{home[: home.index('/', 8)]}/hub"
        edges = [[home, hub], [hub, f"{hub}/1"], [hub, f"{hub}/2"]]
        viewer.drop(start, json.dumps({"base_url": base, "edges": edges}))
        expect(viewer.at("#name")).to_have_text(start)
        assert viewer.scene("scene.site.nodes.filter((n) => n.depth === 0).map((n) => n.path)") == [start]  # fmt: skip
        assert ("best-linked" in viewer.at("#message").text_content()) == (start == "/hub")
    expect(viewer.at("#message")).to_contain_text("best-linked one: http://a/hub")


@chromium_only
def test_the_last_of_50000_rows_can_be_reached(view):
    edges = [[f"https://a.test/{n // 10}", f"https://a.test/{n}"] for n in range(50_000)]
    Path("big.json").write_text(json.dumps({"base_url": "https://a.test/0", "edges": edges}))
    write_edges_report("big.json", "big.html")
    viewer = view("pages?sort=url", "big.html")
    viewer.at("#pages .pager select").select_option(label="49,901–50,000")
    assert viewer.at("#pages tbody tr").count() == 100
    viewer.at("#pages tbody tr").last.click()
    assert viewer.names("#page-details .path") == ["0", "4", "49", "499", "4999", "49999"]
    viewer.at("nav a", has_text="Map").click()
    expect(viewer.at("#tally")).to_contain_text("20,000 of 50,000 pages")


@chromium_only
def test_dark_follows_the_system_and_the_button(view):
    viewer = view(color_scheme="dark")
    dark = viewer.picture()
    expect(viewer.at("html")).to_have_css("color-scheme", "dark")
    viewer.at("#theme").click()
    expect(viewer.at("html")).to_have_css("color-scheme", "light")
    assert viewer.picture() != dark


@chromium_only
def test_a_phone_taps_and_pinches(view):
    viewer = view("", viewport={"width": 360, "height": 700}, has_touch=True)
    viewer.at("nav a", has_text="Map").tap()
    viewer.tab.touchscreen.tap(*viewer.place("/fish/"))
    expect(viewer.at("#selection h2")).to_have_text("Fish")
    scale = viewer.scene("scene.camera.scale")
    screen = viewer.tab.context.new_cdp_session(viewer.tab)
    for kind, reach in ("touchStart", 40), ("touchMove", 80):
        fingers = [{"x": 180 + side * reach, "y": 300} for side in (-1, 1)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    viewer.picture()
    assert viewer.scene("scene.camera.scale") == pytest.approx(2 * scale)
