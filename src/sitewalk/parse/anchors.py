"""Fragments, and the elements that they name (HTML, "scrolling to a fragment")."""

from urllib.parse import unquote

from sitewalk.parse.document import Document


def anchor_names(document: Document) -> set[str]:
    """A browser tries a fragment both as written and decoded, so each name stands in both ways."""
    names = {element.attr("id") or "" for element in document.select("[id]")}
    names.update(element.attr("name") or "" for element in document.select("a[name]"))
    return names | {unquote(name) for name in names if "%" in name}


def wanted_anchor(fragment: str) -> str | None:
    """The name that a page must have for this fragment, if it needs any."""
    name = fragment.partition(":~:")[0].rstrip()  # the rest is text to highlight
    if "%" in name:
        name = unquote(name)
    is_route = name.startswith(("/", "!"))  # of a script, not an element
    return None if not name or is_route or name.lower() == "top" else name
