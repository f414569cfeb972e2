"""Helper processes, signals and consoles, as they differ between systems."""
