"""Helper processes and signals."""
