"""Verbs in a URL, where they are a command and not what a page is about."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from sitewalk.policy.actions import vocabulary as known
from sitewalk.policy.url_parts import (
    DOCUMENTS,
    PAGE_PARTS,
    PICTURES,
    SCRIPTS,
    UrlParts,
    extension_of,
    is_id,
    is_year,
    stem_of,
)
from sitewalk.policy.words import last_word, squeezed, words_of

_MOST_WORDS = 3  # in the name of a command; a longer name is a title
_VERB_LENGTHS = range(4, 13)  # a shorter verb begins too many other words
_SUFFIXES = ("able", "ed", "er", "ing", "ion", "ment", "or", "ting")
_METHOD_OVERRIDE = re.compile(r"_*(?:x-)?(?:http[-_]?)?method(?:[-_]?override)?", re.IGNORECASE)
_STATIC = DOCUMENTS | PAGE_PARTS | PICTURES


class Verbs(NamedTuple):
    """The verbs that count in one crawl. Each of the first three sets includes the one before."""

    anywhere: frozenset[str]
    with_id: frozenset[str]  # where an id says what is to be acted on
    after_id: frozenset[str]
    as_part: frozenset[str]  # as one word of a longer name, such as `mark_read`
    errs_on_safe_side: bool  # whether a URL that may as well be a page counts as a command


_ANONYMOUS = known.ANONYMOUS_VERBS | known.ANONYMOUS_VERBS_WITH_ID
_STRONG = known.ANONYMOUS_VERBS | known.VERBS
_ALL = _ANONYMOUS | known.VERBS | known.VERBS_WITH_ID
WITHOUT_CREDENTIALS = Verbs(
    known.ANONYMOUS_VERBS, _ANONYMOUS, _ANONYMOUS, known.ANONYMOUS_VERBS, errs_on_safe_side=False
)
WITH_CREDENTIALS = Verbs(_STRONG, _ALL, _ALL | known.VERBS_OR_NOUNS, _ALL, errs_on_safe_side=True)


def command_sign(parts: UrlParts, verbs: Verbs) -> str | None:
    for route in parts.routes():
        for at, segment in enumerate(route):
            if _holds_verb(segment, verbs.after_id) and _is_command(route, at, parts, verbs):
                return f"“{segment}” in it is a command"
    for name, value in parts.parameters:
        if _is_command_name(name, verbs):
            return f"its parameter “{name}” is a command"
        if _is_command_value(name, value, verbs):
            return f"“{name}={value}” in it is a command"
    return None


def cart_sign(parts: UrlParts) -> str | None:
    """Anyone has a cart, so this holds without credentials too."""
    if parts.extension in _STATIC and not parts.parameters:
        return None
    names = [
        stem_of(segment)
        for route in parts.routes()
        for at, segment in enumerate(route)
        if not is_subject(route, at, parts)
    ]
    for name, value in parts.parameters:
        names += [name] if last_word(name) in known.SUBJECTS else [name, value]
    plain = [squeezed(name) for name in names]
    cart = next((at for at, name in enumerate(plain) if name in known.CARTS), len(plain))
    verb = next((name for name in plain[cart:] if name in known.CART_VERBS), None)
    return verb and f"“{verb}” in it changes a cart"


def method_sign(parts: UrlParts) -> str | None:
    """Some servers take a GET with `?_method=DELETE` for that method."""
    for name, value in parts.parameters:
        if _METHOD_OVERRIDE.fullmatch(name) and value.lower() in known.CHANGING_METHODS:
            return f"“{name}={value}” in it asks for another method than GET"
    return None


def admin_tool_sign(parts: UrlParts) -> str | None:
    """Such a script may lay out widgets or run a backup as it is opened, whatever its name."""
    folder = admin_folder(parts)
    if folder and parts.extension in SCRIPTS and stem_of(parts.segments[-1]) != "index":
        return f"it is a script in the administration area “{folder}”"
    return None


def admin_folder(parts: UrlParts) -> str | None:
    folders = parts.segments[:-1] if parts.extension else parts.segments
    for at, folder in enumerate(folders):
        if last_word(folder) in known.ADMIN_AREAS and not is_subject(folders, at, parts):
            return folder
    return None


def is_subject(route: list[str], at: int, parts: UrlParts) -> bool:
    """Whether the segment is what a page of a manual or a wiki is about. With an id, it is not."""
    folders = [squeezed(each) for each in route[:at]]
    is_entry = at == len(route) - 1 and at > 0 and folders[-1] in known.INDEXES
    if known.MANUALS.isdisjoint(folders) and not (is_entry and not parts.parameters):
        return False
    return not parts.has_id_in_query and not any(map(is_id, route[max(at - 1, 0) :]))


@lru_cache(maxsize=1024)  # a site's URLs share most of their segments
def _holds_verb(segment: str, verbs: frozenset[str]) -> bool:
    return _has_verb(words_of(stem_of(segment)), verbs)


def _is_command(route: list[str], at: int, parts: UrlParts, verbs: Verbs) -> bool:
    segment = route[at]
    words, extension = words_of(stem_of(segment)), extension_of(segment)
    if is_subject(route, at, parts) or _leads_to_a_plain_file(route, parts):
        return False
    follows_id, precedes_id = _ids_around(route, at, parts, verbs)
    if extension in SCRIPTS:
        return _is_command_script(words, verbs, has_id=precedes_id or follows_id)
    if extension not in ("", "json", *_STATIC):  # a download
        return False
    name = "".join(words)
    if name in verbs.anywhere:
        return True
    if at < len(route) - 1 and extension_of(route[-1]) in SCRIPTS:  # a module: `/assign/view.php`
        return False
    if name in verbs.after_id:
        is_verb_only = name in verbs.with_id
        return (follows_id or precedes_id) if is_verb_only else (at > 0 and is_id(route[at - 1]))
    return _is_compound_command(segment, words, verbs, has_id=follows_id or precedes_id)


def _ids_around(route: list[str], at: int, parts: UrlParts, verbs: Verbs) -> tuple[bool, bool]:
    """Whether an id stands before the segment, and whether one follows. A date is none."""
    if any(is_year(year) and month.isdigit() for year, month in pairwise(route[:at])):
        return False, False
    follows_id = at > 0 and is_id(route[at - 1])
    id_follows = any(is_id(stem_of(each)) for each in route[at + 1 : at + 3])
    is_last = at == len(route) - 1
    if verbs.errs_on_safe_side and is_last and at >= 2 and len(words_of(route[at])) == 1:
        # In `/users/alice/follow` and `/issues/2001/close`, a name or a year is the id.
        follows_id |= route[at - 2].endswith("s") or route[at - 1] in known.COMMANDS
    return follows_id, id_follows or parts.has_id_in_query


def _is_compound_command(
    segment: str, words: tuple[str, ...], verbs: Verbs, *, has_id: bool
) -> bool:
    """`delete_item` and `deleteItem` are code. `delete-weeds` and `Edit_distance` may be titles."""
    is_like_a_title = "-" in segment or ("_" in segment and segment[0].isupper())
    if is_like_a_title:
        has_object = has_id or words[-1] in known.OBJECTS
        is_short = len(words) == 2
        return (
            verbs.errs_on_safe_side and has_object and is_short and _has_verb(words, verbs.anywhere)
        )
    return _has_verb(words, verbs.as_part if has_id else verbs.anywhere)


def _is_command_script(words: tuple[str, ...], verbs: Verbs, *, has_id: bool) -> bool:
    """`edit-post.php` and `post-new.php` are; `new-arrivals.php` is only if an id goes with it."""
    if has_id:
        return "".join(words) in verbs.with_id or _has_verb(words, verbs.as_part)
    ends_in_verb = verbs.errs_on_safe_side and words[-1] in verbs.as_part
    return ends_in_verb or _has_verb(words, verbs.anywhere)


def _leads_to_a_plain_file(route: list[str], parts: UrlParts) -> bool:
    """`/undo/index.html` does, unlike `/3/delete.html` and `/delete.html?id=3`."""
    extension = extension_of(route[-1])
    if extension in PAGE_PARTS:
        return True
    is_manual = not known.MANUALS.isdisjoint(map(squeezed, route))  # its number is a version
    follows_id = extension in DOCUMENTS and any(map(is_id, route[-2:-1])) and not is_manual
    has_id = follows_id or any(last_word(name) == "id" for name, _ in parts.parameters)
    return extension in _STATIC and not has_id and not is_id(stem_of(route[-1]))


def _is_command_name(name: str, verbs: Verbs) -> bool:
    words = words_of(name)
    if "".join(words) in verbs.with_id:
        return True
    if last_word(name) in ("date", "time"):  # `publish_date` filters a list
        return False
    return _has_verb(words, verbs.anywhere) or _begins_with_verb("".join(words), verbs.anywhere)


def _is_command_value(name: str, value: str, verbs: Verbs) -> bool:
    plain = squeezed(value)
    if last_word(name) not in known.COMMANDS:
        is_about = last_word(name) in known.SUBJECTS or "search" in name
        return plain in verbs.anywhere and not is_about
    # Three letters must be left over, or `credit` would end in `edit`.
    ends_in_verb = any(plain[3:][-length:] in verbs.anywhere for length in _VERB_LENGTHS)
    return (
        plain in verbs.after_id
        or _has_verb(words_of(value), verbs.as_part)
        or _begins_with_verb(plain, verbs.as_part)
        or ends_in_verb
    )


def _begins_with_verb(name: str, verbs: frozenset[str]) -> bool:
    """Programmers run words together, as in `deletecomment`. But `editorial` is one word."""
    for length in _VERB_LENGTHS:
        rest = name[length:]
        is_a_word = rest in ("all", "id", "tag") or len(rest) > 3
        is_suffix = rest.startswith(_SUFFIXES) and not rest.startswith("order")
        if name[:length] in verbs and is_a_word and not is_suffix:
            return True
    return False


def _has_verb(words: tuple[str, ...], verbs: frozenset[str]) -> bool:
    return "".join(words) in verbs or (len(words) <= _MOST_WORDS and not verbs.isdisjoint(words))
