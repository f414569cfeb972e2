"""The harness notices, in both browsers, what the viewer's tests rely on it to notice."""

import json
from pathlib import Path

import pytest

from sitewalk.report import write_edges_report


@pytest.fixture
def report():
    Path("graph.json").write_text(json.dumps({"edges": [["https://a.test/", "https://a.test/x"]]}))
    write_edges_report("graph.json", "graph.html")
    return "graph.html"


def test_errors_and_requests_are_mishaps(view, serve):
    viewer, address = view(), serve({}).origin + "/picture.png"
    for script, words in (
        ("console.error('logged')", "logged"),
        ("setTimeout(() => { throw new Error('thrown') })", "thrown"),
        (f"new Image().src = {address!r}", address),
    ):
        viewer.tab.evaluate(script)
        viewer.wait_until(lambda words=words: any(words in str(each) for each in viewer.mishaps))
    viewer.tab.goto("about:blank")  # so that no late message follows
    viewer.mishaps.clear()


def test_each_download_is_read_whole(view):
    viewer = view()
    script = """(text) => document.querySelector("nav").append(Object.assign(document.createElement("a"), {
        id: "save", text: "Save", download: "list.csv", href: URL.createObjectURL(new Blob([text])),
    }))"""
    for text in "\ufeffgärten\r\n" * 50_000, "second":
        viewer.tab.evaluate(script, text)
        assert viewer.download(viewer.at("#save").last) == ("list.csv", text.encode())


def test_axe_finds_a_nameless_button_and_faint_text(view):
    viewer = view("pages")
    viewer.use_theme("dark")
    script = """() => {
        document.querySelector("nav").insertAdjacentHTML("beforeend", "<button id=mute></button><b id=faint>Faint</b>");
        Object.assign(document.getElementById("faint").style, { color: "#222", background: "#000" });
    }"""
    viewer.tab.evaluate(script)
    found = {line.partition(":")[0] for line in viewer.serious_violations()}
    assert found >= {"button-name at #mute", "color-contrast at #faint"}
