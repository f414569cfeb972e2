"""The user's files: what a command reads, and the one place that opens an output."""
