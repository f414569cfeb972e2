"""A site's template: the blocks that its pages have in common."""
