"""Verbs in a URL, where they are a command and not what a page is about."""

from typing import NamedTuple

from sitewalk.policy.actions import vocabulary as known
from sitewalk.policy.address import (
    DOCUMENTS,
    PAGE_PARTS,
    PICTURES,
    SCRIPTS,
    Address,
    extension_of,
    is_id,
    is_year,
    stem_of,
)
from sitewalk.policy.words import last_word, squeezed, words_of

_MOST_WORDS = 3  # in the name of a command; a longer name is a title
_VERB_LENGTHS = range(4, 13)  # a shorter one begins too many other words
_STATIC = DOCUMENTS | PAGE_PARTS | PICTURES


class Verbs(NamedTuple):
    """The verbs that count in one crawl. Each set includes the one before it."""

    anywhere: frozenset[str]
    if_aimed: frozenset[str]  # where an id says what is to be acted on
    after_id: frozenset[str]


_OPEN = known.OPEN_VERBS | known.OPEN_VERBS_IF_AIMED
_ALL = _OPEN | known.VERBS | known.VERBS_IF_AIMED
WITHOUT_CREDENTIALS = Verbs(known.OPEN_VERBS, _OPEN, _OPEN)
WITH_CREDENTIALS = Verbs(known.OPEN_VERBS | known.VERBS, _ALL, _ALL | known.VERBS_OR_NOUNS)
_ON_A_CART = Verbs(_ALL, _ALL, _ALL)  # anyone has a cart, so whatever is done to one counts


def command_sign(address: Address, verbs: Verbs) -> str | None:
    if _is_about_a_cart(address):
        verbs = _ON_A_CART._replace(after_id=_ALL | verbs.after_id)
    for route in address.routes():
        for at, segment in enumerate(route):
            if _is_command(route, at, address, verbs):
                return f"“{segment}” in it is a command"
    for name, value in address.parameters:
        if _is_command_name(name, verbs):
            return f"its parameter “{name}” is a command"
        if _is_command_value(name, value, verbs):
            return f"“{name}={value}” in it is a command"
    return None


def admin_tool_sign(address: Address) -> str | None:
    """Such a script may lay out widgets or run a backup as it is opened, whatever its name."""
    folder = admin_folder(address)
    if folder and address.extension in SCRIPTS and stem_of(address.segments[-1]) != "index":
        return f"it is a script in the administration area “{folder}”"
    return None


def admin_folder(address: Address) -> str | None:
    folders = address.segments[:-1] if address.extension else address.segments
    for at, folder in enumerate(folders):
        if last_word(folder) in known.ADMIN_AREAS and not is_subject(folders, at, address):
            return folder
    return None


def is_subject(route: list[str], at: int, address: Address) -> bool:
    """Whether the segment is what a page of a manual or a wiki is about. That needs no id."""
    if address.has_id_in_query or any(map(is_id, route[max(at - 1, 0) :])):
        return False
    folders = [squeezed(each) for each in route[:at]]
    is_entry = at == len(route) - 1 and at > 0 and folders[-1] in known.INDEXES
    return not known.MANUALS.isdisjoint(folders) or (is_entry and not address.parameters)


def _is_about_a_cart(address: Address) -> bool:
    names = [stem_of(segment) for route in address.routes() for segment in route[-3:]]
    names += [value for name, value in address.parameters if last_word(name) not in known.SUBJECTS]
    return any(squeezed(name) in known.CARTS for name in names)


def _is_command(route: list[str], at: int, address: Address, verbs: Verbs) -> bool:
    segment = route[at]
    words, extension = words_of(stem_of(segment)), extension_of(segment)
    if not _has_verb(words, verbs.after_id):
        return False
    if is_subject(route, at, address) or _leads_to_a_plain_file(route, address):
        return False
    is_dated = any(map(is_year, route[:at]))
    follows_id = at > 0 and is_id(route[at - 1]) and not is_dated
    id_follows = any(is_id(stem_of(each)) for each in route[at + 1 : at + 3])
    is_aimed = (id_follows or address.has_id_in_query) and not is_dated
    if extension in SCRIPTS:
        return _is_command_script(words, verbs, is_aimed=is_aimed)
    if extension not in ("", "json", *_STATIC):  # a download
        return False
    wanted = verbs.after_id if follows_id else verbs.if_aimed if is_aimed else verbs.anywhere
    if "".join(words) in wanted:
        return True
    # `delete_item` is code. `delete-weeds` may be a title, and a title often follows an id.
    if "-" in segment:
        return is_aimed and not follows_id and len(words) == 2 and words[0] in verbs.anywhere
    return (is_aimed or follows_id) and _has_verb(words, wanted)


def _is_command_script(words: tuple[str, ...], verbs: Verbs, *, is_aimed: bool) -> bool:
    """`edit-post.php` and `post-new.php` are; `new-arrivals.php` is only if an id goes with it."""
    if "".join(words) in verbs.if_aimed or words[-1] in verbs.if_aimed:
        return True
    return _has_verb(words, verbs.if_aimed if is_aimed else verbs.anywhere)


def _leads_to_a_plain_file(route: list[str], address: Address) -> bool:
    """`/undo/index.html` does, unlike `/3/delete.html` and `/delete.html?id=3`."""
    extension = extension_of(route[-1])
    if extension in PAGE_PARTS:
        return True
    is_manual = not known.MANUALS.isdisjoint(map(squeezed, route))  # its number is a version
    follows_id = extension in DOCUMENTS and any(map(is_id, route[-2:-1])) and not is_manual
    has_id = follows_id or any(last_word(name) == "id" for name, _ in address.parameters)
    return extension in _STATIC and not has_id and not is_id(stem_of(route[-1]))


def _is_command_name(name: str, verbs: Verbs) -> bool:
    words = words_of(name)
    if "".join(words) in verbs.if_aimed:
        return True
    if last_word(name) in ("date", "time"):  # `publish_date` filters a list
        return False
    return _has_verb(words, verbs.anywhere) or _joins_a_verb("".join(words), verbs.anywhere)


def _is_command_value(name: str, value: str, verbs: Verbs) -> bool:
    plain = squeezed(value)
    if last_word(name) not in known.COMMANDS:
        return plain in verbs.anywhere and last_word(name) not in known.SUBJECTS
    ends_in_verb = any(plain[-length:] in verbs.anywhere for length in _VERB_LENGTHS)
    return (
        _has_verb(words_of(value), verbs.after_id)
        or _joins_a_verb(plain, verbs.if_aimed)
        or ends_in_verb
    )


def _joins_a_verb(name: str, verbs: frozenset[str]) -> bool:
    """Programmers run words together, as in `deletecomment`. `deleted` and `editors` are others."""
    for length in _VERB_LENGTHS:
        rest = name[length:]
        if name[:length] in verbs and (len(rest) > 3 or rest in ("all", "id", "tag")):
            return True
    return False


def _has_verb(words: tuple[str, ...], verbs: frozenset[str]) -> bool:
    return "".join(words) in verbs or (len(words) <= _MOST_WORDS and not verbs.isdisjoint(words))
