"""A page's level is its depth, or else says that no clicks lead to it."""

# Such pages come after all others, so their levels begin here: first the sitemaps, then what they
# list, then what that links to.
UNCLICKED = 2**31
NO_LEVEL = 2**40  # nothing that may be followed leads to it as a page
