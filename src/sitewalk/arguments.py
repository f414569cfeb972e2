"""Finds the argument that made a call fail, by the annotations of the function."""

import inspect
import os
import re
from collections.abc import Mapping
from functools import partial
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints


def wrong_argument(call: "partial[Any]") -> str | None:
    """A sentence on it. No value is quoted, since it may be a secret."""
    function = call.func.__qualname__.removesuffix(".__init__")
    try:
        given = inspect.signature(call.func).bind(*call.args, **call.keywords)
    except TypeError as mismatch:
        return f"The arguments do not fit {function}: {mismatch}."
    hints = get_type_hints(call.func)
    for name, value in given.arguments.items():
        parameter = given.signature.parameters[name]
        if parameter.kind is parameter.VAR_KEYWORD:
            continue  # `Settings` checks those
        if name in hints and not _fits(value, hints[name]):
            wanted = _spelling(hints[name])
            return f"{function} takes `{name}` as {wanted}, and not this {type(value).__name__}."
        if isinstance(value, str | os.PathLike) and not _is_plain_text(os.fspath(value)):
            return f"{function} cannot take a null character or a broken one in `{name}`."
    return None


def _fits(value: object, hint: Any) -> bool:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if not isinstance(value, int | float if kind is float else kind):
        return False
    if isinstance(value, Mapping) and len(parts) == 2:
        return all(_fits(key, parts[0]) and _fits(each, parts[1]) for key, each in value.items())
    if isinstance(value, list | tuple | set | bytes) and parts:
        return all(_fits(each, parts[0]) for each in value)
    return True


def _spelling(hint: Any) -> str:
    return re.sub(r"\b[a-z_.]+\.", "", inspect.formatannotation(hint))  # without the modules


def _is_plain_text(text: str) -> bool:
    return not any(each == "\0" or "\ud800" <= each <= "\udfff" for each in text)
