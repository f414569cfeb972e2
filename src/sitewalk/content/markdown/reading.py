"""Reads back the Markdown that this package writes, which is far more regular than Markdown."""

import re

ITEM_MARKER = re.compile(r"- |[0-9]{1,9}\. ")
_BLOCK = re.compile(
    r"""(`{3,})[^`\n]*\n (?:.*\n)*? \1$                         # code
      | (?:-|[0-9]{1,9}\.)\ .* (?:\n+\ .*)*+                    # a list item
      | .+ (?:\n(?!-\ |1\.\ ).+)*+                              # anything else""",
    re.VERBOSE | re.MULTILINE,
)
_FENCE = re.compile(r"`{3,}[^`\n]*\n")
_TABLE_HEADER = re.compile(r"\| .*\n\|(?:---\|)+$", re.MULTILINE)
_TARGET = r"\]\((?:[^\s()]|\([^\s()]*+\))*+\)"
_INLINE = re.compile(
    rf"""\\(?P<escaped>[!-/:-@\[-`{{-~])
       | (?P<ticks>`++)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)
       | !\[(?:\\.|[^\[\]\\]|\[[^\[\]]*+\])*+{_TARGET} | {_TARGET} | <br> | ~~
       | (?<=\S)\*+ | \*++(?=\S)
       | \[(?=(?:\\.|[^\[\]\\]|\[[^\[\]]*+\])*+\]\(|!\[)""",
    re.VERBOSE,
)


def blocks_of(markdown: str) -> list[str]:
    """The outermost blocks. Each item of a list is one."""
    return [found[0] for found in _BLOCK.finditer(markdown)]


def opened(block: str) -> tuple[str, str]:
    """The marker of a list item or a quotation, and what is in it. Other blocks have no marker."""
    if block.startswith("> "):
        marker = "> "
    elif found := ITEM_MARKER.match(block):
        marker = found[0]
    else:
        return "", block
    return marker, "\n".join(line[len(marker) :] for line in block.split("\n"))


def table_rows(block: str) -> tuple[str, list[str]]:
    """A table's header with the line under it, and its other rows. Other blocks have neither."""
    found = _TABLE_HEADER.match(block)
    return (found[0], block.split("\n")[2:]) if found else ("", [])


def plain_text(markdown: str) -> str:
    return "\n".join(map(_block_text, blocks_of(markdown)))


def _block_text(block: str) -> str:
    marker, inside = opened(block)
    if marker:
        return plain_text(inside)
    if fence := _FENCE.match(block):
        return block[fence.end() :].rpartition("\n")[0]
    header, rows = table_rows(block)
    if header:
        block = re.sub(r"(?<!\S)\|", "", "\n".join([header.partition("\n")[0], *rows]))
    return _INLINE.sub(_text_of, re.sub("^#{1,6} ", "", block))


def _text_of(found: re.Match[str]) -> str:
    return found["escaped"] or (found["code"] or "").strip()
