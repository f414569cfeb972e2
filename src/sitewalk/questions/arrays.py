"""Look-ups in sorted arrays, which need less time and memory than `np.isin`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def occurrences(keys: NDArray[Any], ordered: NDArray[Any]) -> NDArray[np.intp]:
    """How often each key stands in `ordered`."""
    return np.searchsorted(ordered, keys, "right") - np.searchsorted(ordered, keys, "left")


def among(keys: NDArray[Any], ordered: NDArray[Any]) -> NDArray[np.bool_]:
    return occurrences(keys, ordered) > 0
