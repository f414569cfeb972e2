"""A page's content as Markdown and as plain text, cut into sections."""

from sitewalk.content.markdown.links import as_link, as_markdown
from sitewalk.content.markdown.sections import Section, write_sections
from sitewalk.content.markdown.splitting import split_section
from sitewalk.content.markdown.words import count_words

__all__ = ["Section", "as_link", "as_markdown", "count_words", "split_section", "write_sections"]
