"""What a user may have meant by a selector that matched nothing."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from sitewalk.parse.document import Document, Element
from sitewalk.parse.json_ld import JsonPath, StructuredData, property_names
from sitewalk.parse.selectors import Selector
from sitewalk.text import counted

_NAMES = re.compile(r"(?<=[.#])[^\W\d][\w-]*|(?<=['\"])[\w-]+(?=['\"])")
_TAGS = re.compile(r"[^\W\d][\w-]*")
_MOST_NEAR, _MOST_COMMON = 3, 8
_MOST_COMPARED = 5000
_LONGEST_NAME = 60

Parts = Iterable[Document | Element]


def hint_for(source: Selector | JsonPath, parts: Parts) -> str:
    """A sentence, from some of the pages or parts that it was tried on."""
    if isinstance(source, JsonPath):
        return _for_path(source, [StructuredData(part) for part in parts])
    classes, attributes = Counter[str](), Counter[str]()
    for part in parts:
        own = [part] if isinstance(part, Element) else []
        for element in (*own, *part.select("[class]")):
            classes.update((element.attr("class") or "").split())
        for element in source.elements(part) if source.attribute else ():
            attributes.update(list(element.attrs))
    if attributes:
        return f"Its elements have no such attribute, but {_listed('@', _commonest(attributes))}."
    typed = _NAMES.findall(source.text) or _TAGS.findall(source.text)
    if nearest := _nearest(typed, classes):
        return f"The nearest class names are {_listed('.', nearest)}."
    return f"The commonest class names are {_listed('.', _commonest(classes))}." if classes else ""


def _for_path(path: JsonPath, samples: list[StructuredData]) -> str:
    for steps in reversed(range(len(path.steps))):
        reached = (data.described(each) for data in samples for each in path.reached(data, steps))
        if names := Counter(name for each in reached for name in property_names(each)):
            there = _nearest([path.steps[steps]], names) or _commonest(names)
            return f"{'.'.join([path.type, *path.steps[:steps]])} has {_listed('', there)}."
    types = Counter(name for data in samples for name in data.types)
    found = f"The types there are {_listed('', _commonest(types))}." if types else ""
    if invalid := sum(data.invalid_blocks for data in samples):
        return f"{found} {counted(invalid, 'script is', 'scripts are')} not valid JSON.".strip()
    return found or "There is no JSON-LD there."


def _nearest(typed: Sequence[str], names: Counter[str]) -> list[str]:
    """Names that are spelt much like one of those, or hold it, as `card__price` does `price`."""
    known = {name.lower(): name for name in _commonest(names, _MOST_COMPARED)}
    # A name that the pages have is not what is wrong, unless all are.
    suspects = [name for name in typed if name not in names] or typed
    nearest = []
    for name in map(str.lower, reversed(suspects)):
        alike = get_close_matches(name, known, _MOST_NEAR)
        holding = [each for each in known if len(name) > 2 and name in each]
        nearest += [known[each] for each in dict.fromkeys([*alike, *holding])][:_MOST_NEAR]
    return list(dict.fromkeys(nearest))


def _commonest(names: Counter[str], most: int = _MOST_COMMON) -> list[str]:
    return [name for name, _ in names.most_common(most) if len(name) <= _LONGEST_NAME]


def _listed(mark: str, names: Sequence[str]) -> str:
    return ", ".join(mark + name for name in names)
