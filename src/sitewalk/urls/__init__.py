"""URLs: reading and resolving them, their parts, globs, and file names made from them."""
