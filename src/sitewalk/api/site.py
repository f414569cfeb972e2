"""A crawl file, ready for questions."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from sitewalk.model.files import StrPath
from sitewalk.model.records import Explanation, LinkCount, PageRow, Rows
from sitewalk.store.reader import Reader


class Site:
    """A crawl. Each question is a method; none touches the network.

    Get one from `sitewalk.open` or `sitewalk.crawl`, and close it, or use it in a `with` block.
    """

    # Each question is imported when it is asked, so that none waits for another's libraries.

    def __init__(self, file: StrPath, _cleanup: ExitStack | None = None) -> None:
        self._cleanup = _cleanup or ExitStack()
        self._reader = Reader(Path(file))
        self._cleanup.callback(self._reader.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"sitewalk.open({str(self.path)!r})"

    def close(self) -> None:
        self._cleanup.close()

    @property
    def path(self) -> Path:
        """Where the crawl file is."""
        return self._reader.path

    def pages(self) -> Iterator[PageRow]:
        """Every URL met, and what became of it."""
        from sitewalk.questions.pages import pages

        return pages(self._reader)

    def links(self) -> Iterator[LinkCount]:
        """How often each linked URL is linked, most first."""
        from sitewalk.questions.links import links

        return links(self._reader)

    def why(self, url: str) -> Explanation:
        """A URL's state, the rule that decided it, a shortest click path, and who links to it."""
        from sitewalk.questions.why import why

        return why(self._reader, url)

    def sql(self, query: str, parameters: Sequence[object] = ()) -> Rows:
        """Any read-only query. The views `pages` and `links` are the same in every release."""
        from sitewalk.questions.sql import sql

        return sql(self._reader, query, parameters)
