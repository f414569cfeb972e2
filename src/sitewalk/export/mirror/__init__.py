"""A copy of the site that opens from disk, with no server.

`layout.py` gives each body its path. `markup.py` and `sheets.py` find the URLs in a body, and
`links.py` says what each becomes. `writing.py` puts it all into a `folder.py`.
"""
