"""A page, or other markup, as it works from a disk. Only what must change does."""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from sitewalk.export.mirror.links import SPACES, Link, Linker, MirrorLinks
from sitewalk.export.mirror.sheets import css_edits, is_plain, with_own_encoding
from sitewalk.parse.document import Element
from sitewalk.parse.encodings import markup_encoding
from sitewalk.parse.header_links import refresh_href, refresh_target
from sitewalk.parse.images import SET_ATTRIBUTES, SOURCE_ATTRIBUTES, is_no_address, split_srcset
from sitewalk.parse.markup_places import Tag, Tags, Value
from sitewalk.parse.other_files import EMOJI_SCRIPT
from sitewalk.parse.splicing import Edit, Source
from sitewalk.urls.resolving import try_resolve
from sitewalk.web.headers import Headers
from sitewalk.web.results import StoredPage
from sitewalk.web.sniffing import type_of

_MEDIA = {"img", "source", "video", "audio", "track", "iframe"}
# The attributes that hold a URL, and on which elements. Of SVG's, all may have an `href`.
_HOLDERS = {
    **dict.fromkeys((*SOURCE_ATTRIBUTES, *SET_ATTRIBUTES), _MEDIA),
    "src": _MEDIA | {"script", "frame", "embed", "input"},
    "href": {"a", "area", "link"},
    "xlink:href": set(),
    "imagesrcset": {"link"},
    "poster": {"video"},
    "data-poster": {"video"},
    "data": {"object"},
    "background": {"body", "table", "thead", "tbody", "tfoot", "tr", "td", "th"},
    "longdesc": {"img", "frame", "iframe"},
    "action": {"form"},
    "formaction": {"button", "input"},
    "cite": {"blockquote", "q", "ins", "del"},
}
_ALWAYS_REAL = ("action", "formaction", "cite")
_NAME_A_SERVER = {"preconnect", "dns-prefetch", "pingback"}  # kinds of `link`
_NEED_CORS = ("integrity", "crossorigin")
_LOOKED_AT = ", ".join(
    ["style", "script", '[style*="("]', "meta[http-equiv]", "iframe[srcdoc]", "[crossorigin]"]
    + ["[{}]".format(name.replace(":", "\\:")) for name in _HOLDERS]
)
_DEEPEST_SRCDOC = 3
_TAG_START = re.compile(r"<(?:[a-zA-Z/]|\Z)")


class Mirrored(NamedTuple):
    body: bytes
    limits: frozenset[str] = frozenset()  # `module` and `sprite`: what loads from no disk


class MarkupMirror:
    """It can be sent to a helper process."""

    def __init__(self, links: MirrorLinks, *, lends_encoding: bool) -> None:
        self._links = links
        self._lends_encoding = lends_encoding  # to some sheet or script, so ASCII pages need it too

    def __call__(self, page: StoredPage) -> Mirrored:
        if (type_of(Headers(), page.body) or "").startswith("image/"):  # whatever its server says
            return Mirrored(page.body)
        is_xml = (page.content_type or "").endswith("xml")
        encoding = markup_encoding(page.body, page.charset, is_xml=is_xml)
        source = Source(page.body, encoding.name)
        tags = Tags(source.text, is_xml=is_xml)
        linker = Linker(self._links, page.url, _base(tags, page.url), source.encoding)
        editor = _Editor(linker, is_xml=is_xml)
        edits = [*editor.edits(tags)]
        needs_charset = encoding.needs_header and not source.mark
        is_marked_instead = is_xml or source.encoding.startswith("utf-16")
        added = _refresh_element(page, linker) if page.content_type != "image/svg+xml" else ""
        charset_matters = self._lends_encoding or not is_plain(source)
        if needs_charset and charset_matters and not is_marked_instead:
            added = f'<meta charset="{source.encoding}">{added}'
        if added:
            at = tags.start_of_head()
            edits.append(Edit(at, at, added))
        body = source.edited(edits)
        if needs_charset and is_marked_instead:
            body = with_own_encoding(body, source.encoding)
        return Mirrored(body, frozenset(editor.limits))


def _base(tags: Tags, url: str) -> str:
    for tag in tags.select("base"):
        if "href" in tag.attributes and tag.element.closest("template") is None:
            return try_resolve(tag.element.attr("href") or "", url) or url
    return url


def _refresh_element(page: StoredPage, linker: Linker) -> str:
    """In place of a header that sends the visitor on."""
    header = page.refresh or ""
    if (target := refresh_target(header, page.url)) is None:
        return ""
    _, mark, fragment = (refresh_href(header) or "").partition("#")
    delay = header.replace(",", ";").partition(";")[0].split()[0]
    content = f"{delay}; url={linker.link(target + mark + fragment).href}"
    return f'<meta http-equiv="refresh" content="{escape(content)}"/>'


class _Editor:
    def __init__(self, linker: Linker, *, is_xml: bool, depth: int = 0) -> None:
        self.limits: set[str] = set()
        self._linker, self._is_xml, self._depth = linker, is_xml, depth

    def edits(self, tags: Tags) -> Iterator[Edit]:
        for tag in tags.placed(filter(self._may_change, tags.elements(_LOOKED_AT))):
            if tag.name == "meta":
                yield from self._in_meta(tag)
            elif tag.name == "base":
                yield from [tag.without("href")] if "href" in tag.attributes else []
            else:
                yield from self._in_attributes(tag)
            if tag.name == "style":
                yield from self._in_style(tag)
            elif tag.name == "script":
                yield from self._in_script(tag)

    def _may_change(self, element: Element) -> bool:
        """A short cut for the links that already lead to the right place."""
        if element.tag != "a" or element.attr("style") or element.attr("xlink:href"):
            return True
        href = element.attr("href") or ""
        return self._linker.link(href).href != href

    def _in_attributes(self, tag: Tag) -> list[Edit]:
        edits: list[Edit] = []
        links: list[Link] = []
        for name in tag.attributes:
            if name in _HOLDERS:
                holds_url = tag.name in _HOLDERS[name] or (name.endswith("href") and tag.is_foreign)
                if holds_url and (value := tag.value(name)):
                    for start, href in _hrefs(name, value.text):
                        links.append(link := self._link(tag, name, href))
                        if link.href != href:
                            edits.append(value.in_page(Edit(start, start + len(href), link.href)))
            elif name == "style" and (value := tag.value(name)):
                edits += map(value.in_page, css_edits(value.text, self._linker))
            elif name == "srcdoc" and (value := tag.value(name)):
                edits += self._in_srcdoc(value)
        # CORS fails for a file on a disk, and the site's own server has had no need to allow it.
        is_foreign = links and all(link.is_foreign for link in links)
        if not is_foreign and (links or tag.name in ("video", "audio")):
            edits += [tag.without(name) for name in _NEED_CORS if name in tag.attributes]
        return edits

    def _link(self, tag: Tag, name: str, href: str) -> Link:
        if tag.name in ("a", "area"):
            return self._linker.link(href)
        if name in _ALWAYS_REAL:
            return Link(
                href if href.startswith("#") else self._linker.real(href or self._linker.url)
            )
        if href[:1] in ("", "#") or (name.startswith("data-") and is_no_address(href)):
            return Link(href)
        if tag.name == "link" and _NAME_A_SERVER.intersection(_words(tag, "rel")):
            return Link(self._linker.real(href), is_foreign=True)
        link = self._linker.link(href)
        if link.is_kept and tag.name == "use":
            self.limits.add("sprite")
        if link.is_kept and tag.name == "script" and _words(tag, "type") == ["module"]:
            self.limits.add("module")
        return link

    def _in_meta(self, tag: Tag) -> Iterator[Edit]:
        header, value = _words(tag, "http-equiv"), tag.value("content")
        if header == ["content-security-policy"]:  # it names hosts, and hashes of what we edit
            yield Edit(*tag.span, "") if not self._is_xml else tag.without("http-equiv")
        elif header == ["refresh"] and value:
            href = (refresh_href(value.text) or "").strip(SPACES)
            if href and (new := self._linker.link(href).href) != href:
                start = value.text.rfind(href)
                yield value.in_page(Edit(start, start + len(href), new))

    def _in_style(self, tag: Tag) -> Iterator[Edit]:
        if _words(tag, "type") in ([], ["text/css"]):
            start, css = tag.content()
            has_references = (self._is_xml or tag.is_foreign) and "<![CDATA[" not in css
            if has_references:  # then tags count too, and no edit may reach into one
                css = _TAG_START.split(css, maxsplit=1)[0]
            for edit in css_edits(css, self._linker, has_references=has_references):
                yield edit.moved(start)

    def _in_script(self, tag: Tag) -> Iterator[Edit]:
        start, code = tag.content()
        if found := EMOJI_SCRIPT.search(code):
            link = self._linker.link(found[1].replace("\\/", "/"))
            if link.is_kept:
                yield Edit(*found.span(1), link.href).moved(start)

    def _in_srcdoc(self, value: Value) -> list[Edit]:
        if self._depth >= _DEEPEST_SRCDOC:
            return []
        outer, tags = self._linker, Tags(value.text)
        linker = Linker(outer.links, outer.url, _base(tags, outer.base), outer.encoding)
        edits = [*_Editor(linker, is_xml=False, depth=self._depth + 1).edits(tags)]
        self._linker = Linker(outer.links, outer.url, outer.base, outer.encoding)
        return [*map(value.in_page, edits)]


def _hrefs(attribute: str, value: str) -> list[tuple[int, str]]:
    """Each, with where it begins."""
    if attribute.endswith("srcset"):
        return [(start, href) for start, href, _ in split_srcset(value)]
    href = value.strip(SPACES)
    return [(value.find(href), href)]


def _words(tag: Tag, attribute: str) -> list[str]:
    return (tag.element.attr(attribute) or "").lower().split()
