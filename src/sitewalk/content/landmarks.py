"""What a page's markup itself says is its main part, and what is navigation, footer or comments."""

from sitewalk.content.boxes import has_text_beside, ink, prose_ink
from sitewalk.parse.document import Element
from sitewalk.parse.visible import MAIN

_NAVIGATION = "nav, [role=navigation], [role=search], [role=contentinfo]"
_EDGES = "header, footer, aside, [role=banner], [role=complementary]"
_COMMENTS = ":is(#comments, .comments):has(form, :is(li, div, article).comment)"
_SECTIONS = f"article, section, blockquote, figure, {MAIN}"  # a header inside one is a part of it
# Such a header or aside may be content: a card's heading, a note amid the text, or the title.
_PROSE = ":is(p, pre, h1, h2, h3, h4)"
_DOUBTFUL = f"{_PROSE} + aside, :has(h1)"
_WITH_PROSE = f":not(body):has(> {_PROSE})"  # any header or aside in it is in doubt too
_MOST_ROUNDS = 50  # each reads the whole page


def remove_landmarks(body: Element, *, has_template: bool) -> None:
    """Leave the main part, less its navigation and its readers' comments.

    What is in doubt is left for the template to judge, if there is one. So is an `h1` outside the
    main part, which may be the page's title or the site's name.
    """
    if any(has_text_beside(main, main.select(_NAVIGATION)) for main in body.select(MAIN)):
        body.prune(f"{MAIN}, h1, h1 ~ p" if has_template else MAIN)
    landmarks = body.select(_NAVIGATION) + _comments_on_article(body)
    edges = [each for each in body.select(_EDGES) if not each.closest(_SECTIONS)]
    landmarks += _without_doubtful(edges) if has_template else edges
    for landmark in _unless_all_there_is(
        body, [each for each in landmarks if not _is_unclosed(each)]
    ):
        landmark.extract()


def _without_doubtful(edges: list[Element]) -> list[Element]:
    parents = {edge.parent for edge in edges if isinstance(edge.parent, Element)}
    with_prose = {parent for parent in parents if parent.matches(_WITH_PROSE)}
    return [each for each in edges if each.parent not in with_prose and not each.matches(_DOUBTFUL)]


def _comments_on_article(body: Element) -> list[Element]:
    """With no article before them, as in a forum, the comments are the content."""
    article = body.select_one("article")
    if article is None or article.closest(_COMMENTS):
        return []
    return [each for each in body.select(_COMMENTS) if not each.closest("article")]


def _is_unclosed(landmark: Element) -> bool:
    """Whether its end tag is missing, so that it holds the rest of the page."""
    has_footer = landmark.tag in ("header", "nav") and landmark.select_one("footer") is not None
    return has_footer or landmark.select_one(MAIN) is not None


def _unless_all_there_is(body: Element, landmarks: list[Element]) -> list[Element]:
    """If the page has next to nothing beside its landmarks, the largest is its content."""
    for _ in range(_MOST_ROUNDS):
        if not landmarks or has_text_beside(body, landmarks, in_links=False):
            return landmarks
        chosen = set(landmarks)
        outermost = [each for each in landmarks if chosen.isdisjoint(each.ancestors)]
        largest = max(outermost, key=lambda each: (prose_ink(each), ink(each.text)))
        if ink(body.text) - sum(ink(each.text) for each in outermost) > prose_ink(largest):
            return landmarks
        landmarks = [each for each in landmarks if each != largest]
    return []
