"""What a page's markup itself says is its main part, and what is navigation, footer or comments."""

from sitewalk.content.boxes import has_text_beside, ink, prose_ink
from sitewalk.parse.document import Element

_MAIN = "main, [role=main]"
_NAVIGATION = "nav, [role=navigation], [role=search], [role=contentinfo]"
_EDGES = "header, footer, aside, [role=banner], [role=complementary]"
_COMMENTS = ":is(#comments, .comments):has(form, :is(li, div, article).comment)"
_SECTIONS = f"article, section, blockquote, figure, {_MAIN}"  # an edge inside one is a part of it


def remove_landmarks(body: Element, *, spare_titles: bool) -> None:
    """Leave the main part, less its navigation and its readers' comments.

    An `h1` outside it may be the page's title or the site's name. A template can tell which.
    """
    if any(next(main.stripped_strings, None) for main in body.select(_MAIN)):
        body.prune(f"{_MAIN}, h1" if spare_titles else _MAIN)
    landmarks = body.select(_NAVIGATION) + _comments_on_article(body)
    for edge in body.select(_EDGES):
        if not edge.closest(_SECTIONS) and not (spare_titles and edge.select_one("h1")):
            landmarks.append(edge)
    for landmark in _unless_all_there_is(body, [each for each in landmarks if not _is_open(each)]):
        landmark.extract()


def _comments_on_article(body: Element) -> list[Element]:
    """With no article before them, as in a forum, the comments are the content."""
    article = body.select_one("article")
    if article is None or article.closest(_COMMENTS):
        return []
    return [each for each in body.select(_COMMENTS) if not each.closest("article")]


def _is_open(landmark: Element) -> bool:
    """Whether its end tag is missing, so that it holds the rest of the page."""
    has_footer = landmark.tag in ("header", "nav") and landmark.select_one("footer") is not None
    return has_footer or landmark.select_one(_MAIN) is not None


def _unless_all_there_is(body: Element, landmarks: list[Element]) -> list[Element]:
    """If the page has next to nothing beside its landmarks, the largest is its content."""
    while landmarks and not has_text_beside(body, landmarks, in_links=False):
        chosen = set(landmarks)
        outermost = [each for each in landmarks if chosen.isdisjoint(each.ancestors)]
        largest = max(outermost, key=lambda each: (prose_ink(each), ink(each.text)))
        if ink(body.text) - sum(ink(each.text) for each in outermost) > prose_ink(largest):
            break
        landmarks = [each for each in landmarks if each != largest]
    return landmarks
