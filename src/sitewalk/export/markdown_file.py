"""Many pages or sections in one Markdown file."""

from collections.abc import Iterable, Iterator

from sitewalk.content.markdown import as_markdown


def joined(records: Iterable[tuple[str, str | None, str]]) -> Iterator[str]:
    """Each URL, title and Markdown as a piece that opens with a heading and names its source."""
    rule = ""
    for url, title, markdown in records:
        heading = f"# {as_markdown(title)}" if title else ""
        first, _, rest = markdown.partition("\n\n")
        # Text that begins with # and is no heading has been escaped.
        if first.startswith("# ") or (first.startswith("#") and first.endswith(heading)):
            heading, markdown = first, rest
        yield "\n\n".join(filter(None, [rule, heading, f"Source: <{url}>", markdown])) + "\n"
        rule = "\n---"
