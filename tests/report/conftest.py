"""A test that uses `view` runs in Chromium and in Firefox. It may see no error and no request."""

import os
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import sitewalk
from tests.support.reports import Report, shop
from tests.support.server import Server
from tests.support.viewer import PATIENCE, Viewer

# Playwright accepts these for a stock Firefox, and does nothing with them.
IGNORED_BY_FIREFOX = {"color_scheme", "contrast", "forced_colors", "has_touch", "reduced_motion"}
FIREFOX_PREFERENCES = {
    "browser.download.alwaysOpenPanel": False,  # it would keep the focus from later tests
    "browser.download.panel.shown": True,
    "services.settings.server": "data:,#remote-settings-dummy/v1",  # or it calls Mozilla
}
SCREEN = {"width": 1280, "height": 720}

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="package")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="package")
def report(tmp_path_factory):
    """The shop's report, since an earlier crawl. Its crawl file `new.db` lies beside it."""
    folder, server = tmp_path_factory.mktemp("shop"), Server(shop(is_earlier=True))
    with sitewalk.crawl(server.url, folder / "old.db") as old:
        server.routes = shop()
        with sitewalk.crawl(server.url, folder / "new.db") as new:
            new.report(folder / "report.html", since=old)
    server.stop()
    return folder / "report.html"


@pytest.fixture
def report_of(serve, crawl):
    def write(routes, **options):
        crawl(serve(routes).url, "site.db", **options).report("report.html")
        return Report()

    return write


# Not for the session: while Playwright runs, no other test in this thread can use `asyncio.run`.
@pytest.fixture(scope="package", params=["chromium", "firefox"])
def browser(request, program, downloads):
    path = program("chromium" if request.param == "chromium" else "firefox-esr")
    with sync_playwright() as playwright:
        if request.param == "chromium":
            browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        else:
            browser = playwright.firefox.launch(
                channel="moz-firefox",  # a stock Firefox, over WebDriver BiDi
                executable_path=path,
                downloads_path=downloads,
                firefox_user_prefs=FIREFOX_PREFERENCES,
                env={**os.environ, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},  # heed that server
            )
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def usual_tab(browser):
    """Tests share it, since a new one costs a second. A report keeps nothing in the browser."""
    return browser.new_page()


@pytest.fixture
def view(request, browser, usual_tab, downloads):
    """Opens a view of `file`, or of `report`. Options other than `viewport` get a new context."""
    with ExitStack() as stack:
        viewers = []

        def open_report(name="map", file=None, viewport=SCREEN, **options):
            if browser.browser_type.name == "firefox":
                assert not IGNORED_BY_FIREFOX & set(options), "mark this test `chromium_only`"
            tab = stack.enter_context(browser.new_page(**options)) if options else usual_tab
            tab.set_viewport_size(viewport)
            address = Path(file or request.getfixturevalue("report")).resolve().as_uri()
            viewers.append(stack.enter_context(closing(Viewer(tab, address, downloads))))
            tab.goto(f"{address}#{name}")
            tab.wait_for_selector("nav [aria-current]")
            return viewers[-1]

        yield open_report
    assert not [mishap for viewer in viewers for mishap in viewer.mishaps]
