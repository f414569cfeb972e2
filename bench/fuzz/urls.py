"""What reads a URL or a glob, or makes a name of one."""

import re
from contextlib import suppress

from pathvalidate import is_valid_filename

from bench.fuzz import spelt
from sitewalk import InputError
from sitewalk.classic.paths import next_path
from sitewalk.urls.file_names import safe_name
from sitewalk.urls.globs import Globs, comparable
from sitewalk.urls.parts import folder_of, host_of, natural_key, origin_of, site_of, target_of
from sitewalk.urls.resolving import try_resolve
from sitewalk.urls.routes import document_of, route_in, split_place, unfolded, with_route_of
from sitewalk.urls.typed import looks_like_url, shown, typed_password, typed_url

_WORDS = ["http://", "https://", "a.test", "localhost", "[::1]", ":80", "me:secret@", "../", "%2e"]
_WORDS += ["é", "。", "xn--", "#/", "#!/", "?id=", "index.html", "www.", "C:\\", "%C3%A9", "CON"]
_PAGE = "https://a.test/b/c?d"


def typed_urls(data):
    text = spelt(data, _WORDS)
    assert "@" not in shown(text)
    assert not (re.match(r"[A-Za-z]:\\", text) and looks_like_url(text))
    with suppress(InputError):
        url = typed_url(text)
        typed_password(text)
        assert typed_url(url) == url and typed_password(url) is None


def resolved_urls(data):
    href = spelt(data, _WORDS)
    for encoding in ("utf-8", "shift_jis"):
        if url := try_resolve(href, _PAGE, encoding):
            assert url.isascii() and url.isprintable() and " " not in url and "#" not in url
            assert origin_of(url) + target_of(url) == url and "@" not in site_of(url)
            assert site_of(url).startswith(host_of(url)) and folder_of(url).endswith("/")
            assert try_resolve(url) == url
            assert natural_key(f"{url}/9") < natural_key(f"{url}/10")
    tidy = next_path(_PAGE, href)
    assert tidy == href or try_resolve(tidy)


def url_routes(data):
    href = spelt(data, _WORDS)
    page, place = split_place(href)
    assert href in (page, f"{page}#{place}")
    if url := try_resolve(href, _PAGE):
        routed = with_route_of(href, url)
        assert document_of(routed) == url and with_route_of(routed, url) == routed
        assert origin_of(unfolded(routed)) == origin_of(url) and "#" not in unfolded(routed)
        assert "&id=" not in "&" + route_in(href, ids_are_places=True)[0].partition("?")[2]


def url_globs(data):
    glob, _, href = spelt(data, [*_WORDS, "*", "\n"]).partition("\n")
    assert comparable(comparable(href)) == comparable(href)
    assert Globs("*").match(href)  # `check` also matches hrefs that are no URLs
    if (url := try_resolve(href, _PAGE)) and glob.startswith("/") and glob.count("*") < 4:
        expression = ".*".join(re.escape(comparable(piece)) for piece in glob.split("*"))
        matches = re.fullmatch(expression, comparable(target_of(url))) is not None
        assert Globs(glob).admit(url) == matches


def names_from_urls(data):
    name = safe_name(spelt(data, _WORDS))
    assert is_valid_filename(name, platform="universal") and len(name.encode()) < 130
    assert not name.startswith((".", "-"))


TARGETS = (typed_urls, resolved_urls, url_routes, url_globs, names_from_urls)
