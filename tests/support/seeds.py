"""How many random sites a simulation runs on: a quarter, unless SITEWALK_ALL_SEEDS is set."""

import os


def seeds(count, first=0):
    if not os.environ.get("SITEWALK_ALL_SEEDS"):
        count //= 4
    return range(first, first + count)
