"""A page's own content: what is left without its site's template, as Markdown and text."""
