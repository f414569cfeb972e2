"""One question a file. Each reads the crawl file and returns records; none prints."""
