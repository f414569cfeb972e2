"""`sitewalk.toml`, or `[tool.sitewalk]` in `pyproject.toml`: options that a project always uses."""
