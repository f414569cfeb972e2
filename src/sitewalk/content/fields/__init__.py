"""The values that `extract` takes from a page."""
