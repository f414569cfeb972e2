"""Structured data: the JSON-LD of a page, and paths such as `Product.offers.price` into it."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from sitewalk.errors import InputError
from sitewalk.parse.document import Document, Element
from sitewalk.parse.entities import unescaped

JsonObject = dict[str, Any]

_SCRIPTS = "script[type^='application/ld+json' i]"
_START = re.compile(r"\{|(?<!CDATA)\[\s*[{\[]")  # past a comment or CDATA mark round it
# The group is half of a surrogate pair, as is left where a template cut an emoji in two.
_SURROGATES = re.compile(r"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f]\w\w)", re.IGNORECASE)
_PREFIX = re.compile(r".*[/#:]")
_PLAIN_TEXT_IS = ("name", "url")  # of the object that the text stands in for


class StructuredData:
    """What the scripts in a page, or in a part of one, say."""

    def __init__(self, root: Document | Element) -> None:
        blocks = [_decoded(script.text) for script in root.select(_SCRIPTS)]
        self.invalid_blocks = blocks.count(None)
        self._layers = list(_layers(blocks))
        self._looked_up: dict[tuple[str, str], Any] = {}

    @property
    def types(self) -> list[str]:
        return [name for layer in self._layers for node in layer for name in _types_of(node)]

    def of_type(self, name: str) -> list[JsonObject]:
        """Only those that lie least deep, since a product may describe related ones."""
        for layer in self._layers:
            if nodes := [node for node in layer if name.lower() in map(str.lower, _types_of(node))]:
                return nodes
        return []

    def described(self, value: Any) -> Any:
        """An object with all that is said of its `@id` elsewhere."""
        if isinstance(value, dict) and isinstance(value.get("@id"), str):
            return self._by_id.get(value["@id"], {}) | value
        return value

    def property_of(self, value: Any, name: str) -> Any:
        """Its own, or else what is said of its `@id`. Many objects may share one."""
        own = _property(value, name)
        id = value.get("@id") if isinstance(value, dict) else None
        if own is not None or not isinstance(id, str):
            return own
        if (id, name) not in self._looked_up:
            self._looked_up[id, name] = _property(self._by_id.get(id, {}), name)
        return self._looked_up[id, name]

    @cached_property
    def _by_id(self) -> dict[str, JsonObject]:
        merged: dict[str, JsonObject] = {}
        for layer in reversed(self._layers):
            for node in layer:
                if isinstance(node.get("@id"), str):
                    merged.setdefault(node["@id"], {}).update(node)
        return merged


class JsonPath:
    """A type, and then the names of properties. A number picks one of an array, from 0."""

    def __init__(self, text: str) -> None:
        first, *self.steps = re.sub(r"\[([0-9]+)\]", r".\1", text.strip()).split(".")
        self.type = _short(first)
        if not all(re.fullmatch(r"[^\s\[\]]+", step) for step in (self.type, *self.steps)):
            raise InputError(
                f"“jsonld:{text}” is not a type and a path, as in jsonld:Product.offers.price."
            )

    def values(self, data: StructuredData) -> Iterator[Any]:
        for found in self.reached(data, len(self.steps)):
            if isinstance(found, dict) and "@value" in found:
                found = found["@value"]
            if isinstance(found, str):
                yield unescaped(found).strip()  # templates often escape the text as HTML too
            elif found is not None:
                yield found

    def reached(self, data: StructuredData, steps: int) -> list[Any]:
        """What the path leads to after so many steps."""
        found: list[Any] = data.of_type(self.type)
        for step in self.steps[:steps]:
            if step.isdecimal():
                found = found[int(step) :][:1]
            else:
                found = _flattened(data.property_of(each, step) for each in found)
        return found


def property_names(value: Any) -> list[str]:
    return [_short(name) for name in value] if isinstance(value, dict) else []


def _decoded(script: str) -> Any:
    """It allows raw line breaks in a text, and anything after the end."""
    script = _SURROGATES.sub(lambda found: r"\ufffd" if found[1] else found[0], script)
    decoder = json.JSONDecoder(strict=False, parse_float=_finite, parse_constant=_finite)
    if start := _START.search(script):
        with suppress(ValueError, RecursionError):
            return decoder.raw_decode(script, start.start())[0]
    return None


def _finite(number: str) -> float | None:
    return float(number) if math.isfinite(float(number)) else None


def _layers(blocks: list[Any]) -> Iterator[list[JsonObject]]:
    """The objects, by how deep they lie. An array or a `@graph` adds no depth."""
    values = blocks
    while values:
        layer = [each for each in _flattened(values) if isinstance(each, dict)]
        layer += [
            member
            for node in layer
            for member in _flattened([node.get("@graph")])
            if isinstance(member, dict)
        ]
        yield layer
        values = [
            value
            for node in layer
            for name, value in node.items()
            if name not in ("@context", "@graph")
        ]


def _flattened(values: Iterable[Any]) -> list[Any]:
    flat, pending = [], list(values)[::-1]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            value = value.get("@list", value.get("@set", value))
        if isinstance(value, list):
            pending += reversed(value)
        elif value is not None:
            flat.append(value)
    return flat


def _property(node: Any, name: str) -> Any:
    if not isinstance(node, dict):  # `"brand": "Acme"` is short for `"brand": {"name": "Acme"}`
        return node if name.lower() in _PLAIN_TEXT_IS else None
    if name in node:
        return node[name]
    return next((node[key] for key in node if _short(key).lower() == name.lower()), None)


def _types_of(node: JsonObject) -> list[str]:
    return [_short(name) for name in _flattened([node.get("@type")]) if isinstance(name, str)]


def _short(name: str) -> str:
    """`Product` for `schema:Product` and `https://schema.org/Product`."""
    prefix = _PREFIX.match(name)
    return name[prefix.end() :] if prefix else name
