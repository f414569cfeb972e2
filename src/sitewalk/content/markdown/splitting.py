"""Cuts a long section between its blocks, into parts that are each valid Markdown."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sitewalk.content.markdown.blocks import marked, quoted
from sitewalk.content.markdown.reading import ITEM_MARKER, blocks_of, opened, plain_text, table_rows
from sitewalk.content.markdown.sections import Section
from sitewalk.content.markdown.words import count_words

_TERM = re.compile(r"\*\*.*\*\*")


class _Piece(NamedTuple):
    markdown: str  # as it is written at the start of a part
    size: int
    row: str = ""  # for a table's later row: itself, without the header
    row_size: int = 0


def split_section(section: Section, most_words: int) -> list[Section]:
    """Each part keeps the section's heading and anchor, though only the first shows the heading."""
    if count_words(section.text) <= most_words:
        return [section]
    parts: list[list[_Piece]] = [[]]
    size = 0
    for number, piece in enumerate(_pieces(section.markdown, most_words)):
        size += piece.row_size or piece.size
        follows_heading = number == 1 and section.level > 0
        if size > most_words and number > 0 and not follows_heading:
            has_heading = section.level > 0 and len(parts) == 1
            terms = _take_terms(parts[-1], most_words - piece.size, has_heading)
            parts.append(terms)
            size = piece.size + sum(term.size for term in terms)
        parts[-1].append(piece)
    return [section._replace(markdown=each, text=plain_text(each)) for each in map(_joined, parts)]


def _take_terms(part: list[_Piece], room: int, has_heading: bool) -> list[_Piece]:
    """The terms at a part's end go with their definition, if there is room for them."""
    end, fewest_left = len(part), 2 if has_heading else 1
    while end > fewest_left and _TERM.fullmatch(part[end - 1].markdown):
        room -= part[end - 1].size
        if room < 0:
            break
        end -= 1
    terms, part[end:] = part[end:], []
    return terms


def _pieces(markdown: str, most_words: int, quotes: int = 0, marker: str = "") -> Iterator[_Piece]:
    """Blocks, and the inner blocks of those that are too long.

    Of an item that is opened, only the first block keeps the marker. The rest lose their indent.
    """
    for block in blocks_of(markdown):
        whole = _in_quotes(marked(block, marker), quotes)
        size = _size(whole)
        inner_marker, inside = opened(block)
        header, rows = table_rows(block)
        if size <= most_words or not (inner_marker or rows):
            yield _Piece(whole, size)
        elif rows:
            yield from _row_pieces(header, rows, quotes)
        elif inner_marker == "> ":
            yield from _pieces(inside, most_words, quotes + 1)
        else:
            yield from _pieces(inside, most_words, quotes, marker + inner_marker)
        marker = ""


def _row_pieces(header: str, rows: list[str], quotes: int) -> Iterator[_Piece]:
    header = _in_quotes(header, quotes)
    header_size = _size(header)
    for number, row in enumerate(rows):
        row = _in_quotes(row, quotes)
        size = _size(row)
        table = _Piece(f"{header}\n{row}", header_size + size)
        yield table._replace(row=row, row_size=size) if number else table


def _in_quotes(markdown: str, depth: int) -> str:
    for _ in range(depth):
        markdown = quoted(markdown)
    return markdown


def _size(markdown: str) -> int:
    """Whoever takes the parts may count a table's bars and a list's markers as words."""
    return max(count_words(plain_text(markdown)), len(markdown.split()))


def _joined(part: list[_Piece]) -> str:
    written = [part[0].markdown]
    for before, piece in pairwise(part):
        is_tight = piece.row or (_is_short_item(before) and _is_short_item(piece))
        written += ["\n" if is_tight else "\n\n", piece.row or piece.markdown]
    return "".join(written)


def _is_short_item(piece: _Piece) -> bool:
    return bool(ITEM_MARKER.match(piece.markdown)) and "\n" not in piece.markdown
