"""Links that act: to request one would change the site, so a crawl leaves it alone."""
