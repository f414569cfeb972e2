"""Benchmarks and long checks. Each figure is a ratio to a peer measured in the same run."""
