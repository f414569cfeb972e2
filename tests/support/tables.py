"""Tables written in one line: `;` ends a row, `|` a cell, and a lone cell spans its row."""

from pathlib import Path

import sitewalk


def markup(text, caption=""):
    header, *rows = [row.strip().split("|") for row in text.split(";")]
    html = "<tr>" + "".join(f"<th>{name}" for name in header)
    for row in rows:
        start = f"<td colspan={len(header)}>" if len(row) == 1 else "<td>"
        html += "<tr>" + "".join(start + cell for cell in row)
    return f"<table>{caption and f'<caption>{caption}</caption>'}{html}</table>"


def rows_of(html, which=0, **options):
    """The columns, and then each row, of a saved page's table."""
    Path("page.html").write_text(f"<html lang=en>{html}", encoding="utf-8")
    with sitewalk.open_pages("page.html") as site:
        rows = site.table(which, **options)
        return [rows.columns, *(list(row.values()) for row in rows)]
