"""`extract` as one would write it with parsel: FOLDER LIST EACH NAME=SELECTOR..., to CSV."""

import csv
import sys
from pathlib import Path

from parsel import Selector


def value(part, selector):
    css, _, attribute = selector.partition("@")
    matches = part.css(css)
    if not matches:
        return None
    if attribute:
        return matches[0].attrib.get(attribute)
    return " ".join(matches[0].xpath("string()").get().split())


folder, listing, each, *pairs = sys.argv[1:]
fields = dict(pair.split("=", 1) for pair in pairs)
out = csv.writer(sys.stdout)
out.writerow(["url", *fields])
for path in Path(listing).read_text().split():
    page = Selector(body=Path(folder, path).read_bytes())
    for part in page.css(each) if each else [page]:
        out.writerow([path, *(value(part, selector) for selector in fields.values())])
