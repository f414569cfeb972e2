"""The Python API. `sitewalk` exports its public names."""
