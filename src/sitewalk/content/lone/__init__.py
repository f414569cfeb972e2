"""The content of a page that has too few siblings to learn a template from."""

from sitewalk.content.lone.trimming import trim_to_article

__all__ = ["trim_to_article"]
