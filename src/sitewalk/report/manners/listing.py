"""A list that only a huge crawl fills."""

from collections.abc import Iterable
from typing import Generic, TypeVar

T = TypeVar("T")

MOST_ROWS = 10_000


class Listing(Generic[T]):
    """It holds the first rows, and counts them all."""

    def __init__(self, rows: Iterable[T] = ()) -> None:
        self.rows: list[T] = []
        self.total = 0
        for row in rows:
            self.add(row)

    def add(self, row: T) -> None:
        self.total += 1
        if len(self.rows) < MOST_ROWS:
            self.rows.append(row)
