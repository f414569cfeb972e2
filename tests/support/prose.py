"""Seeded text that reads as if each page had its own author."""

import random

_WORDS = """
river bank stone willow heron reed current shallow meadow bridge mill weir trout gravel alder
flood spring ferry marsh island lock barge towpath moss fern valley ridge orchard hedge lane
""".split()  # noqa: SIM905


def sentence(seed, words=25):
    return " ".join(random.Random(str(seed)).choices(_WORDS, k=words)).capitalize() + "."
