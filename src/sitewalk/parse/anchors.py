"""Fragments, and the elements that they name (HTML, "scrolling to a fragment")."""

import re
from urllib.parse import unquote

from sitewalk.parse.document import Document, Element

# A fragment is for a script if it has the syntax of data. Punctuation alone proves nothing: manuals
# have anchors such as `map/2`, `operator=(T)`, `impl-Add<Output=T>`, `std:label` and `ExecStart=`.
_DATA_FOR_SCRIPT = re.compile(
    r"""
      [/!?]                                     # a route: /home
    | [a-z0-9][\w.-]*+:?/(?!\d$)                # a path or a URL: users/42, 12/51.5/-0.1
    | [^(<]*?[\w\]]=(?![(=>]|-\D|$)             # a parameter: tab=2, action:name=popup
    | \w++:[^:]+[,;|&]\w++:                     # several of them: colour:red;size:m
    | \$?\{ | \[([\[{"]|\d++,)                  # JSON, or a template's blank
    | @?-?\d++\.\d++,-?\d                       # coordinates
    | L?[1-9]\d*+-L?[1-9]\d*+$                  # lines to highlight: L10-L20
    | (\w++:)?eyJ[\w-]{8}                       # JSON in base64
    | (\w++:)?(?=.*[A-Z])(?=.*\d)[A-Za-z0-9+/]{16,}+(==?|(?<=.{48}))$  # other base64
    | (0|[\W_]++|javascript:.*|void\(0\);?)$    # a stand-in for a link that goes nowhere
    """,
    re.VERBOSE,
)
# GitHub, GitLab and Gitea put it before each id in a user's text, and a script makes up for it.
_USER_PREFIX = "user-content-"
_MADE_BY_DOCSIFY = "#main.markdown-section, a.anchor[data-id][href*='?id=']"
_BUTTON_ATTRIBUTES = ("onclick", "data-target", "data-bs-target", "data-action")


def anchor_names(document: Document) -> set[str]:
    """A browser tries a fragment both as written and decoded, so each name stands in both ways."""
    names = {element.attr("id") or "" for element in document.select("[id]")}
    names.update(element.attr("name") or "" for element in document.select("a[name]"))
    names |= {name.removeprefix(_USER_PREFIX) for name in names if _USER_PREFIX in name}
    return names | {unquote(name) for name in names if "%" in name}


def names_places_by_id(document: Document) -> bool:
    """Whether `#/guide?id=usage` leads to a heading, as in docsify. Elsewhere it names an item."""
    return document.select_one(_MADE_BY_DOCSIFY) is not None


def wanted_anchor(fragment: str) -> str | None:
    """The name of the element that a browser looks for, if it looks for any."""
    name = fragment.partition(":~:")[0].rstrip()  # the rest is text to highlight
    if "%" in name:
        name = unquote(name)
    return None if not name or name.lower() == "top" else name


def is_for_script(link: Element, fragment: str) -> bool:
    """Whether a script gives the link's fragment its meaning, so that it needs no element."""
    address = (link.attr("href") or "").strip().partition("#")[0]
    if _DATA_FOR_SCRIPT.match(wanted_anchor(fragment) or ""):
        return True
    is_button = link.attr("role") == "button" or any(map(link.attr, _BUTTON_ATTRIBUTES))
    return is_button and not address
