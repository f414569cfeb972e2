"""What decides whether a URL is requested."""

import math

from bench.fuzz import spelt
from sitewalk.plan import Plan
from sitewalk.policy.actions.markup import attribute_sign, label_sign
from sitewalk.policy.actions.rules import Actions
from sitewalk.policy.robots import Robots
from sitewalk.policy.traps.families import Families
from sitewalk.policy.traps.novelty import Content, Yield
from sitewalk.policy.traps.seen import Seen
from sitewalk.policy.traps.session_ids import SessionIds
from sitewalk.policy.traps.shapes import Shape
from sitewalk.settings import DIALECTS
from sitewalk.urls.resolving import try_resolve
from sitewalk.urls.routes import with_route_of
from sitewalk.web.findings import Finding
from sitewalk.web.links import Links

_ROOT = "http://a.test/"
_AS_GUEST = Actions(Plan((_ROOT,)))
_AS_USER = Actions(Plan((_ROOT,), uses_credentials=True))
_IN_URLS = ["/2024/05", "?year=", "&page=", "a1b2c3d4e5", "12345678", "%2C", "%2F", "é", "sid="]


def robots(data):
    words = [
        "User-agent: ",
        "*",
        "sitewalk",
        "\nDisallow: /",
        "\nAllow: /",
        "\nCrawl-delay: ",
        "é",
        "\udce9",
    ]
    path, _, text = spelt(data, words).partition("\n")
    for dialect in DIALECTS:
        parsed = Robots.parse(text.encode(errors="surrogateescape"), dialect=dialect)
        decision = parsed.decide(f"http://a.test/{path}".encode(errors="replace").decode())
        assert decision.allowed or decision.rule.startswith("Disallow: ")
        assert parsed.crawl_delay is None or 0 <= parsed.crawl_delay < math.inf


def action_words(data):
    words = ["delete", "logOut", "add-to-cart", "vote", "/docs/", "/12", ".php", ".html", "?id="]
    words += ["&action=", "csrf", "token=", "a1b2c3d4e5", "/admin/", "#/", "é", "ß", "%2F", "\n"]
    href, _, label = spelt(data, words).partition("\n")
    url = with_route_of(href, try_resolve(_ROOT + href))
    # Credentials never make a request bolder, and a plain sign counts wherever it stands.
    is_refused = _AS_GUEST.refusal(url, is_trusted=True)
    assert _AS_USER.refusal(url, is_trusted=True) or not is_refused
    path, _, rest = url.partition("?")
    assert "#" in path or _AS_USER.refusal(f"{path}?action=delete&{rest}", is_trusted=True)
    sign = label_sign(label, url)
    assert sign is None or label in sign.clause
    assert attribute_sign((("onclick", label), ("data-method", "DELETE")))


def trap_shapes(data):
    url = try_resolve(_ROOT + spelt(data, _IN_URLS))
    shape = Shape(url)
    assert shape.pattern.startswith(_ROOT) and shape.loop_pattern.startswith(shape.pattern)
    assert shape.is_dated >= shape.is_far_in_time >= shape.is_beyond_any_record
    # The questions read a family back from the sentence that the file keeps.
    for finding in (Finding(shape.loop_pattern, True), Finding(shape.section, note=url)):
        assert Finding.of(finding.skip.detail) == finding
    path, _, query = url.partition("?")
    turned = Shape(f"{path}?{'&'.join(reversed(query.split('&')))}")
    assert turned.names == shape.names and (turned.mark == shape.mark or len(shape.parts) == 40)


def session_ids(data):
    ids = SessionIds(Seen("urls", {}), Families({}))
    for number in range(30):  # each page says the same under any `sid`, and passes it on
        url, link = (f"{_ROOT}{name}?sid={number}" for name in ("ab"[number % 2], "c"))
        ids.read_page(url, Yield(Content.COPY), 0, [Links.to("link", [link])])
    url = try_resolve(_ROOT + spelt(data, _IN_URLS))
    assert "sid=" in url or (ids.without(url) == url and ids.repeated_by(url) is None)
    if "=" not in url:
        assert ids.without(f"{url}?sid=123") == ids.without(f"{url}?sid=456")


TARGETS = (robots, action_words, trap_shapes, session_ids)
