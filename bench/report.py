"""The report of the JDK site: its size, how soon it is usable, and how smoothly it pans."""

import math
import shutil
import statistics
import time

from playwright.sync_api import sync_playwright

from bench.harness import ROUNDS, SITES, START, goal, measure, nginx, scratch, show, sitewalk

SCREEN = {"width": 1440, "height": 900}
PAN_SECONDS = 3

# Counts only the frames in which the map had moved, so an idle screen earns nothing.
COUNT_FRAMES = """async () => {
    const { camera } = (await import("viewer/main.js")).map.scene;
    let last = camera.x;
    window.frameCount = 0;
    (function count() {
        if (camera.x !== last) window.frameCount++;
        last = camera.x;
        requestAnimationFrame(count);
    })();
}"""
PAINTED = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def frames_a_second(page):
    """Drags the whole map round in a circle with the mouse, from an empty corner."""
    stage = page.locator("#surface").bounding_box()
    x, y = stage["x"] + stage["width"] - 30, stage["y"] + 30
    page.evaluate(COUNT_FRAMES)
    page.mouse.move(x, y)
    page.mouse.down()
    began = time.perf_counter()
    while (seconds := time.perf_counter() - began) < PAN_SECONDS:
        page.mouse.move(x - 80 + 80 * math.cos(3 * seconds), y + 80 + 80 * math.sin(3 * seconds))
    page.mouse.up()
    return page.evaluate("window.frameCount") / seconds


def open_first_problem(browser, report):
    """Seconds until a reader has gone from the first screen to the first problem's places."""
    with browser.new_page(viewport=SCREEN) as page:
        began = time.perf_counter()
        page.goto(report.as_uri())
        page.click("#first li a")
        page.wait_for_selector("#places tbody tr")
        page.evaluate(PAINTED)
        return time.perf_counter() - began


def visit(browser, report):
    """Usable means that the map is drawn and a search of it has been answered."""
    with browser.new_page(viewport=SCREEN) as page:
        began = time.perf_counter()
        page.goto(f"{report.as_uri()}#map")
        page.fill("#search", "HashMap")
        page.wait_for_selector("#matches li button")
        page.evaluate(PAINTED)
        usable = time.perf_counter() - began
        page.fill("#search", "")
        page.wait_for_selector("#surface[aria-busy=false]", timeout=120_000)
        return usable, time.perf_counter() - began, frames_a_second(page)


def main():
    with scratch() as folder:
        crawl, report = folder / "jdk.db", folder / "report.html"
        with nginx(SITES["JDK"].folder):
            measure(sitewalk("crawl", START, "-o", crawl, "--assets", "--sitemaps", "--quiet"))
        show("writing the report", measure(sitewalk("report", crawl, "-o", report)))
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            first = statistics.median(open_first_problem(browser, report) for _ in range(ROUNDS))
            visits = [visit(browser, report) for _ in range(ROUNDS)]
        usable, settled, frames = map(statistics.median, zip(*visits, strict=True))
        print(f"  the layout has settled and every link is drawn after {settled:.1f} s")
        goal("MB of report", report.stat().st_size / 1e6, at_most=8)
        goal("seconds until the first problem is open", first, at_most=3)
        goal("seconds until the map is usable", usable, at_most=3)
        goal("frames a second while panning", frames, at_least=30)
