"""What the manual's examples find: a site at their address, and a few folders."""

import mimetypes
import zlib
from pathlib import Path

import sitewalk
from tests.support.members import Members
from tests.support.server import Reply, page, redirect

ADDRESS = "https://gullrock.example"
# With a port of five digits, the server's address is as long as ADDRESS. So tables keep their widths.
HOST = "a.localhost"

_DEMO = Path(sitewalk.__file__).with_name("demo_site")
_SOURCES = {
    "docs/visit/index.md": "# Plan a visit\n\nThe [café](cafe.md) opens when the ferry lands.\n",
    "docs/visit/ferry.md": "# The ferry\n\nBoats leave at 9:30.\n\nSee [the rule on dogs](rules.md#dogs).\n",
}


def demo_files(origin):
    return {
        file.relative_to(_DEMO).as_posix(): file.read_bytes().replace(
            ADDRESS.encode(), origin.encode()
        )
        for file in _DEMO.rglob("*")
        if file.is_file()
    }


def a_week_later(files):
    """The ferry leaves later, and a page has gone."""
    later = {**files, "visit/ferry.html": files["visit/ferry.html"].replace(b"9:30", b"10:15")}
    del later["light/foghorn.html"]
    return later


def rebuilt(files):
    """One page has a new name, and nothing redirects from the old one."""
    return {
        name.replace("history.html", "story.html"): body.replace(b"history.html", b"story.html")
        for name, body in files.items()
    }


def write_folders(origin):
    files = demo_files(origin)
    sources = {name: text.encode() for name, text in _SOURCES.items()}
    for folder, contents in (("_build/html", files), ("new-site", rebuilt(files)), (".", sources)):
        for name, body in contents.items():
            file = Path(folder, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(body)


def routes_by_site(origin):
    files = demo_files(origin)
    actions = '<a href="/logout">Log out</a> <a href="/notes/7/delete">Delete</a>'
    return {
        "demo": _static_host(files),
        "later": _static_host(a_week_later(files)),
        "members": {"*": Members(extra=actions)},
        "closed": {"/robots.txt": Reply("User-agent: *\nDisallow: /", type="text/plain")},
        "refusing": {"*": Reply(status=403)},
        "scripted": {"/": page(extra='<div id="root"></div><script src="/app.js"></script>')},
    }


def _static_host(files):
    def answer(hit):
        path = hit.target.partition("?")[0]
        name = path[1:] + "index.html" * path.endswith("/")
        if f"{name}/index.html" in files:
            return redirect(f"{path}/", 301)
        if name not in files:
            return Reply("Not found", 404)
        tag = f'"{zlib.crc32(files[name])}"'
        if hit.headers.get("if-none-match") == tag:
            return Reply(status=304, type=None)
        return Reply(files[name], type=mimetypes.guess_type(name)[0], headers={"ETag": tag})

    return {"*": answer, "/robots.txt": answer}
