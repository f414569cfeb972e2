from sitewalk.classic import crawl_page, next_path  # noqa: F401
