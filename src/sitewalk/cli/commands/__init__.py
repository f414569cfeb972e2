"""One file a command. Its docstring is its help; `declare` adds its arguments; `run` does it."""
