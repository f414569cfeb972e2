"""The tables of a site, and their rows."""
