"""Coverage-guided fuzzing of our own parsers. Each module here lists its `TARGETS`."""


def spelt(data, words):
    """High bytes stand for whole words, which lets the fuzzer reach past the syntax."""
    return "".join(words[byte % len(words)] if byte > 127 else chr(byte) for byte in data)
