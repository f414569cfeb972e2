"""`thresholds` and `ignore`: what the file says about single rules."""

import re
import sys
from collections.abc import Collection
from contextlib import suppress
from difflib import get_close_matches

from sitewalk.cli.config.values import BadValueError, did_you_mean, texts
from sitewalk.settings import size
from sitewalk.urls.typed import shown

EVERY_RULE = "*"

_LIKE_AN_ID = re.compile(r"[\w-]{1,100}")


def _units() -> dict[str, str | None]:
    """By each rule's id: the unit of its threshold, if it has one."""
    from sitewalk import rules

    return {each.id: each.unit for each in rules()}


def read_thresholds(table: object) -> dict[str, float]:
    if not isinstance(table, dict):
        raise BadValueError("takes a table of rules and numbers, such as { long-title = 70 }.")
    rules, thresholds = _units(), {}
    for key, value in table.items():
        rule = _rule(key, rules)
        if not rules[rule]:
            measured = ", ".join(each for each in rules if rules[each])
            raise BadValueError(f"names {rule}, which has no threshold. These do: {measured}.")
        thresholds[rule] = _threshold(rule, rules[rule], value)
    return thresholds


def read_ignore(value: object) -> dict[str, list[str]]:
    """Globs by rule. Those under EVERY_RULE are what --ignore takes."""
    rules = _units()
    if not isinstance(value, dict):
        return _ignore_list(texts(value), rules)
    ignored: dict[str, list[str]] = {}
    for key, where in value.items():
        rule = key if key == EVERY_RULE else _rule(key, rules)
        if isinstance(where, bool):
            where = ["*"] if where else []
        try:
            ignored.setdefault(rule, []).extend(texts(where))
        except BadValueError:
            raise BadValueError(f"takes true or a list of globs for {rule}.") from None
    return ignored


def _ignore_list(items: list[str], rules: Collection[str]) -> dict[str, list[str]]:
    ignored: dict[str, list[str]] = {}
    for item in items:
        # A mistyped id would pass for a glob, and match nothing.
        if _LIKE_AN_ID.fullmatch(item) and get_close_matches(item.lower(), rules, cutoff=0.8):
            ignored[_rule(item, rules)] = ["*"]
        else:
            ignored.setdefault(EVERY_RULE, []).append(item)
    return ignored


def _rule(key: str, rules: Collection[str]) -> str:
    rule = key.replace("_", "-")
    if rule not in rules:
        raise BadValueError(f"names {shown(key)}, which is no rule.{did_you_mean(rule, rules)}")
    return rule


def _threshold(rule: str, unit: str | None, value: object) -> float:
    most, wanted = sys.float_info.max, "a number from 0 up"
    if unit == "share":
        most, wanted = 1, "a share from 0 to 1"
    elif unit == "bytes":
        wanted = 'a size, such as 500000 or "2MiB",'
        if isinstance(value, str):
            with suppress(ValueError, OverflowError):
                value = size(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= most:
        return value
    raise BadValueError(f"takes {wanted} for {rule}.")
