"""Bodies travel and rest compressed. Level 1 shrinks pages about fivefold at almost no cost."""

import threading

import zstandard


class _Codecs(threading.local):
    def __init__(self) -> None:
        self.compressor = zstandard.ZstdCompressor(level=1)
        self.decompressor = zstandard.ZstdDecompressor()


_codecs = _Codecs()


def pack(body: bytes) -> bytes:
    return _codecs.compressor.compress(body)


def unpack(packed: bytes) -> bytes:
    return _codecs.decompressor.decompress(packed)
