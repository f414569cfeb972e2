from sitewalk.classic import darken, flipped, grayscale, make_borders, mirrored, sepia  # noqa: F401
