"""What the user says of the rules: their thresholds, and what to pass over."""

import logging
import math
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from sitewalk.audit.faults import Fault
from sitewalk.audit.rule import Rule
from sitewalk.audit.rules import BY_GROUP, BY_ID
from sitewalk.errors import InputError
from sitewalk.files.paths import listed
from sitewalk.records import RuleInfo
from sitewalk.urls.globs import Globs
from sitewalk.urls.routes import split_place

log = logging.getLogger("sitewalk")


def rule_infos() -> list[RuleInfo]:
    return [
        RuleInfo(
            id=rule.id,
            severity=rule.severity,
            group=group,
            reason=rule.reason,
            fix=rule.fix,
            threshold=rule.threshold if rule.unit else None,
            unit=rule.unit,
            title=rule.title,
        )
        for group, rules in BY_GROUP.items()
        for rule in rules
    ]


def make_rules(thresholds: Mapping[str, float]) -> list[Rule]:
    rules = {id: rule() for id, rule in BY_ID.items()}
    for id, value in thresholds.items():
        rule = rules[_known(id)]
        if rule.unit is None:
            raise InputError(f"The rule {id} has no threshold.")
        most, wanted = (1, "from 0 to 1") if rule.unit == "share" else (math.inf, "from 0 up")
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= most:
            raise InputError(f"The threshold of {id} is a number {wanted}, not {value!r}.")
        rule.threshold = value
    return list(rules.values())


class Ignored:
    """`ignore` has globs of targets and ids of rules. A rule's own globs match pages too."""

    def __init__(
        self,
        ignore: Sequence[str] | str = (),
        by_rule: Mapping[str, Sequence[str] | str] | None = None,
    ) -> None:
        texts = listed(ignore)
        for text in texts:
            if "/" not in text and "*" not in text and text not in BY_ID:
                for near in get_close_matches(text, BY_ID, n=1, cutoff=0.8):
                    log.warning(f"There is no rule called {text} to ignore. Did you mean {near}?")
        self._targets = Globs(each for each in texts if each not in BY_ID)
        self._by_rule = {_known(id): Globs(globs) for id, globs in (by_rule or {}).items()}
        self._by_rule |= {id: Globs("*") for id in texts if id in BY_ID}
        self.described = [each if each in BY_ID else f"URLs that match {each}" for each in texts]
        self.described += [_described(id, globs) for id, globs in (by_rule or {}).items()]

    def covers(self, rule: str, url: str, page: str | None) -> bool:
        if self._targets and _matches(self._targets, url):
            return True
        globs = self._by_rule.get(rule)
        return globs is not None and (_matches(globs, url) or _matches(globs, page or url))

    def covers_fault(self, rule: str, fault: Fault) -> bool:
        return self.covers(rule, fault.url, fault.page)


def _described(rule: str, globs: Sequence[str] | str) -> str:
    return rule if "*" in listed(globs) else f"{rule} on {', '.join(listed(globs))}"


def _matches(globs: Globs, url: str) -> bool:
    return bool(globs.match(url) or globs.match(split_place(url)[0]))


def _known(id: str) -> str:
    if id not in BY_ID:
        hint = "".join(f" Did you mean {near}?" for near in get_close_matches(str(id), BY_ID, n=1))
        raise InputError(f"There is no rule called {id}.{hint}")
    return id
