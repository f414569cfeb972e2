"""The crawl file: its schema, its writer and its reader."""
