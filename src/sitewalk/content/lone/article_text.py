"""Which segments of a page trafilatura takes for its article."""

import re
import unicodedata
import warnings

from sitewalk.content.lone.segments import Segment

_PIECE = 12  # letters: enough that two texts seldom share many pieces by chance


def chosen_segments(html: str, segments: list[Segment]) -> set[Segment]:
    """Trafilatura gives text and not elements, so its choice is found again by the letters."""
    text = _article_text(html)
    lines = {_letters(line) for line in re.split(r"[\n|]", text)}  # a bar ends a table's cell
    letters = _letters(text)
    pieces = {letters[start : start + _PIECE] for start in range(0, len(letters), _PIECE)}

    def is_chosen(own: str) -> bool:
        if len(own) < 2 * _PIECE:
            return own != "" and own in lines
        # Half is enough, since trafilatura may leave out a formula or a label in a paragraph.
        starts = range(len(own) - _PIECE + 1)
        shared = sum(own[start : start + _PIECE] in pieces for start in starts)
        return shared * _PIECE > len(starts) / 2

    return {segment for segment in segments if is_chosen(_letters(segment.text))}


def _article_text(html: str) -> str:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # urllib3 warns of a missing proxy library
        import trafilatura  # slow to import

    try:
        text = trafilatura.extract(
            html, favor_precision=True, include_comments=False, deduplicate=False
        )
    except Exception:  # whatever markup upsets it, the page has its landmarks to fall back on
        return ""
    return text or ""


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", unicodedata.normalize("NFC", text))
