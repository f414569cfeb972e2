"""Bytes in, values out. The HTML parser is used nowhere else."""
