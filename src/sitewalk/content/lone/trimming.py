"""Prunes a page down to its article.

Trafilatura says where the prose is. It is made for news, and drops much of what a manual is made
of, so its choice only guides the pruning of our own tree.
"""

from collections.abc import Iterable

from sitewalk.content.lone.article_text import chosen_segments
from sitewalk.content.lone.segments import Segment, inside, keep_only, split_into_segments, totals
from sitewalk.parse.document import Document, Element
from sitewalk.parse.visible import ANY_HEADING, MAIN

# Trafilatura's time grows faster than the page. Articles are far smaller than this.
_MOST_CHARACTERS = 1_000_000
_MOST_ELEMENTS = 10_000

_LEAST_PROSE = 200  # characters
_MOST_AFTER_SMALL_PRINT = 100  # characters
_CODE_SHARE_OF_MANUAL = 0.05
_LINK_SHARE_OF_INDEX = 2 / 3
_LINK_SHARE_OF_INDEX_WITH_MENUS = 0.9

_CONTAINERS = ("body", "main", "article", "section", "div", "td", "form", "center")
_NOTES = (
    "[role=note], [role=doc-footnote], .admonition, .callout, .note, .tip, .warning, .caution,"
    "aside:is([class*=note], [class*=tip], [class*=warning], [class*=caution], [class*=danger])"
)
_STRUCTURES = f"pre, table, dl, blockquote, details, [role=tab], [role=tabpanel], {_NOTES}"
_FURNITURE = (
    "nav, aside, footer, form, dialog, select, button:not([role=tab], [aria-expanded]),"
    "[role=navigation], [role=banner], [role=contentinfo], [role=complementary], [role=search],"
    ":is(li, div, article).comment"
)


def trim_to_article(document: Document) -> bool:
    """Leave only the content in the body, with its own markup and inside its own ancestors.

    False, with nothing changed, if the page is too large or has no article: an index, say.
    """
    body = document.select_one("body")
    if body is None or len(body.select("*")) > _MOST_ELEMENTS or len(body.text) > _MOST_CHARACTERS:
        return False
    everything = split_into_segments(body)
    chosen = chosen_segments(document.html, everything)
    furniture = _furniture(body, chosen)
    main = _main(body, chosen)
    segments = _within(main, (each for each in everything if each.block not in furniture))
    headings = inside(main, ANY_HEADING)
    prose = {
        each
        for each in chosen.intersection(segments)
        if not (each.is_link or each.block in headings)
    }
    if _size(prose) < _LEAST_PROSE:
        return False

    is_manual = _size(_with_code(main, segments)) > _CODE_SHARE_OF_MANUAL * _size(segments)
    if is_manual:
        region = _manual_region(body, segments, chosen) if main is body else main
        kept = _within(region, segments)
    elif _is_index(main, segments):
        return False
    else:
        region = _article_region(main, segments, chosen)
        kept = _article(region, _within(region, segments), chosen, prose)
    if _size(kept) < _LEAST_PROSE or _is_small_print(kept, everything, headings):
        return False
    keep_only(region, everything, set(kept))
    return True


def _main(body: Element, chosen: set[Segment]) -> Element:
    """The part marked as main, unless the mark is on the wrong part."""
    main = body.select_one(MAIN)
    if main is None or _size(_within(main, chosen)) < _size(chosen) / 2:
        return body
    return main


def _furniture(body: Element, chosen: set[Segment]) -> set[Element]:
    """All the elements in menus, sidebars, forms and readers' comments."""
    chosen_size = totals(body, {each: each.size for each in chosen})
    notes = inside(body, _NOTES)
    found: set[Element] = set()
    for element in body.select(_FURNITURE):
        # Some frameworks put a form round the whole page.
        holds_content = chosen_size[element] > chosen_size[body] / 2
        if not (holds_content or element in notes or element in found):
            found.update(element.iter_elements(include_self=True))
    return found


def _with_code(main: Element, segments: list[Segment]) -> set[Segment]:
    code = inside(main, "pre, code, dt")
    return {each for each in segments if any(leaf.parent in code for leaf in each.leaves)}


def _is_index(main: Element, segments: list[Segment]) -> bool:
    # Where nothing is marked as main, the segments may include long menus.
    share = _LINK_SHARE_OF_INDEX_WITH_MENUS if main.tag == "body" else _LINK_SHARE_OF_INDEX
    return sum(each.linked_size for each in segments) > share * _size(segments)


def _is_small_print(kept: list[Segment], everything: list[Segment], headings: set[Element]) -> bool:
    """On a page with no other prose, trafilatura chooses the legal notice at its foot."""
    after = everything[everything.index(kept[-1]) + 1 :]
    return (
        _size(after) < _MOST_AFTER_SMALL_PRINT
        and _size(kept) < _size(everything) / 2
        and not any(each.block in headings for each in kept)
    )


def _manual_region(body: Element, segments: list[Segment], chosen: set[Segment]) -> Element:
    """Wider than an article's region, since trafilatura may have chosen just one section."""
    structures = inside(body, f"{_STRUCTURES}, {ANY_HEADING}")
    wanted = chosen | _with_code(body, segments)
    wanted.update(each for each in segments if each.block in structures)
    worth = {each: each.size if each in wanted else -each.linked_size for each in segments}
    return _best_container(body, worth)


def _article_region(main: Element, segments: list[Segment], chosen: set[Segment]) -> Element:
    """Where the chosen text most outweighs the rest, which leaves out stray teasers."""
    worth = {
        each: each.size - each.linked_size if each in chosen else -each.size for each in segments
    }
    return _best_container(main, worth)


def _best_container(root: Element, worth: dict[Segment, int]) -> Element:
    """The one whose segments are worth the most together."""
    total = totals(root, worth)
    # The first of equals is the outermost, and may hold a heading or a list of links as well.
    return max((root, *root.iter_elements(_CONTAINERS)), key=lambda element: total[element])


def _article(
    region: Element, segments: list[Segment], chosen: set[Segment], prose: set[Segment]
) -> list[Segment]:
    """What trafilatura chose in the region, and what it should not have left out."""
    places = [place for place, each in enumerate(segments) if each in prose]
    # Under the page's title, the article has begun.
    if segments and segments[0].block.tag == "h1":
        places.insert(0, 0)
    amid_prose = set(segments[places[0] : places[-1] + 1] if places else ())
    headings = inside(region, ANY_HEADING)
    structures = inside(region, _STRUCTURES)
    items = inside(region, "li")
    captions = inside(region, "figcaption")

    def belongs(segment: Segment) -> bool:
        if segment.block in structures:
            return True
        is_paragraph = segment.block.tag == "p" and not (
            segment.is_link or segment.block in captions
        )
        if is_paragraph or segment.is_image or segment.block in items:
            return segment in chosen or segment in amid_prose
        return segment in chosen

    kept = []
    next_is_content = False
    for segment in reversed(segments):
        if segment.block in headings:
            is_kept = next_is_content  # a heading goes with what it heads
        else:
            is_kept = belongs(segment)
            next_is_content = is_kept or segment in amid_prose
        if is_kept:
            kept.append(segment)
    # If most of the region would go, it is a list with an introduction, and not an article.
    return kept[::-1] if _size(kept) > _size(segments) / 2 else segments


def _within(element: Element, segments: Iterable[Segment]) -> list[Segment]:
    elements = set(element.iter_elements(include_self=True))
    return [each for each in segments if each.block in elements]


def _size(segments: Iterable[Segment]) -> int:
    return sum(each.size for each in segments)
