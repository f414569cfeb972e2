"""A report that is open in a browser."""

import csv
import io
import json
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.missing import skip_or_fail

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PATIENCE = 20  # seconds

# For touch, and for emulated media such as print, which Playwright cannot do in a stock Firefox.
# Also for slow tests of what no browser does differently.
chromium_only = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


class Viewer:
    """Acts only through the mouse and keys, but may look at the scene to learn where things are."""

    def __init__(self, tab, address, downloads):
        self.tab, self.at, self.downloads = tab, tab.locator, downloads
        self.is_firefox = tab.context.browser.browser_type.name == "firefox"
        self.mishaps = []
        tab.set_default_timeout(PATIENCE * 1000)
        self._listeners = dict.fromkeys(["console", "pageerror", "dialog"], self._note)
        self._listeners["request"] = lambda request: request.url == address or self._note(request)
        for event, listener in self._listeners.items():
            tab.on(event, listener)

    def _note(self, mishap):
        self.mishaps.append(mishap)

    def close(self):
        """Leaves the tab blank and alone, for the next test."""
        for event, listener in self._listeners.items():
            self.tab.remove_listener(event, listener)
        for other in self.tab.context.pages:
            if other is not self.tab:
                other.close()
        self.tab.mouse.move(0, 0)
        self.tab.goto("about:blank")

    def scene(self, expression):
        script = f"import('viewer/main.js').then(({{map: {{scene}}}}) => {expression})"
        return self.tab.evaluate(script)

    def settle(self):
        self.tab.wait_for_selector("#surface[aria-busy=false]")

    def wait_until(self, find):
        deadline = time.monotonic() + PATIENCE
        while not (found := find()):
            assert time.monotonic() < deadline, "waited in vain"
            self.tab.wait_for_timeout(20)
        return found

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

    def double_click(self, x, y):
        self.tab.mouse.dblclick(x, y, delay=40)
        if self.is_firefox:  # which takes Playwright's two clicks for single ones
            script = """([clientX, clientY]) => document.elementFromPoint(clientX, clientY).dispatchEvent(
                new MouseEvent("dblclick", { clientX, clientY, detail: 2, bubbles: true, cancelable: true })
            )"""
            self.tab.evaluate(script, [x, y])

    def find(self, words):
        self.at("#search").fill(words)
        self.tab.keyboard.press("Enter")

    def names(self, selector):
        return self.at(f"{selector} li > * > span").all_text_contents()

    def use_theme(self, theme):
        """Takes "dark" or "light". Only the report's button works in both browsers."""
        if self.at("html").evaluate("(html) => getComputedStyle(html).colorScheme") != theme:
            self.at("#theme").click()
        expect(self.at("html")).to_have_css("color-scheme", theme)

    def serious_violations(self):
        """A line for each element on show in which axe-core finds a serious or critical fault."""
        if not AXE.exists():
            skip_or_fail("axe-core is not installed; run `make node_modules`")
        # Unlike a script element, `evaluate` is not subject to the Content-Security-Policy.
        if not self.tab.evaluate("'axe' in window"):
            self.tab.evaluate(AXE.read_text("utf-8"))
        script = """async () => {
            // Text that is still fading in has too little contrast.
            const ending = document.getAnimations().filter((each) => each.effect.getComputedTiming().endTime < Infinity);
            await Promise.allSettled(ending.map((each) => each.finished));
            return JSON.stringify((await axe.run({ resultTypes: ["violations"] })).violations);
        }"""
        return [
            f"{rule['id']} at {node['target'][0]}: {' '.join(node['failureSummary'].split())}"
            for rule in json.loads(self.tab.evaluate(script))
            for node in rule["nodes"]
            if node["impact"] in ("serious", "critical")
        ]

    def download(self, button):
        """Clicks, and gives the name and the bytes of the file that the browser saves."""
        if not self.is_firefox:
            with self.tab.expect_download() as saved:
                button.click()
            return saved.value.suggested_filename, Path(saved.value.path()).read_bytes()
        # Playwright misses Firefox's downloads of blobs, so watch the folder.
        for earlier in self.downloads.iterdir():
            earlier.unlink()
        button.click()
        # The file is empty until Firefox moves a finished `.part` over it.
        [file] = self.wait_until(
            lambda: [
                each
                for each in self.downloads.iterdir()
                if each.suffix != ".part" and each.stat().st_size
            ]
        )
        return file.name, file.read_bytes()

    def download_rows(self, button):
        text = self.download(button)[1].decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text, newline="")))

    def column(self, where, id):
        return [text.strip() for text in self.at(f"{where} td[data-id={id}]").all_text_contents()]

    def choose(self, view, **filters):
        for field, value in filters.items():
            self.at(f"#{view} select[name={field}]").select_option(value)

    def drop(self, name, content):
        script = """([name, content]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([content], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }"""
        self.tab.evaluate(script, [name, content])
