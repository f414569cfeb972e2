"""robots.txt as RFC 9309 defines it, and two stricter dialects that courses teach."""

import codecs
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from sitewalk.boundary import raises_only_ours
from sitewalk.errors import InputError
from sitewalk.settings import DIALECTS, MAX_ROBOTS_SIZE
from sitewalk.urls.globs import QuestionWildcard, Wildcard, comparable
from sitewalk.urls.parts import target_of
from sitewalk.urls.resolving import try_resolve

_LINE = re.compile(r"([A-Za-z_-]+(?: agent| delay)?)[ \t]*[: \t](.*)", re.IGNORECASE)
_TOKEN = re.compile(r"[A-Za-z_-]+|[A-Za-z0-9_-]*")  # the standard has no digits; "360Spider" does
_SECONDS = re.compile(r"[0-9]*[.,]?[0-9]+")
# A webmaster who writes "Dissallow" means it, so common slips count. None of them allows more.
_SLIPS = dict.fromkeys(("dissallow", "dissalow", "disalow", "diasllow", "disallaw"), "disallow")


class Decision(NamedTuple):
    """Whether a URL may be fetched, and the line of robots.txt that decided, if one did."""

    allowed: bool
    rule: str | None = None
    line: int | None = None


class Directive(NamedTuple):
    line: int
    key: str  # lower case, with no separators: "useragent"
    value: str


@dataclass
class _Group:
    agents: set[str] = field(default_factory=set)
    rules: list[Directive] = field(default_factory=list)


@raises_only_ours
class Robots:
    """The rules of one robots.txt for one agent. Make one with `Robots.parse`."""

    def __init__(
        self,
        rules: list[tuple[Wildcard, Decision]],
        crawl_delay: float | None,
        sitemaps: tuple[str, ...],
    ) -> None:
        # Real files have up to 20,000 rules, so each is filed under the text that it begins with.
        self._rules: dict[str, list[tuple[int, Wildcard, Decision]]] = {}
        for precedence, (pattern, decision) in enumerate(rules):
            self._rules.setdefault(pattern.prefix, []).append((precedence, pattern, decision))
        self._prefix_lengths = set(map(len, self._rules))
        self.crawl_delay = crawl_delay
        self.sitemaps = sitemaps

    @classmethod
    def parse(cls, body: bytes | str, agent: str = "sitewalk", dialect: str = "standard") -> Self:
        """Read a robots.txt. No content is an error: lines that make no sense are passed over."""
        if dialect not in DIALECTS:
            raise InputError(f"The dialect is one of {', '.join(DIALECTS)}, not {dialect!r}.")
        directives = list(read_directives(body.encode() if isinstance(body, str) else body))
        token = re.split(r"[/\s]", agent.strip().lower())[0]
        if dialect == "every-disallow":
            chosen = [each for each in directives if each.key == "disallow"]
        else:
            chosen = _rules_for(token, _groups(directives), first_only=dialect == "first-match")
        rules = [(_pattern(each.value, dialect), _decision(each)) for each in chosen if each.value]
        if dialect == "standard":  # section 2.2.2: the longest rule wins, and Allow wins a tie
            rules.sort(key=lambda rule: (len(rule[0]), rule[1].allowed), reverse=True)
        sitemaps = (each.value for each in directives if each.key == "sitemap" and each.value)
        return cls(rules, _crawl_delay(token, directives), tuple(dict.fromkeys(sitemaps)))

    def allows(self, url: str) -> bool:
        """Whether the agent may fetch `url`, which may also be just a path."""
        return self.decide(url).allowed

    def decide(self, url: str) -> Decision:
        """Like `allows`, with the deciding line."""
        if not self._rules:
            return Decision(True)
        absolute = try_resolve(url, "http://host/")
        if absolute is None:
            raise InputError(f"{url!r} is not an http(s) URL or a path.")
        target = comparable(target_of(absolute))
        if target == "/robots.txt":  # section 2.2.2: it is implicitly allowed
            return Decision(True)
        matching = (
            (precedence, decision)
            for length in self._prefix_lengths
            for precedence, pattern, decision in self._rules.get(target[:length], ())
            if pattern.matches(target)
        )
        return min(matching, default=(0, Decision(True)))[1]


def product_token(agent: str) -> str:
    """The name by which robots.txt knows `Name/1.0 (more)`, in lower case (section 2.2.1)."""
    match = _TOKEN.match(agent.strip())
    return match[0].lower() if match else ""


def read_directives(body: bytes) -> Iterator[Directive]:
    if len(body) > MAX_ROBOTS_SIZE:  # half a line could allow more than the whole one
        body = body[: max(body.rfind(end, 0, MAX_ROBOTS_SIZE + 1) for end in b"\r\n") + 1]
    if body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # as Windows may save it
        body = body.decode("utf-16", "ignore").encode()
    for mark in (b"\xef", b"\xbb", b"\xbf"):  # a byte-order mark, even a damaged one
        body = body.removeprefix(mark)
    for number, line in enumerate(body.splitlines(), start=1):
        text = line.partition(b"#")[0].strip().decode("utf-8", "surrogateescape")
        if match := _LINE.fullmatch(text):
            key = re.sub("[-_ ]", "", match[1].lower())
            yield Directive(number, _SLIPS.get(key, key), match[2].strip(" \t"))


def _agent_named(directive: Directive) -> str:
    return "*" if directive.value.split()[:1] == ["*"] else product_token(directive.value)


def _groups(directives: list[Directive]) -> list[_Group]:
    """Only a rule ends a run of User-agent lines (section 2.2.4)."""
    groups: list[_Group] = []
    for each in directives:
        if each.key == "useragent":
            if not groups or groups[-1].rules:
                groups.append(_Group())
            groups[-1].agents.add(_agent_named(each))
        elif each.key in ("allow", "disallow") and groups:
            groups[-1].rules.append(each)
    return groups


def _rules_for(token: str, groups: list[_Group], *, first_only: bool) -> list[Directive]:
    if first_only:
        return next((group.rules for group in groups if group.agents & {token, "*"}), [])
    name = token if token and any(token in group.agents for group in groups) else "*"
    return [rule for group in groups if name in group.agents for rule in group.rules]


def _crawl_delay(token: str, directives: list[Directive]) -> float | None:
    """The longest delay that stands under our name or, if we are not named, under `*`.

    Unlike a rule, a delay binds only the agents above it: many files list one for each robot.
    """
    names = {_agent_named(each) for each in directives if each.key == "useragent"}
    name = token if token in names else "*"
    delays, applies, previous = [], name == "*", ""
    for each in directives:
        if each.key == "useragent":
            applies = _agent_named(each) == name or (applies and previous == "useragent")
        elif each.key == "crawldelay" and applies and (match := _SECONDS.match(each.value)):
            delays.append(float(match[0].replace(",", ".")))
        previous = each.key
    return max(filter(math.isfinite, delays), default=None)


def _pattern(path: str, dialect: str) -> Wildcard:
    if dialect == "first-match":
        return QuestionWildcard(path, whole=False)
    anchored = dialect == "standard" and path.endswith("$")
    return Wildcard(path[:-1] if anchored else path, whole=anchored)


def _decision(rule: Directive) -> Decision:
    path = rule.value.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    return Decision(rule.key == "allow", f"{rule.key.capitalize()}: {path}", rule.line)
