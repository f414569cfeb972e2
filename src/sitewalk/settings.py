"""The crawl options, declared once for the command line, the Python API and the crawl file."""

import math
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple, Self

from sitewalk.errors import InputError
from sitewalk.version import __version__

MIB = 1024 * 1024
MAX_ROBOTS_SIZE = 500 * 1024  # RFC 9309, section 2.5
MAX_SITEMAP_SIZE = 50 * MIB
MAX_TABLE_CELLS = 5_000_000
DAMPING = 0.85  # of PageRank
_HIGHEST_DAMPING = 0.999  # the steps needed grow as 1 / (1 - damping)
EXPORTS = (
    *("edges", "graphml", "gexf", "dot", "sitemap", "html", "markdown", "llms-txt", "warc"),
    "mirror",
)
SEVERITIES = ("error", "warning", "notice")  # the worst first
# `diff`'s changes. Those that may cost a site its visitors come first.
CHANGE_KINDS = (
    *("misdirected", "removed", "status", "indexing", "canonical", "redirect", "moved", "added"),
    *("title", "description", "content", "lists", "template"),
)
DIALECTS = ("standard", "first-match", "every-disallow")
LIFTED_BY_NONE = ("depth", "max_pages", "click", "wait")  # when a crawl is resumed
BROWSER_OPTIONS = ("scroll", "click", "wait")  # each implies `render`
MOST_STEPS = 200  # scrolls and presses on one page
# These name a file to read.
INPUT_OPTIONS = ("urls_from", "cookies", "cert", "key", "ca_cert", "since", "revisit")

# The topics of the options.
WHERE, WHAT, SCRIPTS = "Where to go", "What to fetch besides pages", "Pages that scripts fill"
PACE, LOGINS, NETWORK = "Pace and manners", "Logins", "Proxies and certificates"
SIZES, RUNS = "Size limits", "This run"


def size(text: str) -> int:
    """A number of bytes, written as `500000`, `64k` or `32MiB`."""
    match = re.fullmatch(r"([0-9]+(?:\.[0-9]+)?) *([kmg]?)(?:i?b)?", text.strip().lower())
    if not match:
        raise ValueError(text)
    return int(float(match[1]) * 1024 ** " kmg".index(match[2] or " "))


def delay(text: str) -> float | Literal["auto"]:
    return "auto" if text.strip().lower() == "auto" else float(text)


class Option(NamedTuple):
    """How a setting is offered and checked."""

    topic: str  # the heading that it stands under in the help
    metavar: str  # empty for a flag
    help: str
    read: Callable[[str], Any] = str
    least: float | None = None
    kept: bool = True  # whether the crawl file remembers it for the next run


def _option(default: Any, *description: Any, **details: Any) -> Any:
    return field(default=default, metadata={"option": Option(*description, **details)})


# fmt: off
@dataclass(frozen=True, kw_only=True, repr=False)
class Settings:
    """Every option of a crawl. None leaves a limit off, or a choice to the default manners."""

    urls_from: str | None = _option(
        None, WHERE, "FILE", "read start URLs from a file, one a line", kept=False)
    site_url: str | None = _option(
        None, WHERE, "URL", "the public address of a folder or preview; links to it are on-site")
    depth: int | None = _option(
        None, WHERE, "N", "go at most N clicks from a start URL", int, least=0)
    max_pages: int | None = _option(
        None, WHERE, "N", "stop at exactly N pages", int, least=1)
    max_time: float | None = _option(
        None, WHERE, "SECONDS", "stop this run after so long", float, least=0, kept=False)
    include: tuple[str, ...] = _option(
        (), WHERE, "GLOB", "follow only links that match; repeatable")
    exclude: tuple[str, ...] = _option(
        (), WHERE, "GLOB", "never request URLs that match; repeatable")
    follow: tuple[str, ...] = _option(
        (), WHERE, "SELECTOR", "follow only the links that this CSS or XPath finds; repeatable")
    under_path: bool = _option(False, WHERE, "", "stay under the start URL's folder")
    subdomains: bool = _option(False, WHERE, "", "take subdomains as part of the site")
    sitemaps: bool = _option(False, WHERE, "", "also crawl what the site's sitemaps list")
    revisit: str | None = _option(
        None, WHERE, "OLD_FILE", "also request an earlier crawl's paths on this site")
    unlinked: bool = _option(False, WHERE, "", "also read a folder's pages that nothing links to")
    obey_nofollow: bool = _option(False, WHERE, "", "do not follow nofollow links")
    follow_traps: bool = _option(
        False, WHERE, "", "follow calendars, filters and other endless URLs")
    follow_actions: tuple[str, ...] = _option(
        (), WHERE, "GLOB",
        "request URLs that match, though they look like Delete or Log out; repeatable")

    assets: bool = _option(
        False, WHAT, "", "get the status of the files that pages and styles use, and of "
        "canonical and hreflang targets")
    external: bool = _option(False, WHAT, "", "get the status of off-site targets")
    images: bool = _option(False, WHAT, "", "download images")
    files: bool = _option(
        False, WHAT, "", "download all that pages need, and the documents that they link to")

    render: bool = _option(False, SCRIPTS, "", "store each page as a browser shows it, scripts run")
    scroll: bool = _option(
        False, SCRIPTS, "", f"render, and scroll while more comes, up to {MOST_STEPS} times")
    click: str | None = _option(
        None, SCRIPTS, "SELECTOR",
        f"render, and press this button while more comes, up to {MOST_STEPS} times")
    wait: str | None = _option(
        None, SCRIPTS, "SELECTOR", "render, and wait for this element, at most for --timeout")

    delay: float | Literal["auto"] | None = _option(
        None, PACE, "SECONDS",
        "wait so long after each response (1; for localhost 0); auto: as long as it took",
        delay, least=0)
    connections: int | None = _option(
        None, PACE, "N", "requests at once to a host (1; for localhost 16)", int, least=1)
    robots: str = _option(
        "standard", PACE, "DIALECT",
        "read robots.txt as: standard; or more strictly, first-match or every-disallow")
    ignore_robots: bool = _option(
        False, PACE, "", "for your own site: ignore the start sites' robots.txt")
    user_agent: str = _option(
        f"sitewalk/{__version__}", PACE, "TEXT",
        "send this User-Agent, and obey the rules for its first word too")
    timeout: float = _option(
        30.0, PACE, "SECONDS", "give up after so long without progress (30)",
        float, least=0.001)
    retries: int = _option(2, PACE, "N", "further tries after a failure (2)", int, least=0)
    max_wait: float = _option(
        30.0, PACE, "SECONDS", "leave another site unchecked if it asks for more waiting (30)",
        float, least=0)

    header: tuple[str, ...] = _option(
        (), LOGINS, '"NAME: VALUE"', "send a header to the start sites; repeatable", kept=False)
    cookies: str | None = _option(
        None, LOGINS, "FILE", "cookies for the start sites, in Netscape format", kept=False)
    auth: str | None = _option(
        None, LOGINS, "USER[:PASSWORD]",
        "log in to the start sites; USER alone reads SITEWALK_PASSWORD, or asks", kept=False)
    login: str | None = _option(
        None, LOGINS, "URL", "log in with --auth through this page's form", kept=False)
    cert: str | None = _option(
        None, LOGINS, "FILE", "a client certificate for the start sites: PEM, DER, .p12 or .pfx",
        kept=False)
    key: str | None = _option(
        None, LOGINS, "FILE", "its private key, if that is in a file of its own", kept=False)

    resolve: tuple[str, ...] = _option(
        (), NETWORK, "HOST:PORT:ADDRESS",
        "reach this host at another address, such as a staging server's; repeatable")
    proxy: str | None = _option(
        None, NETWORK, "URL", "use this proxy, whatever the proxy variables say")
    ca_cert: str | None = _option(None, NETWORK, "FILE", "trust these certificate authorities")
    insecure: bool = _option(False, NETWORK, "", "accept any TLS certificate")
    allow_private: bool = _option(
        False, NETWORK, "", "let a public site lead to private addresses")

    max_page_size: int = _option(
        32 * MIB, SIZES, "SIZE", "refuse larger pages (32MiB)", size, least=1)
    max_image_size: int = _option(
        64 * MIB, SIZES, "SIZE", "refuse larger images (64MiB)", size, least=1)
    max_file_size: int = _option(
        256 * MIB, SIZES, "SIZE", "refuse larger files of --files (256MiB)", size, least=1)

    fresh: bool = _option(False, RUNS, "", "forget the file's crawl and start again", kept=False)
    since: str | None = _option(
        None, RUNS, "OLD_FILE", "take unchanged pages from an earlier crawl", kept=False)
    retry_failed: bool = _option(
        False, RUNS, "", "try failed URLs and server errors again", kept=False)
    workers: int | None = _option(
        None, RUNS, "N", "worker processes; 0 for none (default: as the work needs)",
        int, least=0, kept=False)
    cluster: str | None = _option(
        None, RUNS, "ADDRESS", "run the workers on this Dask cluster", kept=False)
    browser: str | None = _option(
        None, RUNS, "PROGRAM", "the Chromium for --render (default: one on PATH)", kept=False)
    # fmt: on

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        """Settings from keyword options, checked. An option that is None is as if not given."""
        return cls(
            **{name: _checked(name, value) for name, value in options.items() if value is not None}
        )

    @property
    def reads_assets(self) -> bool:
        """Whether pages and style sheets are read for all the files that they use."""
        return self.assets or self.files

    def kept(self) -> dict[str, Any]:
        """What the crawl file remembers: the options that were changed, but no credentials."""
        changed = {
            each.name: getattr(self, each.name)
            for each in fields(self)
            if OPTIONS[each.name].kept and getattr(self, each.name) != each.default
        }
        if self.proxy and "@" in self.proxy:
            del changed["proxy"]
        if self.ca_cert:
            changed["ca_cert"] = os.path.realpath(self.ca_cert)
        if self.revisit:
            changed["revisit"] = os.path.realpath(self.revisit)
        return changed


OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(Settings)}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _checked(name: str, value: Any) -> Any:
    if name not in OPTIONS:
        hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name, OPTIONS, n=1))
        raise InputError(f"There is no crawl option called {name}.{hint}")
    option = OPTIONS[name]
    if option.read is delay and value == "auto":
        return value
    if option.least is not None:
        is_whole = option.read not in (float, delay)
        kind, types = ("whole number", (int,)) if is_whole else ("number", (int, float))
        is_number = isinstance(value, types) and not isinstance(value, bool)
        if not is_number or not option.least <= value < math.inf:
            wanted = f"a {kind} from {option.least} up" + (", or auto" if name == "delay" else "")
            raise InputError(f"{flag(name)} takes {wanted}, not {value!r}.")
        return value
    if not option.metavar:
        if value not in (True, False):  # the text "false" would count as true
            raise _wrong_type(name, "True or False", value)
        return bool(value)
    if isinstance(getattr(Settings, name), tuple):
        is_several = isinstance(value, Iterable) and not isinstance(value, str)
        texts = tuple(value) if is_several else (value,)
        if not all(isinstance(each, str) for each in texts):
            raise _wrong_type(name, "a text or a list of texts", value)
        return texts
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(text, str):
        raise _wrong_type(name, "a text", value)
    if name == "robots" and text not in DIALECTS:
        raise InputError(f"--robots takes one of {', '.join(DIALECTS)}, not {text!r}.")
    if name == "user_agent" and not (text.strip() and text.isprintable()):
        raise InputError("--user-agent takes one line of printable text.")
    return text


def _wrong_type(name: str, wanted: str, value: object) -> InputError:
    """The value is not quoted, since it may be a secret."""
    return InputError(f"The option {name} takes {wanted}, and not this {type(value).__name__}.")


def check_max_words(max_words: int | None) -> None:
    if max_words is not None and (isinstance(max_words, bool) or max_words < 1):
        raise InputError(f"--max-words takes a whole number from 1 up, not {max_words}.")


def check_limit(limit: int | None) -> None:
    if limit is not None and limit < 0:
        raise InputError(f"limit takes a whole number from 0 up, not {limit}.")


def check_damping(damping: float) -> None:
    if not 0 <= damping <= _HIGHEST_DAMPING:
        raise InputError(f"--damping takes a number from 0 to {_HIGHEST_DAMPING}, not {damping}.")
