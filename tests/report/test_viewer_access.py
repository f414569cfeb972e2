"""The report for every reader: by keyboard, on a phone, in either theme, and on paper."""

import pytest
from playwright.sync_api import expect

from tests.support.reports import LONG_TARGETS
from tests.support.server import page, text
from tests.support.viewer import chromium_only

PHONE = {"width": 390, "height": 800}
# Every view and panel, with few rows, since axe-core takes its time over each.
ADDRESSES = [
    "overview",
    "problems",
    "problems?since=new&problem=broken-link:" + LONG_TARGETS[0],
    "changes",
    "map?q=blog&section=blog&page=/blog/long",
    "pages?section=blog",
    "pages?section=blog&page=/blog/long",
    "manners",
]
CUT_OFF = """() => [...document.querySelectorAll(".view:not([hidden]), .view:not([hidden]) *, body")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }) && !each.closest("thead, .stage, pre"))
    .filter((each) => each === document.body || getComputedStyle(each).overflowX !== "visible")
    .filter((each) => each.clientWidth && each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.outerHTML.slice(0, 120))"""
# A drop-down list cuts its text without overflowing, so it is compared with one that has room.
NARROWED = """() => [...document.querySelectorAll(".view:not([hidden]) select")].filter((select) => {
    const free = document.body.appendChild(select.cloneNode(true));
    free.style.position = "absolute";
    const wanted = free.offsetWidth;
    free.remove();
    return select.offsetWidth && select.offsetWidth < wanted - 1;
}).map((select) => select.name)"""


def visit(viewer, address):
    viewer.tab.evaluate("(hash) => (location.hash = hash)", address)
    expect(viewer.at(f"#{address.partition('?')[0]}")).to_be_visible()
    has_panel = "page=" in address or "problem=" in address
    expect(viewer.at(".details:visible")).to_have_count(int(has_panel))


def has_ring(locator):
    expect(locator).to_be_focused()
    style = "(each) => [getComputedStyle(each).outlineStyle, getComputedStyle(each).outlineWidth]"
    return locator.evaluate(style) == ["solid", "2px"]


def test_a_table_and_its_panel_by_keyboard(view):
    viewer = view("problems?severity=error")
    keys, rows = viewer.tab.keyboard, viewer.at("#problems .scroller tbody button")
    viewer.at("#problems th button").last.focus()
    keys.press("Tab")
    assert has_ring(rows.first)
    keys.press("ArrowDown")
    for close in ["Escape"], ["Tab", "Enter"]:
        keys.press("Enter")
        assert has_ring(viewer.at("#places"))
        for key in close:
            keys.press(key)
        expect(viewer.at("#places")).to_be_hidden()
        assert has_ring(rows.nth(1))
    visit(viewer, "pages?sort=url")
    viewer.at("#pages th button").last.focus()
    for key in "Tab", "PageDown", "End":
        keys.press(key)
    assert has_ring(viewer.at("#pages tbody button", has_text="/gone"))


def test_the_keys_move_in_a_table_of_links_too(view):
    viewer = view("changes")
    rows = viewer.at("#changes tbody a")
    rows.first.focus()
    for key, row in ("ArrowDown", rows.nth(1)), ("End", rows.last), ("Home", rows.first):
        viewer.tab.keyboard.press(key)
        expect(row).to_be_focused()


def test_the_focus_returns_from_the_maps_panel_and_from_another_view(view):
    viewer = view()
    keys = viewer.tab.keyboard
    keys.type("/gardens")
    keys.press("Tab")
    keys.press("Enter")
    viewer.at("#selection .path li button").first.press("Enter")
    expect(viewer.at("#selection h2")).to_have_text("Home")
    assert has_ring(viewer.at("#selection"))
    keys.press("Escape")
    assert has_ring(viewer.at("#matches li button").first)
    viewer.at("#legend button").first.press("Enter")
    assert has_ring(viewer.at("#legend [aria-pressed=true]"))
    viewer.at("nav a", has_text="Overview").press("Enter")
    viewer.at("#first li a").nth(1).press("Enter")
    keys.press("Escape")
    assert has_ring(viewer.at("#problems .scroller tbody button").nth(1))
    viewer.tab.go_back()
    viewer.tab.go_back()
    expect(viewer.at("#first li a").nth(1)).to_be_focused()


def test_nothing_is_cut_off_on_a_phone(view):
    viewer = view("", viewport=PHONE)
    for address in ADDRESSES:
        visit(viewer, address)
        assert viewer.tab.evaluate(CUT_OFF) == viewer.tab.evaluate(NARROWED) == [], address
    visit(viewer, "problems?since=new")
    assert sorted(viewer.at("#problems .scroller td.main").all_inner_texts()) == sorted(LONG_TARGETS)  # fmt: skip


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 390)])
def test_axe_finds_nothing_serious(view, theme, width):
    viewer = view("", viewport={"width": width, "height": 800})
    viewer.use_theme(theme)
    for address in ADDRESSES:
        visit(viewer, address)
        assert viewer.serious_violations() == [], address


@chromium_only
def test_paper_is_light_and_has_the_overview_and_every_change(view, serve, crawl):
    paths = [f"/{number}" for number in range(130)]
    server = serve({"/": page(), "*": page()})
    old = crawl(server.url)
    server.routes = {"/": page(*paths), "/robots.txt": text("User-agent: *")}
    crawl(server.url).report("report.html", since=old)
    viewer = view("", "report.html", color_scheme="dark", viewport={"width": 700, "height": 900})
    viewer.tab.emulate_media(media="print")
    viewer.tab.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(viewer.at("html")).to_have_css("color-scheme", "light")
    expect(viewer.at("#verdict")).to_be_visible()
    expect(viewer.at("#changes tbody tr:visible", has_text="Broken link")).to_have_count(130)
    expect(viewer.at("nav:visible, .csv:visible, input:visible")).to_have_count(0)
    assert viewer.tab.evaluate(CUT_OFF) == []
    assert viewer.at("#changes").evaluate("(view) => view.scrollHeight <= view.clientHeight")
    visit(viewer, "manners")
    assert viewer.at("#manners pre").evaluate("(text) => text.checkVisibility()")


def test_a_barred_crawl_says_so_first(view, serve, crawl):
    server = serve({"/robots.txt": text("User-agent: *\nDisallow: /a"), "/": page("/a1", "/a2")})
    crawl(server.url).report("report.html")
    viewer = view("", "report.html")
    expect(viewer.at("h2").first).to_have_text("Only a part of the site was checked.")
    expect(viewer.at("#verdict .gaps")).to_be_in_viewport()
    viewer.at("nav a", has_text="Problems").click()
    expect(viewer.at("#problems p.notice")).to_contain_text("robots.txt barred the crawler")
