"""Joins the clock, the scheduler, an engine and the writer into a crawl."""
