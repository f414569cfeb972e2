"""Tells a page that has nothing of its own to show: before its scripts have run, or after."""

import copy
import re

from sitewalk.parse.document import Document, Element, one_line
from sitewalk.parse.visible import ANY_HEADING, element_text

MOST_LINKS_OF_SHELL = 20  # in a static header and footer

_UNSEEN = "script, style, noscript, svg"
_NO_CONTENT = (
    "a[href^='#']:not([href^='#/'], [href^='#!']), img[src*=spinner i], img[src*=loading i], "
    "thead, button, label, select"
)
_CHROME = "header, nav, footer, aside, [role=banner], [role=navigation], [role=contentinfo]"
_MORE_THAN_TEXT = "img, video, audio, iframe, object, embed, canvas, form, td, a[href]"
_BOX = "main, :is(div, section, ul, tbody)[id]"
_RUNS = "script:is(:not([type]), [type=''], [type=module i], [type*=javascript i])"
# Where the usual frameworks put an application.
_MOUNT = (
    "#app, #root, #__next, #__nuxt, #___gatsby, #q-app, #svelte, #application, #react-root, "
    "app-root, [ng-view], [ui-view], [data-app]"
)
_LOADING = (
    r"(?:(?:loading|lädt|laden|geladen|chargement|cargando|carregando|caricamento|ładowanie"
    r"|загрузка)\b|加载|載入|読み込|로딩)"
)
# The word alone is not enough, since a short page may be about loading, or about JavaScript.
_WAITING = re.compile(
    rf"^(?:\w+ )?{_LOADING}(?: ?\w+)?\W*$|{_LOADING}.*(?:\.\.|…)|^[.…\s]+$"
    r"|\b(?:please wait|one moment)\b"
    r"|\b(?:enable|activate|turn on|requires?|needs?|without) javascript\b"
    r"|\bjavascript (?:is|must be) (?:required|needed|disabled|enabled)",
    re.IGNORECASE,
)
_FAILED = re.compile(
    r"\b(?:error|failed|went wrong|try again|could not|couldn.t|unable"
    r"|no (?:results|data|items))\b",
    re.IGNORECASE,
)
_LONGEST_NOTICE = 120  # characters, in place of the content
_LONGEST_BESIDE_MOUNT = 200
_FEWEST_OF_CONTENT = 20
_LONGEST_SPLASH = 30  # such as the application's name
_LONGEST_BESIDE_RENDERED_MOUNT = 1000  # a cookie notice may have come
_MOST_ELEMENTS = 400  # of a shell's body


def own_text(document: Document) -> tuple[list[str], str]:
    """The headings and the other text, without menus, header and footer."""
    return _split(_own_body(document))


def is_script_shell(document: Document) -> bool:
    """Whether the page has scripts, and next to nothing else but a place for them to fill."""
    if not document.select_one(_RUNS) or document.select_one("meta[http-equiv=refresh i]"):
        return False
    # This runs on many pages of a crawl, and most are ruled out here at little cost.
    has_menu = len(document.select("a[href]")) > 1
    if has_menu and not (document.select_one(_MOUNT) or _has_unfilled(document, _BOX)):
        return False
    if len(document.select("body *")) > _MOST_ELEMENTS:
        return False
    body = _own_body(document)
    body.remove(_NO_CONTENT)
    has_empty_mount, has_empty_box = _has_unfilled(body, _MOUNT), _has_unfilled(body, _BOX)
    has_splash = bool(body.select_one(_MOUNT)) and not body.select_one(f"p, {_MORE_THAN_TEXT}")
    headings, text = _split(body)
    if has_empty_mount:
        return len(text) <= _LONGEST_BESIDE_MOUNT
    if has_splash and not headings and len(text) <= _LONGEST_SPLASH:
        return True
    if body.select_one(_MORE_THAN_TEXT):
        return False
    if text:
        return _is_notice(text, _WAITING)
    if headings:
        return has_empty_box or _is_notice(headings[-1], _WAITING)
    # Menus, a drawing or frames may be all that a page is meant to have.
    return has_empty_box or not document.select_one("a[href]:not(noscript *), svg, frameset")


def looks_unfilled(document: Document) -> bool:
    """Of a rendered page: whether it has an empty place for content, or a word of failure."""
    body = _own_body(document)
    body.remove(_NO_CONTENT)
    has_empty_mount, has_empty_box = _has_unfilled(body, _MOUNT), _has_unfilled(body, _BOX)
    _, text = _split(body)
    if has_empty_mount and len(text) <= _LONGEST_BESIDE_RENDERED_MOUNT:
        return True
    if has_empty_box and len(text) <= _LONGEST_BESIDE_MOUNT:
        return True
    if _is_notice(text, _WAITING) or _is_notice(text, _FAILED):
        return True
    return len(text) < _FEWEST_OF_CONTENT and not body.select_one("img, video, iframe, td")


def _own_body(document: Document) -> Element:
    """A copy, which may be taken apart."""
    body = copy.deepcopy(document.select_one("body") or Element("body"))
    body.remove(f"{_UNSEEN}, {_CHROME}")
    return body


def _split(body: Element) -> tuple[list[str], str]:
    headings = [one_line(each.text) for each in body.select(ANY_HEADING)]
    body.remove(ANY_HEADING)
    return headings, element_text(body)


def _has_unfilled(root: Document | Element, boxes: str) -> bool:
    return any(map(_is_unfilled, root.select(boxes)))


def _is_unfilled(box: Element) -> bool:
    text = one_line(box.text)
    return (
        _is_notice(text, _WAITING)
        if text
        else not box.select_one("a[href], form, iframe, video, canvas")
    )


def _is_notice(text: str, words: re.Pattern[str]) -> bool:
    return len(text) <= _LONGEST_NOTICE and words.search(text) is not None
