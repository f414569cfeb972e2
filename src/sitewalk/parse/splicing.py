"""Changes parts of a text, and leaves every other byte as it was."""

import codecs
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import webencodings

from sitewalk.parse.encodings import encoding_name

BYTE_ORDER_MARKS = {
    "utf-8": codecs.BOM_UTF8,
    "utf-16le": codecs.BOM_UTF16_LE,
    "utf-16be": codecs.BOM_UTF16_BE,
}


class Edit(NamedTuple):
    start: int
    end: int
    text: str

    def moved(self, distance: int) -> "Edit":
        return Edit(self.start + distance, self.end + distance, self.text)


class Source:
    """A body as text. As in a browser, a byte-order mark wins over the `encoding`."""

    def __init__(self, body: bytes, encoding: str) -> None:
        marked = [name for name, mark in BYTE_ORDER_MARKS.items() if body.startswith(mark)]
        self.encoding = marked[0] if marked else encoding_name(encoding) or "utf-8"
        self.mark = BYTE_ORDER_MARKS[marked[0]] if marked else b""
        self._codec: codecs.CodecInfo = webencodings.lookup(self.encoding).codec_info
        self._body = body[len(self.mark) :]
        self.text: str = self._codec.decode(self._body, "replace")[0]

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """The edits may come in any order, and do not overlap."""
        edits = sorted(edits)
        if not edits:
            return self.mark + self._body
        if self._encoded(self.text) == self._body:
            return self.mark + self._encoded(apply(self.text, edits))
        # It has invalid bytes, or its encoding has two ways to write some character.
        offsets = self._byte_offsets(at for edit in edits for at in (edit.start, edit.end))
        pieces, position = [self.mark], 0
        with suppress(UnicodeError):  # Python gives up at a broken escape of ISO-2022-JP
            for edit, start, end in zip(edits, offsets, offsets, strict=True):
                pieces += [self._body[position:start], self._encoded(edit.text)]
                position = end
        return b"".join([*pieces, self._body[position:]])

    def _encoded(self, text: str) -> bytes:
        return self._codec.encode(text, "xmlcharrefreplace")[0]

    def _byte_offsets(self, indexes: Iterable[int]) -> Iterator[int]:
        """Where each of these characters begins. They are in rising order."""
        decoder = self._codec.incrementaldecoder("replace")
        offset = decoded = 0
        for index in indexes:
            while decoded < index and offset < len(self._body):
                # No character is shorter than a byte, but the decoder may hold three back.
                step = max(1, index - decoded - 4)
                decoded += len(decoder.decode(self._body[offset : offset + step]))
                offset += step
            # A broken sequence comes out only with the byte that ends it.
            yield offset - max(0, decoded - index)


def apply(text: str, edits: Iterable[Edit]) -> str:
    """The edits are in order."""
    pieces, position = [], 0
    for start, end, replacement in edits:
        pieces += [text[position:start], replacement]
        position = end
    return "".join([*pieces, text[position:]])
