"""Links that a script takes over, with the attributes that say what it does."""

import re

from sitewalk.parse.document import Element
from sitewalk.parse.references import References
from sitewalk.web.results import ScriptedLink

_SCRIPT_ATTRIBUTE = re.compile(r"on(?:click|mousedown)$|.*(?:method$|confirm|hx-)")
_LONGEST_VALUE = 2000


def scripted_links(references: References) -> tuple[ScriptedLink, ...]:
    """A link to `#` or to the page itself is a button, whose href means nothing."""
    found = []
    for anchor in _scripted_anchors(references):
        url = references.targets.page_at(anchor.attr("href") or "")
        if url and url != references.targets.page_at(""):
            elements = [anchor, *anchor.select("[onclick]")]
            found.append(
                ScriptedLink(url, tuple(each for e in elements for each in _attributes(e)))
            )
    return tuple(found)


def _scripted_anchors(references: References) -> list[Element]:
    """Every page pays for this, so it first asks which attributes its links have at all."""
    names = references.attribute_names
    if scripted := set(filter(_SCRIPT_ATTRIBUTE.match, names)):
        pairs = zip(references.anchors, references.attributes, strict=True)
        anchors = [anchor for anchor, attributes in pairs if not scripted.isdisjoint(attributes)]
    else:
        anchors = []
    document = references.document
    if "class" in names:
        anchors += document.select("a[class*=confirm i][href]")
    for tag in ("button", "img", "input"):
        anchors += filter(None, (e.closest("a[href]") for e in document.select(f"{tag}[onclick]")))
    return list(dict.fromkeys(anchors))


def _attributes(element: Element) -> list[tuple[str, str]]:
    return [
        (name, (element.attr(name) or "")[:_LONGEST_VALUE])
        for name in element.attrs
        if name == "class" or _SCRIPT_ATTRIBUTE.match(name)
    ]
