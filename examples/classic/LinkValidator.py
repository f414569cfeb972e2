from sitewalk.classic import LinkValidator  # noqa: F401
