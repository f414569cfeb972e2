"""A crawl in the forms that other tools read."""
