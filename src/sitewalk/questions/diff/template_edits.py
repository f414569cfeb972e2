"""Folds all that changed around the pages' own content into one row."""

from collections import Counter

from sitewalk.questions.diff.edits import MOST_KEPT, Edit, Half
from sitewalk.records import Change
from sitewalk.text import counted, excerpt

_SITE_WIDE_SHARE = 0.8  # of the pages; a small site has too few to learn a template from
_MOST_QUOTED = 4


def without_site_wide(edits: dict[str, Edit], pages: int, copies: set[str]) -> dict[str, Edit]:
    """The same edits, with what changed all over the site counted as the template's."""
    distinct = [edit for url, edit in edits.items() if url not in copies]
    old = _site_wide([edit.old for edit in distinct], pages)
    new = _site_wide([edit.new for edit in distinct], pages)
    return {url: _moved_out(edit, old, new) for url, edit in edits.items()}


def _site_wide(halves: list[Half], pages: int) -> set[str]:
    outside = Counter(piece for half in halves for piece in half.template)
    inside = Counter(piece for half in halves for piece in {*half.pieces} - {*half.template})
    enough = max(2, _SITE_WIDE_SHARE * pages)
    return {
        piece
        for piece, count in inside.items()
        if count + outside[piece] >= enough or outside[piece] > 2 * count
    }


def _moved_out(edit: Edit, old: set[str], new: set[str]) -> Edit:
    # A page whose template has the piece too has a second one, which is its own.
    old, new = (
        pieces.intersection(half.pieces).difference(half.template)
        for pieces, half in ((old, edit.old), (new, edit.new))
    )
    is_rewritten = any(MOST_KEPT in (len(half.pieces), len(half.lines)) for half in edit)
    if is_rewritten or not (old or new):
        return edit
    return Edit(_half_without(edit.old, old), _half_without(edit.new, new))


def _half_without(half: Half, site_wide: set[str]) -> Half:
    own = [piece for piece in half.pieces if piece not in site_wide]
    return Half(
        half.template + [piece for piece in half.pieces if piece in site_wide],
        own,
        [line for line in half.lines if any(piece in line for piece in own)],
        {
            url: lines
            for url, lines in half.entries.items()
            if any(piece in line for piece in own for line in lines)
        },
    )


def template_change(edits: dict[str, Edit]) -> list[Change]:
    """`edits` has the most important page first. The row names one with the commonest change."""
    changed = {url: edit for url, edit in edits.items() if edit.old.template or edit.new.template}
    if not changed:
        return []
    lost = Counter(piece for edit in changed.values() for piece in edit.old.template)
    gained = Counter(piece for edit in changed.values() for piece in edit.new.template)

    def reach(url: str) -> int:
        old, new = changed[url]
        return max([*map(lost.__getitem__, old.template), *map(gained.__getitem__, new.template)])

    return [folded("template", max(changed, key=reach), len(changed), lost, gained)]


def folded(kind: str, url: str, pages: int, lost: Counter[str], gained: Counter[str]) -> Change:
    """One row for many pages. It quotes what most of them lost and gained."""
    most = max([*lost.values(), *gained.values()], default=0)
    old, new = _quoted(lost, most), _quoted(gained, most)
    where = f"on {counted(pages, 'page')}"
    return Change(kind, url, old or None, f"{where}: {new}" if new else where)


def _quoted(counts: Counter[str], most: int) -> str:
    common = [text for text, count in counts.most_common() if 10 * count >= most]
    texts = [excerpt(text, 0, 1, 60) for text in common[:_MOST_QUOTED]]
    rest = len(counts) - len(texts)
    return " | ".join([*texts, f"and {rest:,} more"] if texts and rest else texts)
