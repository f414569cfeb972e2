"""A site for members, with a login form and sessions that run out."""

import itertools
import math
import threading
from urllib.parse import parse_qsl

from tests.support.server import Reply, page, redirect

PASSWORD = "p&ss: wörd"
FORM = """<meta charset=utf-8><title>Log in</title>
<form action=/search><input name=q></form>
<form method=post action=/session>
<input type=hidden name=csrf value={token}><input name=who><input type=password name=word>
<button name=go value=1>Log in</button></form>"""
PAGES = ["/", *(f"/private/{n}" for n in range(40))]

WALLS = {
    "401": lambda _: Reply(status=401),
    "403": lambda _: Reply(FORM, 403),
    "form": lambda _: FORM,
    "redirect": lambda hit: redirect(f"/login?next={hit.target}"),
    "unnamed redirect": lambda hit: redirect(f"/door?to={hit.target}"),
    "440": lambda _: Reply(status=440),
    "two-step form": lambda hit: redirect(f"/signin?next={hit.target}"),
    "elsewhere": lambda _: redirect("https://sso.example.test/authorize"),
}


class Members:
    """`/private/N` links to two more, and `/staff/N` is closed to all.

    A session lasts for the next of `lifetimes` requests, and for ever when those are used up.
    """

    def __init__(self, *, wall="redirect", lifetimes=(), is_home_public=False, extra=""):
        self.left = {}
        self._wall, self._is_home_public, self._extra = WALLS[wall], is_home_public, extra
        self._lifetimes = itertools.chain(lifetimes, itertools.repeat(math.inf))
        self._lock = threading.Lock()

    def new_session(self):
        name = f"s{len(self.left)}"
        self.left[name] = next(self._lifetimes)
        return name

    def __call__(self, hit):
        cookies = dict(parse_qsl(hit.headers.get("cookie", "").replace("; ", "&")))
        path = hit.target.partition("?")[0]
        if path in ("/login", "/door"):
            return Reply(FORM.format(token="t1"), headers={"Set-Cookie": "csrf=t1"})
        if path == "/signin":
            return "<form method=post><input type=email name=who><button>Next</button></form>"
        if hit.method == "POST":
            return self._log_in(dict(parse_qsl(hit.body.decode())), cookies)
        with self._lock:
            if is_member := self.left.get(cookies.get("sid"), 0) > 0:
                self.left[cookies["sid"]] -= 1
        if path.startswith("/staff") or not (is_member or (path == "/" and self._is_home_public)):
            return self._wall(hit)
        n = int(path.rpartition("/")[2] or -1)
        links = [f"/private/{k}" for k in (2 * n + 2, 2 * n + 3) if k < 40]
        return page(*links, title=f"Page {n}", extra=self._extra if is_member else "")

    def _log_in(self, form, cookies):
        if form != {"csrf": cookies.get("csrf"), "who": "alice", "word": PASSWORD, "go": "1"}:
            return FORM.format(token="t1")
        return redirect("/", **{"Set-Cookie": f"sid={self.new_session()}"})
