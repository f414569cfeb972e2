"""Many pages or sections in one Markdown file."""

from collections.abc import Iterable, Iterator

from sitewalk.content.markdown import as_markdown


def joined(records: Iterable[tuple[str, str | None, str]]) -> Iterator[str]:
    """Each URL, title and Markdown as a piece that opens with a heading and names its source."""
    rule = ""
    for url, title, markdown in records:
        if markdown.startswith("#"):  # other text that begins so is escaped
            heading, _, markdown = markdown.partition("\n\n")
            if title and not heading.startswith("# "):
                heading, markdown = f"# {as_markdown(title)}", f"{heading}\n\n{markdown}".rstrip()
        else:
            heading = f"# {as_markdown(title)}" if title else ""
        parts = filter(None, [rule, heading, f"Source: <{url}>", markdown])
        yield "\n\n".join(parts) + "\n"
        rule = "\n---"
