"""What the browser brings back of a page, and what that says beside its markup."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sitewalk.parse.anchors import names_places_by_id
from sitewalk.parse.document import Document, parse_html, title_of
from sitewalk.parse.emptiness import looks_unfilled, own_text
from sitewalk.parse.not_found import MOST_WORDS_OF_ERROR, is_named_for_error, says_not_found
from sitewalk.schedule.messages import Render
from sitewalk.urls.parts import path_of
from sitewalk.urls.routes import document_of, has_route, route_in, route_of
from sitewalk.web.results import GONE, INCOMPLETE, NO_SUCH_ROUTE, Answer

_SOURCE_FILE = re.compile(r"(?:(?<=/)(?:README|index))?\.(?:md|markdown|html)$")


class Dom(NamedTuple):
    render: Render
    markup: str
    destinations: Sequence[str] = ()  # where the page tried to go
    location: str | None = None  # its address once it had loaded
    statuses: Sequence[tuple[str, int]] = ()  # of the URLs that its scripts asked for
    gaps: Sequence[str] = ()  # why it may have more
    denial: str | None = None  # what it was refused as it loaded, which may have been its content
    had_button: bool = False  # for --click


def warning_of(dom: Dom) -> str | None:
    """A page that has its content needs no word on what it was refused."""
    gaps = list(dict.fromkeys(dom.gaps))
    is_untold = dom.denial is not None and not any(dom.denial in gap for gap in gaps)
    if is_untold and looks_unfilled(_parsed(dom)):
        gaps.insert(0, f"it shows next to nothing, and {dom.denial}")
    return f"{INCOMPLETE}: {'; '.join(gaps)}" if gaps else None


def answer_of_route(dom: Dom) -> Answer | None:
    """A redirect or a 404, if the route shows no page of its own. No server can say either."""
    url = dom.render.url
    if not route_of(url):
        return None
    document = _parsed(dom)
    target = _landing(url, dom.location or url, document)
    # If we refused the page its data, "not found" may be our doing.
    if not (is_named_for_error(url) or dom.denial) and _is_missing(dom, document):
        return Answer(404, warning=NO_SUCH_ROUTE)
    return None if target == url else Answer(302, redirect=target)


def _parsed(dom: Dom) -> Document:
    return parse_html(dom.markup.encode(errors="replace"), "utf-8")


def _landing(url: str, location: str, document: Document) -> str:
    """A router that only fills in a query, as in `#/list?page=1`, has not left the route."""
    by_id = names_places_by_id(document)
    asked, shown = (route_in(each, ids_are_places=by_id)[0] for each in (url, location))
    is_in_document = document_of(location) == document_of(url)
    is_at_route = has_route(location) or not route_of(location)
    has_moved = (asked or "#/").partition("?")[0] != (shown or "#/").partition("?")[0]
    return document_of(url) + (shown if is_in_document and is_at_route and has_moved else asked)


def _lacks_source(dom: Dom) -> bool:
    """Whether the file that the route names is missing, as `guide.md` for `#/guide`."""
    name = _SOURCE_FILE.sub("", route_of(dom.render.url).lstrip("#!").partition("?")[0])
    statuses = {
        status
        for url, status in dom.statuses
        if _SOURCE_FILE.search(path := path_of(url)) and _SOURCE_FILE.sub("", path).endswith(name)
    }
    return bool(statuses) and statuses.issubset(GONE)


def _is_missing(dom: Dom, document: Document) -> bool:
    title = title_of(document) or ""
    headings, text = own_text(document)
    words = len(text.split())
    if words <= MOST_WORDS_OF_ERROR and _lacks_source(dom):
        return True
    return says_not_found([title, *headings[:1], text], words)
