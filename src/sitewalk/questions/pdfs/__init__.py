"""The PDFs that a crawl kept, for `find`, `search` and `text`."""
